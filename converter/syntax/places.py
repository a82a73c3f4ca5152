"""Offsets, lines and columns, and mapping those of an excerpt to those of the whole text."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate

from ..model import InputError, Place
from .document import Document, Root


def place_at(text: str, offset: int) -> Place:
    """For one place. `Lines` is for many."""
    return Place(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


class Lines:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    def place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset)
        return Place(line, offset - self._starts[line - 1] + 1)

    def offset(self, place: Place) -> int:
        start = self._starts[min(place.line, len(self._starts)) - 1]
        return min(start + (place.column or 1) - 1, len(self.text))


class Excerpt:
    def __init__(self, text: str, origin: Callable[[int], int] = int) -> None:
        """For an offset in `text`, `origin` gives the offset in the text that it is from."""
        self.text = text
        self.origin = origin

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Excerpt":
        return cls(text[start:end], start.__add__)

    def __getitem__(self, span: slice) -> "Excerpt":
        return Excerpt(self.text[span], lambda offset: self.origin(offset + (span.start or 0)))

    def substituted(self, pattern: re.Pattern[str], change: Callable[[re.Match[str]], str]) -> "Excerpt":
        @cache
        def shifts() -> tuple[list[int], list[int]]:
            """From which offset on each shift holds. Worked out only if a place is asked for."""
            starts, amounts = [0], [0]
            for match in pattern.finditer(self.text):
                amounts.append(amounts[-1] + len(match[0]) - len(change(match)))
                starts.append(match.end() - amounts[-1])
            return starts, amounts

        def origin(offset: int) -> int:
            starts, amounts = shifts()
            return self.origin(offset + amounts[bisect_right(starts, offset) - 1])

        return Excerpt(pattern.sub(change, self.text), origin)

    def mover(self, source: Lines) -> Callable[[Place], Place]:
        """From a place in the excerpt to that in the source."""
        own = Lines(self.text)

        def moved(place: Place) -> Place:
            found = source.place(min(self.origin(own.offset(place)), len(source.text)))
            return found if place.column else Place(found.line)

        return moved

    def read(self, reader: Callable[[str], Document], source: Lines) -> Document:
        return relocated(lambda: reader(self.text), self.mover(source))


def relocated(read: Callable[[], Document], moved: Callable[[Place], Place]) -> Document:
    """What `read` gives or raises, with every place moved."""

    def move(root: Root) -> Root:
        return root._replace(place=lambda path: moved(root.place(path)))

    try:
        document = read()
    except InputError as error:
        line, error.column, error.file = moved(Place(error.line or 1, error.column, error.file))
        error.line = line if error.line or line > 1 else None
        error.args = (error.message, error.line, error.column, error.file)
        raise
    remarks = (
        r._replace(place=moved(r.place)) if isinstance(r.place, Place) else r for r in document.remarks
    )
    snippets = [[*map(move, roots)] for roots in document.snippets]
    return replace(document, snippets=snippets, remarks=tuple(remarks))


def concatenated(pieces: list[Excerpt]) -> Excerpt:
    starts = list(accumulate((len(piece.text) for piece in pieces[:-1]), initial=0))

    def origin(offset: int) -> int:
        index = bisect_right(starts, offset) - 1
        return pieces[index].origin(offset - starts[index])

    return Excerpt("".join(piece.text for piece in pieces), origin)
