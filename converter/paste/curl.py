"""The body of a curl command, read as a shell would read it. Nothing is run."""

import re
from collections.abc import Iterator

from ..model import InputError
from .document import CUT_OFF, SHELL_VALUE, last_line
from .excerpts import Excerpt
from .json_text import OPEN_STRING

COMMAND = re.compile(r"^[ \t]*+(?:[$%>] |\w+=\"?\$\()?curl(?:\.exe)?\s", re.MULTILINE)
_PART = re.compile(
    r"""(?P<gap>(?:[ \t]|[\\^`][ \t]*+\n)++)|(?P<end>[\n;|&)]|<<)
    |'(?P<single>[^']*+)'|\$'(?P<ansi>(?:[^'\\]++|\\.)*+)'|"(?P<double>(?:[^"\\]++|\\.)*+)"
    |\\(?P<escaped>.)|(?P<variable>\$(?:\w++|\{\w*+\}|\([^()]*+\)))|(?P<open>['"])|(?P<bare>.)""",
    re.DOTALL | re.VERBOSE,
)
_EXPANSION = re.compile(r"""\\([$`"\\\n])|\$(?:\w++|\{[^{}]*+\}|\([^()]*+\))""")
_ANSI_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ANSI_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_HERE_DOCUMENT = re.compile(r"""<<-?[ ]*+(['"\\]?)(\w++)['"]?[^\n]*+\n""")
_BARE_VALUE = re.compile(rf"({OPEN_STRING})|{SHELL_VALUE}")
_DATA_FLAG = re.compile(r"(?:--data(?:-raw|-binary|-ascii)?|--json)(?:=|$)|-[sSLkiv]*d")


def bodies(text: str) -> Iterator[Excerpt]:
    position = 0
    while command := COMMAND.search(text, position):
        words, position = _words(text, command.end())
        for body in _data_arguments(words):
            if body.text.startswith(("@", "$(cat")):
                body = _redirected(text, body, position)
                position = max(position, body.start + len(body.text))
            yield body._replace(text=_BARE_VALUE.sub(lambda match: match[1] or f'"{SHELL_VALUE}"', body.text))


def _data_arguments(words: list[Excerpt]) -> Iterator[Excerpt]:
    for index, word in enumerate(words):
        if flag := _DATA_FLAG.match(word.text):
            attached = word.text[flag.end() :]
            yield from [word._replace(text=attached)] if attached else words[index + 1 : index + 2]


def _redirected(text: str, argument: Excerpt, command_end: int) -> Excerpt:
    start = command_end if argument.text.startswith("@") else text.find("<<", argument.start)
    if opening := _HERE_DOCUMENT.match(text, max(start, 0)):
        return _here_document(text, opening)
    line = text.count("\n", 0, argument.start) + 1
    raise InputError("This curl command reads its body from a file. Paste that file.", line)


def _words(text: str, position: int) -> tuple[list[Excerpt], int]:
    words: list[Excerpt] = []
    pieces: list[str] = []
    start, escapes = position, False
    while True:
        part = _PART.match(text, position)
        if not part or part["gap"] or part["end"]:
            if pieces:
                word = "".join(pieces)
                words.append(Excerpt(word, start, escapes and "\n" not in text[start:position]))
            if not part or part["end"]:
                return words, position
            pieces, start, escapes = [], part.end(), False
        elif part["open"]:
            raise InputError(CUT_OFF + " Or a quote inside the body ends it early.", last_line(text))
        else:
            pieces.append(_expanded(part))
            escapes |= part["ansi"] is not None
        position = part.end()


def _expanded(part: re.Match[str]) -> str:
    if part["double"] is not None:
        return _EXPANSION.sub(lambda match: match[1] or SHELL_VALUE, part["double"])
    if part["ansi"] is not None:
        return _ANSI_ESCAPE.sub(_ansi_character, part["ansi"])
    return SHELL_VALUE if part["variable"] else part[part.lastgroup or 0]


def _ansi_character(match: re.Match[str]) -> str:
    return _ANSI_ESCAPED.get(match[3], match[0]) if match[3] else chr(int(match[1] or match[2], 16))


def _here_document(text: str, opening: re.Match[str]) -> Excerpt:
    closing = re.compile(rf"^[ \t]*+{opening[2]}[ \t]*$", re.MULTILINE).search(text, opening.end())
    body = text[opening.end() : closing.start() if closing else None]
    if not opening[1]:
        body = _EXPANSION.sub(lambda match: match[0] if match[1] == '"' else match[1] or SHELL_VALUE, body)
    return Excerpt(body, opening.end())
