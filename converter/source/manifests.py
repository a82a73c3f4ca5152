"""Which version of a package a file gets, by the manifests and lock files in its folder and above.

One that cannot be parsed says nothing, as it is no part of the code.
"""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple, TypeAlias

from ..model import Json
from ..syntax.document import Version
from ..syntax.near_json import without_comments
from .project import folders_above, language_of

_ANY = 10**9  # stands for any later number
_BOUND = re.compile(r"(===?|~=|[<>!]=?|\^|~|=)?\s*+v?(\d{1,8}(?:\.\d{1,8}){0,2})(\.[*xX])?[\w.+-]*+")
_REQUIREMENT = re.compile(r"\s*+([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]\n]*+\])?\s*+\(?((?:[<>=!~][^;#\\\n]*+)?)")
_SCRIPT_BLOCK = re.compile(r"^# /// script\n((?:#(?! ///$).*+\n)++)# ///$", re.MULTILINE)


class Range(NamedTuple):
    """Both ends are included, and have three numbers."""

    low: Version = (0, 0, 0)
    high: Version = (_ANY, _ANY, _ANY)
    is_declared: bool = False

    @property
    def version(self) -> Version | None:
        """The numbers that every version in the range starts with."""
        shared = next((i for i in range(3) if self.low[i] != self.high[i]), 3)
        return self.low[:shared] or None

    def allows(self, version: Version) -> bool:
        return self.low[: len(version)] <= version <= self.high[: len(version)]


# Given a file's text, a package, and the way from that file's folder to the importer's, yields specifiers.
_Reader: TypeAlias = Callable[[str, str, str], Iterator[str]]


def range_of(package: str, near: str, files: Mapping[str, str], is_script: bool) -> Range:
    """The lock file decides, unless the manifest has moved on since it was written."""
    specifiers, versions = _named(package, near, files, is_script)
    declared = [*map(_parsed, specifiers)] or [Range()]
    allowed = Range(max(each.low for each in declared), min(each.high for each in declared))
    if allowed.low > allowed.high:
        allowed = declared[0]
    locked = [each.low for each in map(_parsed, versions) if each.version]
    fitting = [version for version in locked if allowed.allows(version)]
    low, high = (min(fitting), max(fitting)) if fitting else (allowed.low, allowed.high)
    return Range(low, high, is_declared=bool(specifiers or versions))


def _named(package: str, near: str, files: Mapping[str, str], is_script: bool) -> tuple[list[str], list[str]]:
    """What the manifests say of a package, and what the lock files say."""
    if language_of(near) == "typescript":
        return _nearest(_NODE, package, near, files), _nearest(_NODE_LOCKS, package, near, files)
    if is_script and (block := _SCRIPT_BLOCK.search(files[near])):
        return _tried(_pyproject, re.sub(r"(?m)^# ?", "", block[1]), package, ""), []
    return _nearest(_PYTHON, package, near, files), _nearest(_PYTHON_LOCKS, package, near, files)


def is_manifest(name: str) -> bool:
    patterns = (*_PYTHON, *_PYTHON_LOCKS, *_NODE, *_NODE_LOCKS)
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _nearest(readers: dict[str, _Reader], package: str, near: str, files: Mapping[str, str]) -> list[str]:
    below: list[str] = []
    for folder in folders_above(near):
        prefix = posixpath.join(folder, "")
        found = [
            specifier
            for pattern, reader in readers.items()
            for path in _matching(prefix, pattern, files)
            for specifier in _tried(reader, files[path], package, "/".join(below))
        ]
        if found:
            return found
        below.insert(0, posixpath.basename(folder) or "..")
    return []


def _matching(prefix: str, pattern: str, files: Mapping[str, str]) -> list[str]:
    if "*" not in pattern:
        return [prefix + pattern] if prefix + pattern in files else []
    start, end = pattern.split("*")
    return sorted(
        p for p in files if p.startswith(prefix + start) and p.endswith(end) and "/" not in p[len(prefix) :]
    )


def _tried(reader: _Reader, text: str, package: str, below: str) -> list[str]:
    try:
        return [each if isinstance(each, str) else "" for each in reader(text, package, below)]
    except (ValueError, RecursionError):
        return []


def _parsed(specifier: str) -> Range:
    """PEP 440's, Poetry's and npm's specifiers. An address, a tag or a path allows every version."""
    specifier = specifier.rpartition("@")[2] if specifier.startswith(("npm:", "jsr:")) else specifier
    if re.search(r"[:/#]", specifier):
        return Range()
    choices = [_all_of(re.sub(r"^(.*) - ", r">=\1 <=", choice[:200])) for choice in specifier.split("||")]
    return Range(min(choice.low for choice in choices), max(choice.high for choice in choices))


def _all_of(specifier: str) -> Range:
    low, high, _ = Range()
    for operator, written, wildcard in _BOUND.findall(specifier):
        numbers = tuple(map(int, written.split(".")))
        exact = (*numbers, 0, 0)[:3]
        if operator == "<":
            last = max((i for i in range(3) if exact[i]), default=0)
            high = min(high, _newest((*exact[:last], exact[last] - 1)))
        elif operator == "<=":
            high = min(high, _newest(numbers))
        elif not operator.startswith("!"):
            kept = {
                ">": 0,
                ">=": 0,
                "^": next((i + 1 for i, number in enumerate(numbers) if number), 3),
                "~": 2,
                "~=": len(numbers) - 1,
                "==": len(numbers) if wildcard else 3,
            }.get(operator, len(numbers))
            low, high = max(low, exact), min(high, _newest((exact if operator == "==" else numbers)[:kept]))
    return Range(low, high)


