"""Rules on hosted entries, and on the tools that depend on one. No message quotes an entry's values."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from ...model import Fault, Json, Tool, quoted
from ...schema.outline import Outline
from ..base import IN_SCHEMA, HostedRule, Request, RequestRule, ToolRule
from .kinds import Kind, misfits

_KEEP = "Turn on Keep hosted tools, so that the output has the one that was pasted."


def _of_type(types: str, entries: Iterable[Json]) -> list[dict[str, Json]]:
    return [entry for entry in entries if re.fullmatch(types, str(entry.get("type")))]


def fixed_names(names: Mapping[str, str]) -> HostedRule:
    """`names` gives the name for each pattern of types."""

    def check(entry: dict[str, Json]) -> Iterator[Fault]:
        for types, name in names.items():
            if _of_type(types, [entry]) and entry.get("name") != name:
                yield Fault(f"A hosted tool of this type must be named {quoted(name)}. Rename it.", ("name",))

    return HostedRule(
        id="hosted-name",
        summary="A hosted tool does not have its fixed name",
        check=check,
        vague_symptom="name: (Input should be|Field required)",
    )


def unknown_type(is_known: Callable[[str], bool]) -> HostedRule:
    def check(entry: dict[str, Json]) -> Iterator[Fault]:
        if "type" in entry and not is_known(str(entry["type"])):
            yield Fault("This type of entry is not one that the target lists. Check its spelling.", ("type",))

    return HostedRule(
        id="hosted-unknown",
        summary="An entry has a type that the target does not list",
        check=check,
        vague_symptom="any of the expected tags|Supported values are",
    )


def one_key(kinds: Mapping[str, Kind]) -> HostedRule:
    """For a format whose entries are told apart by their one key."""

    def check(entry: dict[str, Json]) -> Iterator[Fault]:
        if len(entry) > 1:
            yield Fault("An entry may have only one key. Give each its own entry.")
        for key in filter(kinds.__contains__, entry):
            yield from misfits(entry[key], kinds[key], (key,))

    return HostedRule(
        id="hosted-value",
        summary="A hosted entry is malformed",
        check=check,
        vague_symptom="tagged union|Missing required parameter|enum value set",
    )


def model_dependent(key: str) -> HostedRule:
    faults = [Fault(f"Not every model takes a {key} among its tools. Remove it if yours refuses it.")]
    return HostedRule(
        id="hosted-by-model",
        summary="Only some models take this entry",
        severity="note",
        check=lambda entry: faults if key in entry else (),
        vague_symptom="extraneous key",
    )


def _is_deferred(entry: Json) -> bool:
    return entry.get("defer_loading") is True


def _all_deferred(request: Request) -> Iterator[Fault]:
    if request.entries and all(map(_is_deferred, request.entries)):
        would_help = not all(map(_is_deferred, request.skipped))
        advice = _KEEP if would_help else "Add a tool search tool that is not, or load one tool at once."
        yield Fault(f"Every tool in the output is deferred. {advice}")


ALL_DEFERRED = RequestRule(
    id="deferred-all",
    summary="Every tool is deferred",
    check=_all_deferred,
    symptom="cannot be deferred|must have defer_loading=false",
)


def _needs_entry(types: str, needs: Callable[[Json], bool], fault: str, example: str) -> RequestRule:
    def check(request: Request) -> Iterator[Fault]:
        if any(map(needs, request.entries)) and not _of_type(types, request.hosted):
            advice = _KEEP if _of_type(types, request.skipped) else f'Add one, of the type "{example}".'
            yield Fault(f"{fault} {advice}")

    return RequestRule(id="", summary="", check=check)


def search_missing(types: str, example: str) -> RequestRule:
    fault = "A tool is deferred, and the output has no tool search entry to find it."
    return replace(
        _needs_entry(types, _is_deferred, fault, example),
        id="deferred-without-search",
        summary="A tool is deferred, and nothing searches for it",
        symptom="Deferred tools require",
    )


def search_idle(types: str) -> RequestRule:
    def check(request: Request) -> Iterator[Fault]:
        pasted = [*request.entries, *request.skipped]
        # A search that the client runs may find tools that the request does not list.
        hosted = _of_type(types, [*request.hosted, *request.skipped])
        if any(entry.get("execution") != "client" for entry in hosted) and not any(map(_is_deferred, pasted)):
            yield Fault("The tool search entry has no deferred tool to find. Defer one, or remove the entry.")

    return RequestRule(
        id="search-without-deferred",
        summary="A tool search entry has nothing to find",
        check=check,
        symptom="requires at least one deferred tool",
    )


def _is_called_from_code(entry: Json) -> bool:
    callers = entry.get("allowed_callers")
    return isinstance(callers, list) and any(caller != "direct" for caller in callers)


def caller_missing(types: str, example: str) -> RequestRule:
    def needs(entry: Json) -> bool:
        return entry.get("type") in (None, "custom", "function") and _is_called_from_code(entry)

    fault = "allowed_callers lets code call a tool, and the output has no entry that runs code."
    return replace(
        _needs_entry(types, needs, fault, example),
        id="caller-missing",
        summary="A tool is called from code, and nothing runs code",
        vague_symptom="allowed_callers",
    )


def _recursive_for_code(request: Request) -> Iterator[Fault]:
    message = "A tool that code may call cannot have a recursive schema. Write a few levels out."
    for index, tool in enumerate(request.tools):
        if _is_called_from_code(tool.body):
            yield from (Fault(message, (index, *at), IN_SCHEMA) for at in Outline(tool.schema).loops())


CALLER_RECURSION = RequestRule(
    id="caller-recursion",
    summary="A tool that is called from code is recursive",
    check=_recursive_for_code,
    symptom=r"Circular \$?ref",
)


def _strict_for_code(tool: Tool) -> Iterator[Fault]:
    if _is_called_from_code(tool.body):
        message = "A tool that code may call cannot be strict. Remove strict, or allowed_callers."
        yield Fault(message, ("allowed_callers",))


CALLER_STRICT = ToolRule(
    id="caller-strict",
    summary="A tool that is called from code is strict",
    check=_strict_for_code,
    bars_strict=True,
    vague_symptom="strict.{0,80}allowed_callers|allowed_callers.{0,80}strict",
)
