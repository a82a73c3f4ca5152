"""Finding the parts of a text that may hold tools: fences, events, and values inside prose or a log."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from .json_text import OPEN_CODE_STRING

FENCE = re.compile(r"^(?P<indent>[ \t]*+)(?P<fence>`{3,}+|~{3,}+)[^`\n]*+$", re.MULTILINE)
EVENT_DATA = re.compile(r"^data: ?[\[{]", re.MULTILINE)
_EVENT = re.compile(r"(?:^data:.*\n?)+", re.MULTILINE)
_OPENING = re.compile(r"""\{\s*+(?:["'“]|\w++\s*+:)|\[\s*+(?:\{|Tool\()|\bTool\(""")
_BRACKET = re.compile(rf"""{OPEN_CODE_STRING}|([\[{{(])|([\]}})])""")
_ESCAPED = re.compile(r"""(?P<quote>["']?)(?P<opening>[\[{](?:[\s\[{]|\\++[nrt]){0,200}+\\++")""")
_PRINTED = re.compile(r"""'(?=[\[{](?:[\s\[{]|\\[nrt]){0,200}+")((?:[^'\\\n]++|\\.)*+)'?""")
_ESCAPED_BODY = re.compile(r'(?:[^"\\\n]++|\\.)*+')


class Excerpt(NamedTuple):
    text: str
    start: int
    on_one_line: bool = False


def fenced(text: str) -> Iterator[Excerpt]:
    opening = None
    for fence in FENCE.finditer(text):
        if opening is None:
            opening = fence
        elif (
            fence[0].strip().startswith(opening["fence"])
            and len(fence["indent"]) <= len(opening["indent"]) + 3
        ):
            yield _fence_body(text, opening, fence.start())
            opening = None
    if opening:
        yield _fence_body(text, opening, len(text))


def _fence_body(text: str, opening: re.Match[str], end: int) -> Excerpt:
    lines = text[opening.end() + 1 : end].split("\n")
    return Excerpt("\n".join(line.removeprefix(opening["indent"]) for line in lines), opening.end() + 1)


def events(text: str) -> Iterator[Excerpt]:
    for event in _EVENT.finditer(text):
        yield Excerpt(re.sub(r"(?m)^data:", "", event[0]), event.start())


def embedded(text: str) -> Iterator[Excerpt]:
    """Each bracketed value, up to its closing bracket."""
    position = 0
    while opening := _OPENING.search(text, position):
        depth, position = 0, len(text)
        for token in _BRACKET.finditer(text, opening.start()):
            depth += 1 if token[1] else -1 if token[2] else 0
            if depth == 0:
                position = token.end()
                break
        yield Excerpt(text[opening.start() : position], opening.start())


def starts_in_string(text: str) -> bool:
    opening = _OPENING.search(text)
    return bool(opening and text[: opening.start()].endswith(("'", '"')))


def escaped(text: str) -> Iterator[Excerpt]:
    """JSON that was written as a string: escaped once or more, or printed by Python."""
    position = 0
    while opening := _ESCAPED.search(text, position):
        body = _ESCAPED_BODY.match(text, opening.start("opening"))
        position = max(body.end() if body else 0, opening.end())
        inner = _unescaped(body[0]) if body else None
        if inner:
            yield Excerpt(inner, opening.start(), True)
    for printed in _PRINTED.finditer(text):
        as_json = re.sub(r"""\\(.)|\"""", _as_json_escape, printed[1])
        if inner := _unescaped(as_json):
            yield Excerpt(inner, printed.start(), True)


def _as_json_escape(match: re.Match[str]) -> str:
    return "'" if match[1] == "'" else '\\"' if match[0] == '"' else match[0]


def _unescaped(body: str) -> str | None:
    try:
        return str(json.loads(f'"{body}"', strict=False))
    except ValueError:
        return None
