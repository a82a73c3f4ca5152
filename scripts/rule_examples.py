"""One input for each rule. docs/rules.md shows them, and a test holds each to its rule."""

import json
from typing import Any, NamedTuple

from converter.formats import FORMATS
from converter.model import Json, Schema


class Example(NamedTuple):
    target: str
    text: str
    shown: str
    options: dict[str, Any]


STRING = {"type": "string"}
NOTHING = {"type": "object", "properties": {}, "additionalProperties": False}
OPENAI, CLAUDE, OPENAPI = "openai-chat", "anthropic", "gemini-openapi"


def _entry(target: str, schema: Schema = NOTHING, **fields: Json) -> Json:
    format = FORMATS[target]
    wrapped = {format.schema_wrapper: schema} if format.schema_wrapper else schema
    entry = format.entry({"name": "f", "description": "Does it.", format.schema_keys[0]: wrapped, **fields})
    return format.output([entry], lone=True)


def _object(*, optional: bool = False, **properties: Json) -> Schema:
    required = [] if optional else list(properties)
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def text(target: str, pasted: Json, shown: str = "", **options: Json) -> Example:
    pasted = pasted if isinstance(pasted, str) else json.dumps(pasted)
    return Example(target, pasted, shown or f"The input `{pasted}`", options)


def fields(target: str, shown: str = "", **given: Json) -> Example:
    return text(target, _entry(target, **given), shown or f"A tool with `{json.dumps(given)[1:-1]}`")


def root(target: str, schema: Schema, shown: str = "", **options: Json) -> Example:
    return text(target, _entry(target, schema), shown or f"The schema `{json.dumps(schema)}`", **options)


def parameter(target: str, schema: Json, shown: str = "", **options: Json) -> Example:
    whole = _object(x=schema) if options.get("strict") else {"type": "object", "properties": {"x": schema}}
    shown = shown or f"A parameter `x` with the schema `{json.dumps(schema)}`"
    return text(target, _entry(target, whole), shown, **options)


def many(target: str, count: int, **options: Json) -> Example:
    return text(target, [_entry(target, name=f"f{i}") for i in range(count)], f"{count} tools", **options)


def _nested(levels: int, wrap: Any) -> Schema:
    return wrap(_nested(levels - 1, wrap)) if levels else STRING


def _numbered(count: int, schema: Schema) -> dict[str, Schema]:
    return {f"p{index}": schema for index in range(count)}


_SELF = {"$ref": "#"}
_LOOP = {"type": "object", "properties": {}, "$defs": {"A": {"$ref": "#/$defs/A"}}}
_CHOICE = {"tools": [{"name": "a.b"}], "tool_choice": {"type": "tool", "name": "a.b"}}
_BOTH_FIELDS = [
    {"name": "a", "parameters": {"type": "OBJECT"}},
    {"name": "b", "parametersJsonSchema": NOTHING},
]

