"""Choosing among the syntaxes other than clean JSON, by signs in the text rather than by trying them all.

Trying them all would guess: whatever is broken holds some smaller piece that parses. So the signs choose one
reader, and its error stands. Strings are searched for tools only once all the text around them has been read.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from json import JSONDecodeError

from .. import limits
from ..model import InputError, Place, problem
from ..source.project import Language
from ..syntax import (
    curl,
    embedded,
    excerpts,
    json_text,
    languages,
    markers,
    near_json,
    signs,
    typography,
)
from ..syntax.brackets import CutOff, bracket_error
from ..syntax.document import Document, flaws, joined
from ..syntax.excerpts import Part
from ..syntax.notices import CODE_UNFOLLOWED
from ..syntax.places import Excerpt, Lines, concatenated
from . import foreign, marked, parts, projects, requests, snippets, tool_words
from .syntaxes import Context, NoTools

_DEEPEST_WRAPPING = 4
_NO_SYNTAX = "No tool definitions were found. Paste them as JSON, Python, TypeScript, YAML or a curl command."
_NOT_UTF_8 = "The text is full of NUL characters, as UTF-16 is when it is opened as UTF-8. Save it as UTF-8."


class Sniffer:
    def __init__(self, context: Context, depth: int = 0) -> None:
        self._context = context
        self._holds_tools = context.holds_tools
        self._depth = depth

    def other_than_json(self, text: str, as_json: Document | JSONDecodeError) -> Document:
        if text[:1000].count("\0") > len(text[:1000]) / 5:
            raise InputError(_NOT_UTF_8, 1)
        if len(text) > limits.OTHER_CHARACTERS:
            if isinstance(as_json, Document):
                return as_json
            raise _too_long(text, as_json)
        if isinstance(as_json, Document):
            return self._or_strings(text, as_json)
        if self._depth > _DEEPEST_WRAPPING:
            raise near_json.syntax_error(text, as_json)
        if ("\x1b" in text or "\xa0" in text) and (plain := typography.unstyled(text)).text != text:
            return plain.read(self._inner, Lines(text))
        document = self._by_signs(text)
        if self._depth == 0 and not document.snippets:
            raise NoTools(_NO_SYNTAX, 1)
        return document

    def _inner(self, text: str) -> Document:
        inner = Sniffer(self._context, self._depth + 1)
        try:
            as_json = json_text.read(text)
        except JSONDecodeError as error:
            return inner.other_than_json(text, error)
        return inner.other_than_json(text, as_json)

    def _by_signs(self, text: str) -> Document:
        skeleton = signs.skeleton_of(text)
        if files := marked.parts_of(text):
            return self._marked(text, files)
        if not excerpts.FENCE.search(skeleton) and (error := foreign.other_language(text, skeleton)):
            return self._json_in_other_language(text, error)
        in_string = embedded.end_of_first_string(text) and not languages.is_source(skeleton)
        if in_string or signs.OPENS_ESCAPED.match(text):
            return self._embedded(text)
        is_heading = text.lstrip().startswith("#") and excerpts.FENCE.search(text)
        if signs.OPENS_LITERAL.match(text) and not is_heading:
            return self._or_straightened(self._literal, text)
        if signs.OPENS_FRAGMENT.match(text):
            return self._or_straightened(self._fragment, text)
        return self._by_lines(text, skeleton)

    def _by_lines(self, text: str, skeleton: str) -> Document:
        fences = list(excerpts.fenced(text, skeleton))
        # A fence that is indented may lie in a description.
        may_be_yaml = all(text[fence.start] in " \t" for fence in fences)
        unfenced = excerpts.outside(skeleton, fences)
        is_source = languages.is_source(unfenced)
        if may_be_yaml and tool_words.is_yaml(excerpts.outside(text, fences), "" if is_source else unfenced):
            return _yaml(text)
        if fences:
            return self._fenced(text, fences)
        if not is_source and excerpts.EVENT_DATA.search(skeleton):
            return self._set_apart("events", text, list(excerpts.events(text)))
        if not is_source and curl.COMMAND.search(skeleton):
            return self._or_straightened(self._curl, text)
        if languages.is_code(skeleton):
            return self._or_straightened(partial(self._code, skeleton=skeleton), text)
        document = self._embedded(text)
        return _yaml(text) if not document.snippets and signs.OPENS_YAML.match(text) else document

    def _marked(self, text: str, found: list[Part]) -> Document:
        files = marked.files_among(found)
        others = [part for part in _without(found, files) if not (files and marked.is_prose(part))]
        if not files:
            if error := foreign.other_language(text, signs.skeleton_of(text)):
                return self._json_in_other_language(text, error)
            return self._set_apart("files", text, others)
        project = marked.read(text, files, self._context)
        return joined(project.syntax, [project, *self._beside(text, others)])

    def _fenced(self, text: str, fences: list[Part]) -> Document:
        found = [part for fence in fences for part in markers.named(text, fence)]
        files = marked.files_among(found)
        if len({part.name for part in files}) == len(files) > 1 and all(part.is_closed for part in files):
            documents = [marked.read(text, files, self._context)]
            documents += self._beside(text, _without(found, files))
            whole = parts.Parts(joined("markdown", documents), text, fences, [])
            return whole.checking(excerpts.outside(text, fences))
        try:
            apart = self._set_apart("markdown", text, fences)
        except InputError:
            if together := self._as_one_program(text, fences):
                return together
            raise
        return apart if _is_whole(apart) else self._as_one_program(text, fences) or apart

    def _as_one_program(self, text: str, fences: list[Part]) -> Document | None:
        """A fence that lacks a definition may find it in another."""
        skeletons = ((fence, signs.skeleton_of(fence.excerpt.text)) for fence in fences if fence.is_closed)
        code = [fence for fence, skeleton in skeletons if languages.is_code(skeleton)]
        if len(code) < 2:
            return None
        try:
            program = concatenated([fence.excerpt for fence in code]).read(self._code, Lines(text))
            documents = [program, *self._beside(text, _without(fences, code))]
        except InputError:
            return None
        whole = parts.Parts(joined("markdown", documents), text, fences, [])
        is_better = _is_whole(program) and self._holds_tools(program)
        return whole.checking(excerpts.outside(text, fences)) if is_better else None

    def _beside(self, text: str, others: list[Part]) -> list[Document]:
        return [parts.read("markdown", text, others, self._inner).document] if others else []

    def _json_in_other_language(self, text: str, error: InputError) -> Document:
        try:
            document = self._embedded(text)
        except InputError:
            raise error from None
        if not any(snippets.holds_schemas(roots) for roots in document.snippets):
            raise error
        message = f"Only the JSON in this text was read. {error.message}"
        return replace(document, remarks=(problem(CODE_UNFOLLOWED, message, Place(error.line or 1)),))

    def _literal(self, text: str) -> Document:
        """Text that starts like JSON is broken JSON, unless it breaks where it turns into code."""
        bare = near_json.without_comments(text)
        try:
            return self._or_strings(text, replace(json_text.read(bare), syntax="json-comments"))
        except JSONDecodeError as error:
            if near_json.turns_into_code(bare, error):
                return self._code(text)
            if near_json.is_whole_before_other_text(bare, error):
                return self._by_lines(text, signs.skeleton_of(text))
            raise near_json.syntax_error(bare, error) from None

    def _fragment(self, text: str) -> Document:
        """Its own brackets must pair up, or the two that are put around it could hide a cut."""
        if error := bracket_error(text, signs.skeleton_of(text)):
            raise error
        last = len(text.rstrip()) - 1
        whole = Excerpt("{" + text + "\n}", lambda offset: min(max(offset - 1, 0), last))
        return replace(whole.read(self._inner, Lines(text)), syntax="fragment")

    def _code(self, text: str, skeleton: str | None = None) -> Document:
        skeleton = skeleton or signs.skeleton_of(text)
        try:
            document = self._program(text, skeleton)
        except InputError:
            code = languages.without_prose(text, skeleton)
            if code == text:
                raise
            document = self._program(code, signs.skeleton_of(code))
        return self._or_strings(text, document)

    def _program(self, text: str, skeleton: str) -> Document:
        language: Language = "python" if languages.language_of(skeleton) == "python" else "typescript"
        return projects.read_text(text, language, self._context, is_program=languages.is_source(skeleton))

    def _curl(self, text: str) -> Document:
        bodies = list(curl.bodies(text))
        if not bodies:
            return self._embedded(text)
        return replace(self._set_apart("curl", text, bodies), model=requests.model_in_url(text))

    def _set_apart(self, syntax: str, text: str, found: list[Part]) -> Document:
        """Where the parts hold no tools, the rest of the text may."""
        reading = parts.read(syntax, text, found, self._inner)
        rest = excerpts.outside(text, found)
        if self._holds_tools(reading.document):
            return reading.checking(rest)
        other = self._inner(rest) if rest.strip() else reading.document
        if self._holds_tools(other):
            return replace(other, remarks=other.remarks + reading.document.remarks)
        if reading.errors:
            raise reading.errors[0]
        return joined(syntax, [reading.document, other])

    def _embedded(self, text: str) -> Document:
        found = embedded.values(text)
        reading = parts.read("embedded", text, found, self._inner)
        if reading.errors and not self._holds_tools(reading.document):
            raise reading.errors[0]
        return reading.checking(excerpts.outside(text, found))

    def _or_strings(self, text: str, whole: Document) -> Document:
        if whole.remarks or self._depth > _DEEPEST_WRAPPING or self._holds_tools(whole):
            return whole
        document = parts.read(
            "escaped", text, list(embedded.strings(text, tool_words.KEY_IN_STRING)), self._inner
        ).document
        return document if self._holds_tools(document) else replace(whole, remarks=document.remarks)

    def _or_straightened(self, read: Callable[[str], Document], text: str) -> Document:
        try:
            return read(text)
        except InputError:
            straight = typography.straightened(text)
            if straight.text == text:
                raise
        try:
            return replace(straight.read(self._inner, Lines(text)), syntax="curly-quotes")
        except InputError as error:
            line = text.split("\n")[(error.line or 1) - 1]
            if isinstance(error, CutOff) or not re.search(f"[{typography.CURLY_QUOTES}]", line):
                raise
            raise InputError(typography.AMBIGUOUS_QUOTES, error.line, error.column) from None


def _without(found: list[Part], taken: list[Part]) -> list[Part]:
    return [*filterfalse(set(taken).__contains__, found)]


def _is_whole(document: Document) -> bool:
    roots = (root for snippet in document.snippets for root in snippet if snippets.may_be_used(root))
    return not any(r.rule.unread for r in document.remarks) and not any(any(flaws(r.value)) for r in roots)


def _too_long(text: str, as_json: JSONDecodeError) -> InputError:
    limit = f"Text that is not clean JSON may have {limits.OTHER_CHARACTERS:,} characters at most."
    if not signs.OPENS_LITERAL.match(text):
        return InputError(f"{limit} This has {len(text):,}; convert it in parts.")
    error = near_json.syntax_error(text, as_json)
    return InputError(f"{error.message} {limit}", error.line, error.column)


def _yaml(text: str) -> Document:
    from ..syntax import yaml

    return yaml.read(text)
