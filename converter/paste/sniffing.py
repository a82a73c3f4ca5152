"""Choosing among the syntaxes other than clean JSON, by signs in the text rather than by trying them all.

Trying them all would guess: Python joins `"a" "b"` where JSON lacks a comma, and YAML takes almost anything.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from .. import limits
from ..model import InputError
from . import curl, excerpts, javascript, json_text, python, typography
from .document import CUT_OFF, Document, flaws, joined, last_line, read_excerpt
from .excerpts import Excerpt
from .json_text import STRING, NotJson

Reader: TypeAlias = Callable[[str], Document]

_DEEPEST_WRAPPING = 4
_COMMENTS = r"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/|\#[^\n]*+)*+"
_OPENS_LITERAL = re.compile(rf"""{_COMMENTS}(?:\{{|\[{_COMMENTS}(?:[\[\]{{"'“.*]|\Z|[A-Za-z_][\w.]*+[(,]))""")
_OPENS_FRAGMENT = re.compile(
    rf"""{_COMMENTS}(?:["'“][\w$-]++["'”]\s*+:(?:\s*+[\[{{]|[^\n]*?,)"""
    r"""|\w++: *+[\[{](?:\s*+[\[{])*+\s*+\w++: *+["'`\[])"""
)
_OPENS_YAML = re.compile(
    r"""(?:\s++|\#[^\n]*+)*+(?:---|%YAML|-\s|["']?[\w$.-]++["']?:(?:[ \t]*+\n|[ \t]++(?![\w\[\]., |]++=)))"""
)
_PYTHON_LINE = re.compile(
    r"^[ \t]*+(?:import [\w.]++(?: as \w++)?$|from [\w.]++ import |(?:async )?def \w++\()", re.M
)
_JAVASCRIPT_LINE = re.compile(
    r"""^[ \t]*+(?:(?:export )?(?:const|let|var) [\w${]|export default |module\.exports"""
    r"""|(?:import |\} ).{0,200}from ["'])""",
    re.M,
)
_CODE_LINE = re.compile(
    r"^[ \t]*+(?:(?:await |return )?[\w.]++\(|[\w.]++(?::[\w\[\]., |]++)? *+= *+[\[{(\w])", re.M
)
# What JSON does not have, even with comments and trailing commas.
_CODE_SIGN = re.compile(
    r"""True\b|False\b|None\b|undefined\b|['`#(+*;]|\.\.\.|"{3}|_[0-9]|[A-Za-z_$][\w$]*+\s*+[:(.]"""
    r"|(?:as|satisfies)\s|(?!NaN)[A-Z][A-Z_0-9]++\s*+[,\]}]"
)
_JAVASCRIPT_SIGN = re.compile(r"[{,]\s*+[A-Za-z_$][\w$]*+\s*+:|`|//|/\*|\b(?:true|false|null)\b")
_QUOTED = re.compile(rf"""{STRING[:-1]}"?|'(?:[^'\\\n]++|\\.)*+'?|\#[^\n]*+""")
_LOOKS_LIKE_TOOLS = re.compile(r"parameters|input_?[sS]chema|[dD]eclarations")
_UNRECOGNISED = (
    "No tool definitions were found. Paste them as JSON, Python, TypeScript, YAML or a curl command."
)


class Sniffer:
    def __init__(self, holds_tools: Callable[[Document], bool], depth: int = 0) -> None:
        self._holds_tools = holds_tools
        self._depth = depth

    def read(self, text: str) -> Document:
        as_json: Document | NotJson
        try:
            as_json = json_text.read(text)
            if self._holds_tools(as_json):
                return as_json
        except NotJson as error:
            as_json = error
        return self.other_than_json(text, as_json)

    def other_than_json(self, text: str, as_json: Document | NotJson) -> Document:
        too_long = len(text) > limits.OTHER_CHARACTERS
        if isinstance(as_json, Document):
            return as_json if too_long else self._first(text, [lambda _: as_json, self._escaped])
        if too_long:
            limit = f"Text that is not clean JSON may have {limits.OTHER_CHARACTERS:,} characters at most."
            if _OPENS_LITERAL.match(text):
                raise InputError(f"{as_json.message} {limit}", as_json.line, as_json.column)
            raise InputError(f"{limit} This has {len(text):,}; convert it in parts.")
        if self._depth > _DEEPEST_WRAPPING:
            raise as_json
        return self._first(text, list(self._readers(text, as_json)))

    def _readers(self, text: str, json_error: NotJson) -> Iterator[Reader]:
        """The likeliest first: if none holds tools, the first one's outcome is reported."""
        if _OPENS_LITERAL.match(text) and not (text.lstrip().startswith("#") and _has_fence(text)):
            yield from (self._literal, self._straightened, self._escaped)
            if json_error.message.endswith("after the value."):
                yield self._trailed
            return
        if _OPENS_FRAGMENT.match(text):
            yield self._fragment
            return
        code = _PYTHON_LINE.search(text) or _JAVASCRIPT_LINE.search(text) or _CODE_LINE.search(text)
        command, fence = curl.COMMAND.search(text), excerpts.FENCE.search(text)
        is_yaml = _OPENS_YAML.match(text)
        if fence and not (is_yaml and fence["indent"]) and not (code and code.start() < fence.start()):
            yield partial(self._excerpts, "markdown", excerpts.fenced)
            return
        if excerpts.EVENT_DATA.search(text):
            yield partial(self._excerpts, "events", excerpts.events)
            return
        if is_yaml and not _is_prose(text):
            yield _yaml
            return
        if command and not (_PYTHON_LINE.search(text) or _JAVASCRIPT_LINE.search(text)):
            yield from (partial(self._excerpts, "curl", curl.bodies), self._straightened)
            return
        if code:
            yield from (self._code, self._straightened)
        if fence:
            yield partial(self._excerpts, "markdown", excerpts.fenced)
        if excerpts.starts_in_string(text):
            yield self._escaped
        if not code or "Tool(" in text or "\n" not in text.strip():
            yield partial(self._excerpts, "embedded", excerpts.embedded)
        yield self._escaped

    def _first(self, text: str, readers: list[Reader]) -> Document:
        outcomes: list[Document | InputError] = []
        for read in readers:
            try:
                outcomes.append(document := read(text))
                if self._holds_tools(document):
                    return document
            except InputError as error:
                outcomes.append(error)
        telling = [o for o in outcomes if isinstance(o, InputError) or any(o.snippets)]
        outcome = [
            *(o for o in telling if isinstance(o, _Preferred)),
            *telling,
            InputError(_UNRECOGNISED, 1),
        ][0]
        if isinstance(outcome, InputError):
            raise InputError(outcome.message, outcome.line, outcome.column)
        return outcome

    def _inner(self, text: str) -> Document:
        return Sniffer(self._holds_tools, self._depth + 1).read(text)

    def _literal(self, text: str) -> Document:
        """Text that starts like JSON is broken JSON, unless it breaks where it turns into code."""
        bare = json_text.without_comments(text)
        try:
            return replace(json_text.read(bare), syntax="json-comments")
        except NotJson as error:
            if not _turns_into_code(bare, error):
                raise
            try:
                return _unbroken(self._code(text))
            except InputError as code_error:
                later = (code_error.line or 0) > (error.line or 0)
                raise (code_error if later or "limit" in code_error.message else error) from None

    def _trailed(self, text: str) -> Document:
        """JSON with a prompt or a remark after it."""
        first = next(excerpts.embedded(text), None)
        if first is None or re.search(r'[\]}"]', text[first.start + len(first.text) :]):
            return joined("embedded", [])
        return self._excerpts("embedded", lambda _: [first], text)

    def _fragment(self, text: str) -> Document:
        try:
            return replace(read_excerpt(self._inner, "{\n" + text + "\n}", 0), syntax="fragment")
        except InputError as error:
            if error.line and error.line > last_line(text):
                raise InputError(CUT_OFF, last_line(text)) from None
            raise

    def _code(self, text: str) -> Document:
        if _PYTHON_LINE.search(text) and not _JAVASCRIPT_LINE.search(text):
            return python.read(text)
        unquoted = _QUOTED.sub("0", text)
        if _JAVASCRIPT_LINE.search(unquoted) or (
            _JAVASCRIPT_SIGN.search(unquoted) and "True" not in unquoted
        ):
            return self._first(text, [javascript.read, *([python.read] if "#" in text else [])])
        return self._first(
            text, [python.read, *([javascript.read] if re.search(r"\bas const|\.\.\.\w", text) else [])]
        )

    def _straightened(self, text: str) -> Document:
        straight = typography.straightened(text)
        if straight == text:
            return joined("curly-quotes", [])
        try:
            document = self._inner(straight)
        except InputError as error:
            line = text.split("\n")[error.line - 1 : error.line] if error.line else []
            if (
                error.message != CUT_OFF
                and line
                and any(quote in line[0] for quote in typography.CURLY_QUOTES)
            ):
                raise _Preferred(typography.AMBIGUOUS_QUOTES, error.line) from None
            raise _Preferred(error.message, error.line) from None
        return replace(document, syntax="curly-quotes")

    def _escaped(self, text: str) -> Document:
        return self._excerpts("escaped", excerpts.escaped, text)

    def _excerpts(self, syntax: str, find: Callable[[str], Iterable[Excerpt]], text: str) -> Document:
        documents = []
        line, position = 1, 0
        for excerpt in find(text):
            line += text.count("\n", position, excerpt.start) - text.count("\n", excerpt.start, position)
            position = excerpt.start
            try:
                documents.append(
                    read_excerpt(self._inner, excerpt.text, line, on_one_line=excerpt.on_one_line)
                )
            except InputError as error:
                # A broken part that has no tools, such as a shell command in a fence, harms nothing.
                if error.message != _UNRECOGNISED and (
                    syntax == "curl" or _LOOKS_LIKE_TOOLS.search(excerpt.text)
                ):
                    raise
        return joined(syntax, documents)


class _Preferred(InputError):
    """An error that says more than those of the readers before it."""


def _has_fence(text: str) -> bool:
    return bool(excerpts.FENCE.search(text))


def _is_prose(text: str) -> bool:
    """True for a label such as `Tools:` or `INFO:` in front of JSON, which YAML would also take."""
    return bool(
        re.match(r"""\s*+[\w.-]++:[^\n]{0,200}?\s*+(?:\[\s*+)?(?:\{\s*+["']|Tool\()""", text)
    ) and not re.search(r"^(?:\s*+- |[\w-]++:[ \t]*+\n[ \t]++[\w-]++:)", text, re.M)


def _yaml(text: str) -> Document:
    from . import yaml

    return yaml.read(text)


def _turns_into_code(text: str, error: NotJson) -> bool:
    before, rest = text[: error.position], text[error.position :]
    if before.rstrip()[-1:] in ("", "[", "{", ",", ":") or rest[:1] == ";":
        at_name = re.match(r"(?!NaN|Infinity)[A-Za-z_]", rest)
        return bool(_CODE_SIGN.match(rest) or (at_name and _CODE_SIGN.search(re.sub(STRING, "0", rest))))
    joins_strings = rest[:1] == '"' and (
        before.endswith('""') or _CODE_SIGN.search(re.sub(STRING, "0", rest))
    )
    return bool(joins_strings or re.match(r"[+#]|_[0-9]|(?:as|satisfies)\s", rest))


def _unbroken(document: Document) -> Document:
    """The JavaScript reader passes over what it does not understand, and leaves a flaw there."""
    for roots in document.snippets:
        for root in roots[-1:]:
            for flaw in flaws(root.value):
                if flaw.kind == "syntax":
                    raise InputError(flaw.message, root.line(flaw.path))
    return document