EXAMPLES: dict[str, Example] = {
    "entry-unreadable": text(CLAUDE, [{"name": "f"}, 7]),
    "value-unknown": text(CLAUDE, 'tools = [{"name": "f", "input_schema": load()}]'),
    "value-unwritable": text(CLAUDE, '{"name": "f", "input_schema": {"maximum": 1e999}}'),
    "key-duplicate": text(CLAUDE, '{"name": "f", "name": "g"}'),
    "entry-skipped": text(CLAUDE, [{"type": "web_search"}]),
    "format-assumed": text(CLAUDE, {"name": "f", "parameters": {"type": "object"}}),
    "format-kept": text(OPENAPI, {"functionDeclarations": _BOTH_FIELDS}),
    "tool-unused": text(CLAUDE, 'old = {"name": "f", "input_schema": {}}; tools = [{"name": "g"}]'),
    "more-pages": text(CLAUDE, {"tools": [{"name": "f"}], "nextCursor": "2"}),
    "namespace-flattened": text(
        CLAUDE, {"type": "namespace", "name": "n", "tools": [{"type": "function", "name": "f"}]}
    ),
    "field-dropped": text(CLAUDE, {"name": "f", "title": "F", "inputSchema": {}}),
    "field-renamed": text(OPENAI, {"function": {"name": "f"}}),
    "schema-added": text(CLAUDE, {"name": "f"}),
    "schema-dialect": text(CLAUDE, {"name": "f", "parameters": {"type": "OBJECT"}}),
    "definitions-unused": root(OPENAI, {**NOTHING, "$defs": {"A": {}}}, strict=True, repair=True),
    "strict-flag": text("openai-responses", {"name": "f", "input_schema": {}}),
    "strict-ignored": text("mcp", {"name": "f"}, strict=True),
    "strict-impossible": parameter(OPENAI, {"type": "object"}, strict=True, repair=True),
    "strict-over-budget": many(CLAUDE, 21, strict=True, repair=True),
    "tool-choice": text(CLAUDE, _CHOICE, fix_names=True),
    "tool-omitted": text(CLAUDE, [{"name": "a.b"}], omit_refused=True),
    "output-compact": root(
        "mcp",
        {**NOTHING, "default": _nested(90, lambda inner: [inner] if inner is not STRING else [0] * 20_000)},
        "20,000 values nested 90 deep",
    ),
    "findings-capped": many(CLAUDE, 2001),
    "name-characters": fields(OPENAI, name="search.docs"),
    "name-length": fields(OPENAI, "A name of 65 characters", name="n" * 65),
    "name-start": fields("gemini", name="2fa_check"),
    "name-length-doubtful": fields("gemini", "A name of 65 characters", name="n" * 65),
    "name-duplicate": text(CLAUDE, [{"name": "f"}, {"name": "f"}]),
    "description-missing": fields("gemini", description=""),
    "description-short": fields(CLAUDE, description="Searches."),
    "description-long": fields(OPENAI, "A description of 1,025 characters", description="d" * 1025),
    "description-empty": fields("bedrock", description=""),
    "field-unknown": fields(CLAUDE, colour="red"),
    "field-null": fields(CLAUDE, description=None),
    "field-value": fields(CLAUDE, cache_control={"type": "forever"}),
    "field-conflict": fields("gemini", response={}, responseJsonSchema={}),
    "examples-invalid": fields(CLAUDE, input_examples=[{"undeclared": 1}]),
    "deferred-cached": fields(CLAUDE, defer_loading=True, cache_control={"type": "ephemeral"}),
    "deferred-all": fields(CLAUDE, defer_loading=True),
    "output-root": fields("mcp", outputSchema=STRING),
    "tool-count": many(OPENAI, 129),
    "strict-tool-count": many(CLAUDE, 21, strict=True),
    "strict-optional-count": root(
        CLAUDE, _object(optional=True, **_numbered(25, STRING)), "25 optional parameters", strict=True
    ),
    "strict-union-count": root(
        CLAUDE,
        _object(optional=False, **_numbered(17, {"type": ["string", "null"]})),
        "17 nullable parameters",
        strict=True,
    ),
    "root-type": root(CLAUDE, {"properties": {}}),
    "root-properties": root(OPENAI, {"type": "object"}),
    "root-combinator": root(
        CLAUDE, {"type": "object", "anyOf": [{"required": ["id"]}, {"required": ["url"]}]}
    ),
    "root-any-of": root(OPENAPI, {"type": "OBJECT", "anyOf": [{"properties": {"id": STRING}}]}),
    "schema-invalid": parameter(CLAUDE, {"type": "dict"}),
    "schema-outdated": parameter(OPENAI, {"type": "number", "minimum": 0, "exclusiveMinimum": True}),
    "schema-boolean": parameter(CLAUDE, True, strict=True),
    "type-missing": parameter(OPENAI, {"enum": ["a", "b"]}, strict=True),
    "property-key": root(CLAUDE, {"type": "object", "properties": {"filter[id]": STRING}}),
    "required-missing": root(CLAUDE, {"type": "object", "properties": {"x": STRING}}),
    "required-undefined": root(OPENAPI, {"type": "OBJECT", "properties": {"x": STRING}, "required": ["y"]}),
    "mcp-header": parameter("mcp", {"type": "string", "x-mcp-header": "my header"}),
    "array-items": parameter(OPENAI, {"type": "array"}),
    "array-tuple": parameter(OPENAI, {"type": "array", "prefixItems": [STRING], "items": False}, strict=True),
    "pattern-syntax": parameter(OPENAI, {"type": "string", "pattern": r"^\p{L}+$"}),
    "pattern-feature": parameter(OPENAI, {"type": "string", "pattern": "^(?!x)"}, strict=True),
    "pattern-repeat": parameter(CLAUDE, {"type": "string", "pattern": "a{1,5000}"}, strict=True),
    "ref-unresolved": parameter("gemini", {"$ref": "#/$defs/Missing"}),
    "ref-loop": root(CLAUDE, _LOOP),
    "ref-required-loop": root("gemini", {"type": "object", "properties": {"x": _SELF}, "required": ["x"]}),
    "ref-siblings": parameter(OPENAI, {**_SELF, "description": "The parent."}, strict=True),
    "ref-location": root(OPENAI, _object(a=STRING, b={"$ref": "#/properties/a"}), strict=True),
    "one-of": parameter(OPENAI, {"oneOf": [STRING, {"type": "integer"}]}, strict=True),
    "all-of": parameter(OPENAI, {"allOf": [STRING, {"maxLength": 5}]}, strict=True),
    "any-of-siblings": parameter(CLAUDE, {**STRING, "anyOf": [{"const": "a"}, {"const": "b"}]}, strict=True),
    "strict-closed": parameter(OPENAI, {"type": "object", "properties": {"y": STRING}}, strict=True),
    "strict-required": root(OPENAI, _object(optional=True, x=STRING), strict=True),
    "strict-properties": parameter(OPENAI, {"type": "object", "additionalProperties": False}, strict=True),
    "strict-keyword": parameter(CLAUDE, {"type": "integer", "minimum": 1}, strict=True),
    "strict-keyword-unlisted": parameter(CLAUDE, {**NOTHING, "maxProperties": 2}, strict=True),
    "strict-string-length": parameter(CLAUDE, {"type": "string", "maxLength": 80}, strict=True),
    "strict-min-items": parameter(CLAUDE, {"type": "array", "items": STRING, "minItems": 2}, strict=True),
    "strict-format": parameter(OPENAI, {"type": "string", "format": "uri"}, strict=True),
    "strict-number-format": parameter(OPENAI, {"type": "integer", "format": "uint8"}, strict=True),
    "strict-enum-type": parameter(OPENAI, {"type": "string", "enum": ["a", None]}, strict=True),
    "strict-enum-type-list": parameter(
        CLAUDE, {"type": ["string", "null"], "enum": ["a", None]}, strict=True
    ),
    "strict-enum-values": parameter(CLAUDE, {"enum": [{"unit": "cm"}]}, strict=True),
    "strict-recursion": parameter(CLAUDE, {"anyOf": [_SELF, {"type": "null"}]}, strict=True),
    "strict-size": parameter(
        OPENAI, {"type": "integer", "enum": [*range(1001)]}, "1,001 enum values", strict=True
    ),
    "strict-depth": root(
        OPENAI, _nested(11, lambda x: _object(x=x)), "11 objects, one in another", strict=True
    ),
    "strict-depth-indirect": parameter(
        OPENAI, _nested(10, lambda x: {"type": "array", "items": x}), "10 arrays, one in another", strict=True
    ),
    "openapi-keyword": parameter(OPENAPI, {"type": "STRING", "const": "a"}),
    "openapi-ref": parameter(OPENAPI, _SELF),
    "openapi-type": parameter(OPENAPI, {"type": ["string", "integer"]}),
    "openapi-value": parameter(OPENAPI, {"type": "ARRAY", "items": True}),
    "openapi-enum": parameter(OPENAPI, {"type": "INTEGER", "enum": [7, 14]}),
    "openapi-empty-object": parameter(OPENAPI, {"type": "OBJECT"}),
    "openapi-response": fields(OPENAPI, response={"const": 1}),
}
