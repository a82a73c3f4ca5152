"""Whether a keyword's value is valid in a draft of JSON Schema. `jsonschema` decides every refusal.

Checking whole schemas costs a hundred times as much as reading them, and importing jsonschema is
a tenth of the page's start-up. So each keyword is checked alone, and values that are plainly
valid in every draft never reach the library. Formats are not asserted: jsonschema would judge
a pattern by Python's syntax, where the standard has JavaScript's.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from ..model import Json, Schema
from .keywords import CONSTRAINTS, HOLDERS, IDENTIFIERS, TYPES
from .node import Node

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

LATEST = "2020-12"
DRAFTS = {
    "2020-12": "Draft202012Validator",
    "2019-09": "Draft201909Validator",
    "draft-07": "Draft7Validator",
    "draft-06": "Draft6Validator",
    "draft-04": "Draft4Validator",
}

_STRINGS, _SCHEMAS = {str}, {dict, Node}
_TEXT = ("title", "description", "$comment", "$schema", "$ref", "format", "pattern")
_FLAGS = ("uniqueItems", "deprecated", "readOnly", "writeOnly")
KNOWN = CONSTRAINTS.union(
    HOLDERS, IDENTIFIERS, _TEXT, _FLAGS, ("examples", "contentEncoding", "contentMediaType", "$vocabulary")
).difference({"const"})

# Pairs of a keyword and a class whose every value is valid.
VALID_BY_CLASS = frozenset(
    {(keyword, str) for keyword in _TEXT}
    | {(keyword, bool) for keyword in (*_FLAGS, "additionalProperties")}
    | {(keyword, kind) for keyword in ("minimum", "maximum") for kind in (int, float)}
    | {(keyword, kind) for keyword, held in HOLDERS.items() if held == "one" for kind in (dict, Node)}
    | {("examples", list)}
)
# The same with the names of types and the keywords that take anything, as a rule's `when` has them.
ALWAYS_VALID = frozenset(
    {*VALID_BY_CLASS, "default", "const"}
    | {("type", name) for name in TYPES}
    | {("type", name + "?") for name in TYPES - {"null"}}
)


def _distinct_strings(value: Json) -> bool:
    return type(value) is list and _STRINGS.issuperset(map(type, value)) and 0 < len(value) == len({*value})


def _is_count(value: Json) -> bool:
    return type(value) is int and value >= 0


def _schema_map(value: Json) -> bool:
    return isinstance(value, dict) and _SCHEMAS.issuperset(map(type, value.values()))


def _schema_list(value: Json) -> bool:
    return type(value) is list and bool(value) and _SCHEMAS.issuperset(map(type, value))


_PLAINLY_VALID: dict[str, Callable[[Json], bool]] = {
    "type": lambda value: (
        value in TYPES if type(value) is str else _distinct_strings(value) and TYPES.issuperset(value)
    ),
    "required": _distinct_strings,
    "enum": _distinct_strings,
    **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems"), _is_count),
    **dict.fromkeys(("properties", "$defs", "definitions"), _schema_map),
    **dict.fromkeys(("anyOf", "oneOf", "allOf"), _schema_list),
}
_PLAINLY_VALID_SINCE_DRAFT_6: dict[str, Callable[[Json], bool]] = {
    "required": lambda value: value == [],
    "enum": lambda value: type(value) is list,
    **dict.fromkeys(("exclusiveMinimum", "exclusiveMaximum"), lambda value: type(value) in (int, float)),
}


def declared_draft(root: Schema) -> str:
    label = root.get("$schema")
    return next((draft for draft in DRAFTS if isinstance(label, str) and draft in label), LATEST)


def suspects(node: Schema) -> list[str]:
    """The keywords whose values are not plainly valid in every draft."""
    found = []
    for keyword, value in node.items():
        if keyword in _PLAINLY_VALID:
            if not _PLAINLY_VALID[keyword](value):
                found.append(keyword)
        elif keyword in KNOWN and (keyword, type(value)) not in VALID_BY_CLASS:
            found.append(keyword)
    return found


def is_valid(keyword: str, value: Json, draft: str, memo: dict[str, bool]) -> bool:
    """Judges the value itself; the schemas nested in it are judged when their turn comes."""
    plain = _PLAINLY_VALID_SINCE_DRAFT_6.get(keyword)
    if plain and draft != "draft-04" and plain(value):
        return True
    schema = {keyword: _without_nested_schemas(keyword, value)}
    if draft == "draft-04" and keyword in ("exclusiveMinimum", "exclusiveMaximum"):
        schema[keyword.removeprefix("exclusive").lower()] = 0
    key = draft + json.dumps(schema)
    if key not in memo:
        memo[key] = _validator(draft).is_valid(schema)
    return memo[key]


def _without_nested_schemas(keyword: str, value: Json) -> Json:
    kind = HOLDERS.get(keyword)
    if kind and isinstance(value, list):
        return [{} if isinstance(member, dict) else member for member in value]
    if isinstance(value, dict) and keyword in (*HOLDERS, "dependentRequired"):
        named: Json = {
            name: {} if isinstance(member, dict) else _short(member) for name, member in value.items()
        }
        return {} if kind in ("one", "list") else named
    return _short(value)


def _short(value: Json) -> Json:
    """jsonschema's test for duplicates is quadratic, unless the list is all strings."""
    return value[:100] if isinstance(value, list) and {*map(type, value)} != _STRINGS else value


@cache
def _validator(draft: str) -> "Validator":
    import jsonschema

    kind = getattr(jsonschema, DRAFTS[draft])
    validator: Validator = kind(kind.META_SCHEMA)
    return validator
