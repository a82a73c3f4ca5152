"""Rules on untyped values, boolean schemas and enums."""

from collections.abc import Iterator
from dataclasses import replace

from ...model import Fault, Json, Path, Schema
from ...schema.editor import Editor, Unmendable
from ...schema.keywords import COMBINATORS, CONSTRAINTS, DEFINITIONS, TYPES
from ...schema.node import Node, new_node
from ...schema.outline import Outline
from ...schema.values import (
    fitting_values,
    possible_types,
    spelled,
    type_of_value,
    types_of,
    types_of_values,
    values_of,
)
from ...schema.walk import list_at, members, properties_of
from ..base import SchemaRule, When, has, leave_non_strict, says_if

_VALUE_HOLDERS = ("properties", "items", "prefixItems", *COMBINATORS, *DEFINITIONS)
_SCALARS = frozenset({str, int, float, bool, type(None)})
UNTYPED = "This takes a value of any type, which strict mode cannot say."


def _stands_for_a_value(path: Path) -> bool:
    """False inside not, if and the like, whose schemas only test a value that is typed elsewhere."""
    steps = iter(path)
    for keyword in steps:
        if keyword not in _VALUE_HOLDERS or keyword == "allOf":
            return False
        if keyword != "items":
            next(steps, None)
    return True


def infer_type(node: Node, path: Path, editor: Editor) -> None:
    values = values_of(node)
    if values and not any(isinstance(value, dict | list) for value in values):
        node.become({"type": spelled(types_of_values(values)), **node})
        editor.edit(node, "same", "Added the type that its values have.")
    elif values is None and ("properties" in node) != ("items" in node):
        node.become({"type": "object" if "properties" in node else "array", **node})
        editor.edit(node, "tighter", f"Added the type {node['type']}, which its keywords imply.")


def _schema_of_value(value: Json, node: Node) -> Node:
    if isinstance(value, list):
        raise Unmendable("Strict mode cannot hold a list among its listed values.")
    if not isinstance(value, dict):
        return node.derive({"type": type_of_value(value), **({} if value is None else {"enum": [value]})})
    properties = {key: _schema_of_value(member, node) for key, member in value.items()}
    return node.derive(
        {"type": "object", "properties": properties, "required": list(value), "additionalProperties": False}
    )


def _spell_out_values(node: Node, editor: Editor, *, keep_enum: bool) -> None:
    values = fitting_values(node, values_of(node) or [])
    if not values or not CONSTRAINTS.intersection(node) <= {"type", "enum", "const"}:
        raise Unmendable("Strict mode cannot hold objects among its listed values beside other constraints.")
    branches = [_schema_of_value(value, node) for value in values]
    annotations = {key: value for key, value in node.items() if key not in CONSTRAINTS}
    node.become({**annotations, **({"enum": values} if keep_enum else {}), "anyOf": branches})
    editor.edit(node, "same", "Spelled each listed value out as a schema that takes only that value.")


def _lists_containers(node: Schema) -> bool:
    return not _SCALARS.issuperset(map(type, values_of(node) or ()))


