"""JSON: one value, or several in a row (JSON Lines, or objects without their brackets)."""

import json
import re
from math import isinf

from .. import limits
from ..model import InputError, Json
from .document import OUT_OF_RANGE, SHELL_VALUE, TOO_DEEP, Document, Root, object_of
from .json_places import PlaceFinder
from .places import place_at

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
OPEN_STRING = f"{STRING}?"  # its closing quote may be missing
OPEN_CODE_STRING = rf"{OPEN_STRING}|'(?:[^'\\\n]++|\\.)*+'?"  # in either kind of quotes
_BETWEEN_VALUES = re.compile(r"[ \t\n]*+,?[ \t\n]*+")
_ANOTHER_VALUE = re.compile(r"""\{|\[\s*+(?:[\[\]{"]|\Z)""")
_BRACKET = re.compile(rf"{OPEN_STRING}|([\[\]{{}}])")
_CONSTANT = re.compile(rf"{STRING}|(NaN|-?Infinity)")
_ESCAPED_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_ESCAPED_MARK = re.compile(rb'\\[\\"]')
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'"[]{}:,'))
_ONE_KIND = bytes.maketrans(b"{}", b"[]")


class TextAfterValue(json.JSONDecodeError):
    """Whole values, and then something else."""


class _Decoder:
    """Reads one text, and notices on the way whether anything in it needs a finding."""

    def __init__(self, text: str, *, keep_repeated_keys: bool = False) -> None:
        self.flawed = keep_repeated_keys
        self.objects: list[dict[str, Json]] = []
        self._text = text
        self._pairs_hook = self._pairs if keep_repeated_keys else None

    def _object(self, members: dict[str, Json]) -> dict[str, Json]:
        self.objects.append(members)
        return members

    def _pairs(self, pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        return self._object(object_of(pairs))

    def _float(self, digits: str) -> Json:
        number = read_float(digits)
        self.flawed |= number is OUT_OF_RANGE
        return number

    def _integer(self, digits: str) -> Json:
        self.flawed |= len(digits) > limits.DIGITS
        return int(digits) if len(digits) <= limits.DIGITS else OUT_OF_RANGE

    def _constant(self, name: str) -> Json:
        position = next(match.start() for match in _CONSTANT.finditer(self._text) if match[1])
        raise InputError(
            f"{name} is not valid JSON. Write a number, or null.", *place_at(self._text, position)
        )

    def values(self) -> tuple[list[Json], list[int]]:
        text, values, starts = self._text, [], []
        decode = json.JSONDecoder(
            object_hook=self._object,
            object_pairs_hook=self._pairs_hook,
            parse_float=self._float,
            parse_int=self._integer,
            parse_constant=self._constant,
        ).raw_decode
        position = len(text) - len(text.lstrip(" \t\n"))
        while True:
            value, end = decode(text, position)
            values.append(value)
            starts.append(position)
            gap = _BETWEEN_VALUES.match(text, end)
            position = gap.end() if gap else end
            if position == len(text):
                return values, starts
            if not _ANOTHER_VALUE.match(text, position):
                raise TextAfterValue("Extra data", text, position)


def read_float(digits: str) -> Json:
    number = float(digits)
    vanished = number == 0 and digits.lower().partition("e")[0].strip("+-0._")
    return OUT_OF_RANGE if isinf(number) or vanished else number


def read(text: str) -> Document:
    """A syntax error is left as a JSONDecodeError, since the text may be in another syntax."""
    masked = _ESCAPED_MARK.sub(b"__", text.encode("ascii", "replace"))
    punctuation = _punctuation(masked)
    brackets = punctuation.translate(_ONE_KIND, b":,")
    depth = _depth_at_most(brackets)
    # Deep nesting overflows the parser's stack, which kills Pyodide. So the text is only parsed up to there.
    too_deep_at = _first_too_deep(text) if depth > limits.NESTING else None
    decoder = _Decoder(text[:too_deep_at])
    try:
        values, starts = decoder.values()
    except json.JSONDecodeError as error:
        if error.pos == too_deep_at:
            raise InputError(TOO_DEEP, *place_at(text, error.pos)) from None
        raise
    if sum(map(len, decoder.objects)) != punctuation.count(b":"):
        decoder = _Decoder(text, keep_repeated_keys=True)
        values, starts = decoder.values()
    value = values[0] if len(values) == 1 else values
    root = Root(value, PlaceFinder(text, masked, value, starts, decoder.objects).place)
    indentation = 2 * (depth + 4) * (punctuation.count(b",") + len(brackets))
    syntax = "json" if len(values) == 1 else "json-sequence"
    return Document(syntax, [[root]], decoder.flawed or _may_have_bad_text(text, masked), indentation)


def _punctuation(masked: bytes) -> bytes:
    """What stands outside strings. Whole-text operations on bytes are many times quicker than a scan."""
    marks = masked.translate(None, _NOT_PUNCTUATION)
    return b"".join(marks.replace(b'""', b"").split(b'"')[::2])


def _depth_at_most(brackets: bytes) -> int:
    """Exact where they pair up."""
    depth = 0
    while depth <= limits.NESTING and b"[]" in brackets:
        brackets, depth = brackets.replace(b"[]", b""), depth + 1
    return depth + brackets.count(b"[")


def _first_too_deep(text: str) -> int | None:
    depth = 0
    for match in _BRACKET.finditer(text):
        depth += 0 if not match[1] else 1 if match[1] in "[{" else -1
        if depth > limits.NESTING:
            return match.start()
    return None


def _may_have_bad_text(text: str, masked: bytes) -> bool:
    try:
        text.encode("utf-16")  # the quickest search for half of a surrogate pair
    except UnicodeEncodeError:
        return True
    return SHELL_VALUE in text or bool(_ESCAPED_SURROGATE.search(masked))
