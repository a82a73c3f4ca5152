"""Finding the place of a value in JSON text.

The decoder tells no offsets, but it finishes the objects in the order of their closing braces. So one pass
over the braces places every object, and a container is scanned only to find a value of another kind.
"""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeAlias

from ..model import Json, Path, Place
from .places import Lines

# Where a member starts (its key, if it has one), and where its value starts.
Span: TypeAlias = tuple[int, int]

_KEY = re.compile(r'[\s,]*+("[^"\\]*+(?:\\.[^"\\]*+)*+")[\s:]*+').match
_ITEM = re.compile(r"[\s,]*+(?!\])").match
_DECODER: Any = json.JSONDecoder(parse_int=len, parse_float=len)
_decode = _DECODER.scan_once
_QUOTE = ord('"')
_NOT_BRACES = bytes(set(range(256)) - set(b'"{}'))
_SEVERAL = -1  # the offset of the list that several values make, which has no brackets


class PlaceFinder:
    def __init__(self, text: str, masked: bytes, root: Json, starts: list[int], objects: list[Json]) -> None:
        """`masked` has a byte for each character, and no quote but those around strings.

        With several `starts`, `root` is the list of their values. `objects` are in the decoder's order.
        """
        self._text, self._masked, self._lines = text, masked, Lines(text)
        self._root, self._objects = root, objects
        self._whole: Span = (starts[0], starts[0] if len(starts) == 1 else _SEVERAL)
        self._members: dict[int, dict[str | int, Span]] = {
            _SEVERAL: {index: (start, start) for index, start in enumerate(starts)}
        }

    def place(self, path: Path) -> Place:
        """Of the value, or of the nearest one around it that the text has."""
        return self._lines.place(self._span(path)[0])

    def _span(self, path: Path) -> Span:
        if not path:
            return self._whole
        value = self._root
        try:
            for step in path:
                value = value[step]
        except (LookupError, TypeError):
            return self._span(path[:-1])
        if (opening := self._openings.get(id(value))) is None:
            around = self._span(path[:-1])
            if around[1] not in self._members:
                self._members[around[1]] = dict(self._scan(around[1]))
            return self._members[around[1]].get(path[-1], around)
        if isinstance(path[-1], int):
            return opening, opening
        return self._masked.rindex(_QUOTE, 0, self._masked.rindex(_QUOTE, 0, opening)), opening

    def _scan(self, opening: int) -> Iterator[tuple[str | int, Span]]:
        text, position, index = self._text, opening + 1, 0
        member = {"{": _KEY, "[": _ITEM}.get(text[opening])
        while member and (found := member(text, position)):
            value = found.end()
            if member is _KEY:
                yield _decode(text, found.start(1))[0], (found.start(1), value)
            else:
                yield index, (value, value)
            position, index = self._ends.get(value) or _decode(text, value)[1], index + 1

    @cached_property
    def _ends(self) -> dict[int, int]:
        """Of each object, by its opening."""
        ends, openings, offset = {}, [], -1
        gaps = self._masked.replace(b"}", b"{").split(b"{")
        for gap, brace in zip(gaps, _braces(self._masked), strict=False):
            offset += len(gap) + 1
            if brace == "{":
                openings.append(offset)
            elif brace == "}":
                ends[openings.pop()] = offset + 1
        return ends

    @cached_property
    def _openings(self) -> dict[int, int]:
        return dict(zip(map(id, self._objects), self._ends, strict=True))


def _braces(masked: bytes) -> str:
    """All that the text has, with a space for each that stands in a string."""
    parts = masked.translate(None, _NOT_BRACES).replace(b'""', b"").decode().split('"')
    parts[1::2] = [" " * len(inside) for inside in parts[1::2]]
    return "".join(parts)
