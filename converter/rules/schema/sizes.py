"""How large and how deep one schema may be."""

from collections.abc import Callable, Iterator

from ...model import Fault, Path, Schema
from ...schema.keywords import COMBINATORS, DEFINITIONS
from ...schema.outline import Located, Outline
from ...schema.values import values_of
from ...schema.walk import children, list_at
from ..base import AT_ROOT, NO_CAUSE, SchemaRule, has, leave_non_strict, says_if
from .objects import is_object

_NAMING = frozenset({"properties", *DEFINITIONS})
_INNER = ("properties", "items", "prefixItems", "additionalProperties")
_is_uncounted = (_NAMING | {"enum", "const"}).isdisjoint


def size(
    *,
    properties: int = 5000,
    characters: int = 120_000,
    values: int = 1000,
    long_enum: int = 250,
    long_enum_text: int = 15_000,
) -> SchemaRule:
    """The defaults are the limits of OpenAI's strict mode."""

    def check(root: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
        property_count = text = value_count = 0
        for at, node in outline.nodes:
            if _is_uncounted(node):
                continue
            for keyword in node:
                if keyword in _NAMING and isinstance(node[keyword], dict):
                    text += sum(map(len, node[keyword]))
                    property_count += len(node[keyword]) if keyword == "properties" else 0
            if listed := values_of(node):
                length = sum([len(value) for value in listed if isinstance(value, str)])
                text += length
                value_count += 0 if "const" in node else len(listed)
                if len(listed) > long_enum and length > long_enum_text:
                    yield Fault(
                        f"An enum of more than {long_enum} values may have {long_enum_text:,} characters;"
                        f" this has {length:,}. Shorten it.",
                        at,
                    )
        for count, limit, unit in (
            (property_count, properties, "properties"),
            (value_count, values, "enum values"),
            (text, characters, "characters in its names and listed values"),
        ):
            if count > limit:
                yield Fault(f"The schema has {count:,} {unit}; the limit is {limit:,}. Make it smaller.")

    return SchemaRule(
        id="strict-size",
        summary="A strict schema is too large",
        when=AT_ROOT,
        check=check,
        mend=leave_non_strict,
        symptom=r"at most \d+ enum values|parameters have been defined",
        vague_symptom=r"exceeds? (the )?limit(?! of 10\b)",
    )


def depth(levels: int, *, certain: bool) -> SchemaRule:
    """Objects inside objects certainly count as levels; arrays and $refs may."""

    def too_deep(outline: Outline, generous: bool) -> Path | None:
        level: list[Located] = [((), outline.root)]
        for _ in range(levels + 1):
            containers = list(_containers(level, outline, generous))
            if not containers:
                return None
            level = [
                (path + steps, child)
                for path, node in containers
                for steps, child in children(node, ("properties", "items"))
            ]
        return containers[0][0]

    def check(root: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
        if len(outline.nodes) <= levels or (
            not outline.refs and all(len(at) < levels for at, _ in outline.nodes)
        ):
            return
        at = too_deep(outline, generous=False)
        if not certain:
            at = None if at or outline.loops() else too_deep(outline, generous=True)
        if at:
            yield Fault(f"This is nested more than {levels} levels deep. Flatten the schema.", at)

    return SchemaRule(
        id="strict-depth" if certain else "strict-depth-indirect",
        summary=f"A strict schema is nested too deep{'' if certain else ', counting arrays and $refs'}",
        when=AT_ROOT,
        check=check,
        mend=leave_non_strict if certain else None,
        symptom="levels of nesting",
    )


def _containers(level: list[Located], outline: Outline, generous: bool) -> Iterator[Located]:
    """The schemas on one level that open another."""
    seen = set()
    for path, node in level:  # grows as unions, and perhaps $refs or arrays, are passed through
        if path in seen:
            continue
        seen.add(path)
        if is_object(node) or (generous and "items" in node):
            yield path, node
        passed = COMBINATORS if generous or is_object(node) else (*COMBINATORS, "items")
        level += [(path + steps, child) for steps, child in children(node, passed)]
        target = generous and outline.resolve(node.get("$ref"), path)
        if target and isinstance(target[1], dict):
            level.append(target)


def levels(most: int, *, counts: Callable[[Schema], object], symptom: str) -> SchemaRule:
    """Along the deepest way through $refs, on which each schema that `counts` is one level."""

    def check(root: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
        if len(outline.nodes) <= most or outline.loops():
            return
        level: list[Located] = [((), root)]
        for _ in range(most + 1):
            counted = [*_counted(level, outline, counts)]
            level = [(at + steps, child) for at, node in counted for steps, child in children(node, _INNER)]
        if counted:
            yield Fault(f"This is nested more than {most} levels deep. Flatten the schema.", counted[0][0])

    summary = "A schema is nested very deep"
    return SchemaRule(id="schema-depth", summary=summary, when=AT_ROOT, check=check, symptom=symptom)


def _counted(level: list[Located], outline: Outline, counts: Callable[[Schema], object]) -> Iterator[Located]:
    seen = set()
    for path, node in level:  # grows by what adds no level
        if path not in seen:
            seen.add(path)
            if counts(node):
                yield path, node
            passed = COMBINATORS if counts(node) else (*COMBINATORS, *_INNER)
            level += [(path + steps, child) for steps, child in children(node, passed)]
            if (target := outline.target(node)) and isinstance(target[1], dict):
                level.append(target)


def long_enum(most: int) -> SchemaRule:
    return SchemaRule(
        id="enum-size",
        summary="An enum has too many values",
        when=has("enum"),
        check=says_if(
            lambda node: len(list_at(node, "enum")) > most,
            f"The enum has more than {most:,} values. Shorten it, or check the value in your code.",
        ),
        symptom="enum array cannot have more than",
    )


def nesting(levels: int) -> SchemaRule:
    """Counts the levels of the JSON itself, so a property takes two."""

    def check(root: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
        if len(outline.nodes) * 2 > levels and any(len(at) > levels for at, _ in outline.nodes):
            yield Fault(f"The schema's JSON is nested more than {levels} levels deep. Flatten it.")

    return SchemaRule(
        id="schema-depth",
        summary="A schema is nested very deep",
        when=AT_ROOT,
        check=check,
        symptom="maximum allowed nesting depth",
        vague_symptom=NO_CAUSE,
    )
