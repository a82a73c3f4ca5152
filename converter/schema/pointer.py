"""Paths and JSON Pointers (RFC 6901)."""

from ..model import Json, Path


def to_pointer(path: Path) -> str:
    pointer = ""
    for step in path:
        pointer += "/" + str(step).replace("~", "~0").replace("/", "~1")
    return pointer


def steps_of(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def follow(value: Json, steps: list[str] | Path) -> tuple[Path, Json] | None:
    """The path and value that the steps lead to, or None where one of them leads nowhere."""
    path: list[str | int] = []
    for step in steps:
        if isinstance(value, list):
            digits = str(step)
            if not (digits.isdecimal() and len(digits) < 10 and int(digits) < len(value)):
                return None
            step = int(digits)
        elif not (isinstance(value, dict) and step in value):
            return None
        path.append(step)
        value = value[step]
    return tuple(path), value