def untyped(*typing_keywords: str) -> SchemaRule:
    """`typing_keywords` may stand in for `type`."""

    def check(node: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
        if _stands_for_a_value(path):
            yield Fault("The schema has no type. Say which type the value has.")

    def mend(node: Node, path: Path, editor: Editor) -> None:
        if _lists_containers(node):
            _spell_out_values(node, editor, keep_enum=True)
            return
        infer_type(node, path, editor)
        if "type" not in node:
            raise Unmendable(UNTYPED)

    return SchemaRule(
        id="type-missing",
        summary="A schema has no type",
        when=When(lacks=("type", "$ref", *COMBINATORS, *typing_keywords), root=False),
        check=check,
        mend=mend,
        symptom="must have a .type. key|specify the schema type|Schema type is missing",
        vague_symptom="Empty schema|type is not defined",
    )


def any_type(node: Node, path: Path, editor: Editor) -> None:
    """The repair of a missing type, where a list of them all is allowed."""
    infer_type(node, path, editor)
    if "type" not in node:
        node.become({"type": ["string", "number", "boolean", "object", "array", "null"], **node})
        editor.edit(node, "same", "Listed every type, which means the same as none.")


def _booleans(node: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
    for keyword in node:
        if keyword in _VALUE_HOLDERS and _holds_boolean(node[keyword]):
            for at, member in members(node, keyword):
                if isinstance(member, bool) and not (keyword == "items" and "prefixItems" in node):
                    yield Fault("true and false cannot stand for a schema here. Write one with a type.", at)


def _holds_boolean(value: Json) -> bool:
    held = value.values() if isinstance(value, dict) else value if isinstance(value, list) else (value,)
    return bool in map(type, held)


BOOLEAN_SCHEMA = SchemaRule(
    id="schema-boolean",
    summary="A schema is true or false",
    when=has(*_VALUE_HOLDERS),
    check=_booleans,
    mend=leave_non_strict,
    symptom="property .properties. is not supported",
    vague_symptom="Invalid input",
)


def spell_out_true(node: Node, path: Path, editor: Editor) -> None:
    for keyword in [keyword for keyword in node if keyword in _VALUE_HOLDERS]:
        for at, member in members(node, keyword):
            if member is True:
                holder: Json = node[keyword] if len(at) > 1 else node
                holder[at[-1]] = new_node({}, node.source + at)
                editor.edit(holder[at[-1]], "same", "Wrote the schema true as {}.")


BOOLEAN_PARAMETER = replace(
    BOOLEAN_SCHEMA,
    when=When(("properties",), root=True),
    check=lambda node, path, outline: _booleans({"properties": properties_of(node)}, path, outline),
    mend=spell_out_true,
)


def const_to_enum(node: Node, editor: Editor) -> None:
    node["const"] = [node["const"]]
    node.rename("const", "enum")
    editor.edit(node, "same", "Wrote const as an enum of one value.")


def _misfits(node: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
    # What fitting_values would tell, by sets of types: most enums pass at the first test.
    types, found = types_of(node), {*map(type_of_value, values_of(node) or ())}
    if not found.issubset(types) and TYPES.issuperset(types) and not found <= possible_types(node):
        yield Fault("A listed value does not have the schema's type. Remove the value, or add its type.")


def _keep_fitting(node: Node, path: Path, editor: Editor) -> None:
    values = fitting_values(node, values_of(node) or [])
    if not values:
        raise Unmendable("None of its listed values has its type, so no value fits. Correct the schema.")
    node["enum"] = values
    editor.edit(node, "same", "Removed the enum's values that its type already ruled out.")


ENUM_TYPE = SchemaRule(
    id="strict-enum-type",
    summary="An enum's value does not fit the type",
    when=has("enum", "const"),
    check=_misfits,
    mend=_keep_fitting,
    symptom="enum value .{0,80} does not validate",
)


def _drop_type(node: Node, path: Path, editor: Editor) -> None:
    values = fitting_values(node, list_at(node, "enum"))
    if values:
        node["enum"] = values
        del node["type"]
        editor.edit(node, "same", "Removed the type list; the enum says the same.")


ENUM_BESIDE_TYPE_LIST = SchemaRule(
    id="strict-enum-type-list",
    summary="An enum stands beside a type list",
    when=has("enum"),
    check=says_if(
        lambda node: isinstance(node.get("type"), list),
        "enum may not stand beside a type list in strict mode. Remove type.",
    ),
    mend=_drop_type,
    symptom="does not match declared type",
)


def container_values(*, keep_enum: bool) -> SchemaRule:
    def check(node: Schema, path: Path, outline: Outline) -> Iterator[Fault]:
        if _lists_containers(node) and not (keep_enum and "anyOf" in node):
            yield Fault("Strict mode lists only strings, numbers, booleans and null. Use anyOf for the rest.")

    return SchemaRule(
        id="strict-enum-values",
        summary="An enum or const holds an object or an array",
        when=has("enum", "const"),
        check=check,
        mend=lambda node, path, editor: _spell_out_values(node, editor, keep_enum=keep_enum),
        symptom="complex .{0,9} enum",
    )