def _newest(start: Version) -> Version:
    return (*start, _ANY, _ANY, _ANY)[:3]


def _at(value: Json, *path: str) -> Json:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _list_at(value: Json, *path: str) -> list[Json]:
    found = _at(value, *path)
    return found if isinstance(found, list) else []


def _table_at(value: Json, *path: str) -> dict[str, Json]:
    found = _at(value, *path)
    return found if isinstance(found, dict) else {}


def _is_named(name: Json, package: str) -> bool:
    return isinstance(name, str) and _canonical(name) == _canonical(package)


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _required(requirements: list[Json], package: str) -> Iterator[str]:
    for requirement in requirements:
        if (match := _REQUIREMENT.match(str(requirement))) and _is_named(match[1], package):
            yield match[2]


def _in_table(table: dict[str, Json], package: str) -> Iterator[str]:
    for name, value in table.items():
        if _is_named(name, package):
            yield value if isinstance(value, str) else _at(value, "version")


def _pyproject(text: str, package: str, _: str) -> Iterator[str]:
    """Also a Pipfile, and the block at the head of a script."""
    toml = tomllib.loads(text)
    needed = [
        *_required(_list_at(toml, "project", "dependencies") + _list_at(toml, "dependencies"), package),
        *_in_table(_table_at(toml, "tool", "poetry", "dependencies") | _table_at(toml, "packages"), package),
    ]
    yield from needed
    extras = _table_at(toml, "project", "optional-dependencies")
    for extra in () if needed else extras:
        yield from _required(_list_at(extras, extra), package)


def _requirements(text: str, package: str, _: str) -> Iterator[str]:
    return _required(text.split("\n"), package)


def _setup(text: str, package: str, _: str) -> Iterator[str]:
    strings = re.findall(r"""["']([\w.-]++(?:\[[\w, -]*+\])? *+[<>=~][^"'\n]*+)""", text)
    return _required(strings, package)


def _toml_lock(text: str, package: str, _: str) -> Iterator[str]:
    """Searched, because parsing a megabyte of TOML takes longer than reading the project."""
    for name, version in re.findall(r'\]\]\nname = "([\w.-]++)"\nversion = "([^"\n]++)"', text):
        if _is_named(name, package):
            yield version


def _pipfile_lock(text: str, package: str, _: str) -> Iterator[str]:
    return _in_table(_table_at(json.loads(text), "default"), package)


def _package_json(text: str, package: str, _: str) -> Iterator[str]:
    """Also deno.json."""
    manifest = json.loads(without_comments(text))
    keys = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "imports")
    yield from [found for key in keys if (found := _at(manifest, key, package)) is not None][:1]


def _workspaces(below: str) -> Iterator[str]:
    """The importer's folder, and each one above it up to the lock file's."""
    while below:
        yield below
        below = posixpath.dirname(below)
    yield ""


def _npm_lock(text: str, package: str, below: str) -> Iterator[str]:
    lock = json.loads(text)
    places = [("packages", posixpath.join(folder, "node_modules", package)) for folder in _workspaces(below)]
    versions = (_at(lock, *place, "version") for place in [*places, ("dependencies", package)])
    yield from [*filter(None, versions)][:1]


def _pnpm_lock(text: str, package: str, below: str) -> Iterator[str]:
    name = re.escape(package)
    for folder in _workspaces(below):
        importer = rf"\n  {re.escape(folder or '.')}:\n(?:    .*+\n)*?"
        if own := re.search(rf"{importer} ++'?{name}'?:\n ++specifier: .*+\n ++version: ([\d.]++)", text):
            yield own[1]
            return
    yield from re.findall(rf"\n  '?/?{name}[@/](\d[\d.]*+)", text)


def _yarn_lock(text: str, package: str, _: str) -> Iterator[str]:
    yield from re.findall(rf'\n"?{re.escape(package)}@.*+\n  version:? "?([\d.]++)', text)


def _text_lock(text: str, package: str, _: str) -> Iterator[str]:
    """Bun's and Deno's, which name each package as "zod@3.25.76"."""
    yield from re.findall(rf'"{re.escape(package)}@(\d++\.\d++\.\d++)', text)


_PYTHON: dict[str, _Reader] = {
    "pyproject.toml": _pyproject,
    "requirements*.txt": _requirements,
    "requirements.in": _requirements,
    "Pipfile": _pyproject,
    "setup.cfg": _requirements,
    "setup.py": _setup,
}
_PYTHON_LOCKS: dict[str, _Reader] = {
    "uv.lock": _toml_lock,
    "poetry.lock": _toml_lock,
    "pdm.lock": _toml_lock,
    "pylock.toml": _toml_lock,
    "Pipfile.lock": _pipfile_lock,
}
_NODE: dict[str, _Reader] = {
    "package.json": _package_json,
    "deno.json": _package_json,
    "deno.jsonc": _package_json,
}
_NODE_LOCKS: dict[str, _Reader] = {
    "package-lock.json": _npm_lock,
    "npm-shrinkwrap.json": _npm_lock,
    "pnpm-lock.yaml": _pnpm_lock,
    "yarn.lock": _yarn_lock,
    "bun.lock": _text_lock,
    "deno.lock": _text_lock,
}
