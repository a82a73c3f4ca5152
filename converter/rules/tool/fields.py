"""Rules on a tool's own fields."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from ...model import Fault, Path, Tool, quoted
from ...schema.instances import misfits
from ...schema.node import Edit
from ...schema.walk import properties_of, required_of, walk
from ..base import BESIDE, ToolRule

_SENTENCE_END = re.compile(
    r"[.!?\n。！？](?:(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+\S|(?<=\n)[^\S\n]*\S|(?<=[。！？]).)"
)


def _dropping(rule_id: str) -> Callable[[Tool, Path], Edit]:
    def drop(tool: Tool, at: Path) -> Edit:
        del tool.body[str(at[0])]
        return Edit(rule_id, "dropped", f"Dropped {quoted(at[0])}.")

    return drop


def _missing(tool: Tool) -> Iterator[Fault]:
    if not (tool.description or "").strip():
        message = "There is no description. Say what the tool does and when to use it."
        yield Fault(message, ("description",))


DESCRIPTION_MISSING = ToolRule(
    id="description-missing",
    summary="A tool has no description",
    severity="warning",
    check=_missing,
    consequence="call",
)


def description_required(source: str) -> ToolRule:
    caveat = "Gemini's reference marks it required, although the API has been seen to accept an empty one."
    return replace(DESCRIPTION_MISSING, severity="error", source=source, caveat=caveat)


def _short(tool: Tool) -> Iterator[Fault]:
    text = (tool.description or "").strip()
    first = _SENTENCE_END.search(text)
    if text and not (first and _SENTENCE_END.search(text, first.end() - 1)):
        message = "Anthropic advises at least 3 to 4 sentences. Add when to use the tool and what it returns."
        yield Fault(message, ("description",))


DESCRIPTION_SHORT = ToolRule(
    id="description-short", summary="A description has fewer than 3 sentences", severity="note", check=_short
)


def _empty(tool: Tool) -> Iterator[Fault]:
    if tool.body.get("description") == "":
        yield Fault("The description may be left out, but not empty. Write or remove it.", ("description",))


DESCRIPTION_EMPTY = ToolRule(
    id="description-empty",
    summary="A description is an empty string",
    check=_empty,
    mend=_dropping("description-empty"),
    vague_symptom="valid min length|length greater than",
)


def unknown_fields(known: frozenset[str]) -> ToolRule:
    def check(tool: Tool) -> Iterator[Fault]:
        if not known.issuperset(tool.body):
            for field in tool.body:
                if field not in known:
                    yield Fault(f"{quoted(field)} is not a field of a tool here. Remove it.", (field,))

    return ToolRule(
        id="field-unknown",
        summary="A tool has a field that the target does not know",
        check=check,
        mend=_dropping("field-unknown"),
        vague_symptom="Extra inputs|Unknown parameter|Unknown name",
    )


def beside_envelope(envelope: str, *, only: Collection[str] | None = None) -> ToolRule:
    def check(tool: Tool) -> Iterator[Fault]:
        for key in tool.beside or ():
            if only is None or key in only:
                advice = "Move it inside." if only else "Give it an entry of its own, or remove it."
                yield Fault(f"{quoted(key)} may not stand beside {envelope}. {advice}", (key,), BESIDE)

    def drop(tool: Tool, at: Path) -> Edit:
        assert tool.beside
        del tool.beside[str(at[0])]
        return Edit("field-beside", "dropped", f"Dropped {quoted(at[0])}, which stood beside {envelope}.")

    return ToolRule(
        id="field-beside",
        summary="A key stands beside a tool's envelope",
        check=check,
        mend=drop,
        vague_symptom="tagged union|only set one of|Unknown parameter",
    )


def _misfit_examples(tool: Tool) -> dict[int, str]:
    examples = tool.body.get("input_examples")
    return misfits(tool.schema, examples) if isinstance(examples, list) else {}


def _examples(tool: Tool) -> Iterator[Fault]:
    if "input_examples" in tool.body and (found := _misfit_examples(tool)):
        position, keyword = next(iter(found.items()))
        more = f" ({len(found) - 1} more fail too)" if len(found) > 1 else ""
        message = f"input_examples[{position}] fails the schema's {keyword}{more}. Correct or remove it."
        yield Fault(message, ("input_examples",))


def _drop_examples(tool: Tool, at: Path) -> Edit:
    field, found = "input_examples", _misfit_examples(tool)
    tool.body[field] = [example for index, example in enumerate(tool.body[field]) if index not in found]
    return Edit("examples-invalid", "dropped", f"Dropped the examples that fail the schema ({len(found)}).")


EXAMPLES_INVALID = ToolRule(
    id="examples-invalid",
    summary="An input example does not fit the schema",
    check=_examples,
    mend=_drop_examples,
    vague_symptom="input_examples",
)


def _deferred_and_cached(tool: Tool) -> Iterator[Fault]:
    if tool.body.get("defer_loading") is True and tool.body.get("cache_control") is not None:
        message = "A deferred tool cannot have cache_control. Move it to a tool that is not deferred."
        yield Fault(message, ("cache_control",))


DEFERRED_CACHED = ToolRule(
    id="deferred-cached",
    summary="A deferred tool has cache_control",
    check=_deferred_and_cached,
    mend=_dropping("deferred-cached"),
    vague_symptom="cache_control",
)


def _implied_strict(tool: Tool) -> Iterator[Fault]:
    if tool.strict is None and any(
        properties_of(node).keys() - required_of(node) for _, node in walk(tool.schema)
    ):
        yield Fault(
            "Without strict, the API makes the tool strict if it can, and the model then fills in every"
            ' optional parameter. Add "strict": false to keep them optional.'
        )


STRICT_IMPLIED = ToolRule(
    id="strict-implied",
    summary="A tool with optional parameters is made strict by default",
    severity="note",
    check=_implied_strict,
)


def description_length(longest: int) -> ToolRule:
    def check(tool: Tool) -> Iterator[Fault]:
        if len(tool.description or "") > longest:
            message = (
                f"Until 2025 the limit was {longest:,} characters. Shorten it only if a host refuses it."
            )
            yield Fault(message, ("description",))

    summary = "A description is longer than an old limit"
    return ToolRule(
        id="description-long",
        summary=summary,
        severity="note",
        check=check,
        vague_symptom="(?:string|description.{0,20}) too long|too long.{0,20}description",
    )


def exclusive(*alternatives: str) -> ToolRule:
    def check(tool: Tool) -> Iterator[Fault]:
        given = [field for field in alternatives if tool.body.get(field) is not None]
        if len(given) > 1:
            yield Fault(f"Give {given[0]} or {given[1]}, never both. Remove one.", (given[1],))

    return ToolRule(id="field-conflict", summary="Two fields exclude each other", check=check)
