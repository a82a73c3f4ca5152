"""Gemini's function declarations, with JSON Schema in parametersJsonSchema."""

import re
from collections.abc import Iterator

from ..rules import fields, names, objects, references, request, root
from ..rules.base import Rule
from ..rules.names import Naming
from ..rules.validity import lenient_validity
from .base import OUTPUT_SCHEMA, Format, Sdk, github
from .clues import NOT_ABOUT_TOOLS, Clue, Message, dotted

SPEC = (
    "https://github.com/googleapis/googleapis/blob/master/google/ai/generativelanguage/v1beta/content.proto"
)
SDK = "https://github.com/googleapis/python-genai"
JSON_SCHEMA, OPENAPI = "gemini", "gemini-openapi"

_SCHEMA_KEYS = ("parametersJsonSchema", "parameters_json_schema")
_HOMES = {
    OUTPUT_SCHEMA: ("responseJsonSchema", "response_json_schema", "response"),
    "behavior": ("behavior",),
}
_HOSTED = (
    *("googleSearch", "googleSearchRetrieval", "codeExecution", "urlContext", "computerUse", "fileSearch"),
    *("googleMaps", "mcpServers", "retrieval", "enterpriseWebSearch", "parallelAiSearch", "exaAiSearch"),
)
DECLARATION_RULES: list[Rule] = [
    names.DUPLICATE.cited(github("rikkahub/rikkahub#1311")),
    names.once_too_long(64, 128).doubted(
        github("kaitranntt/ccs#25"), "The docs say 128; errors have said 64."
    ),
    fields.description_required(SPEC),
    fields.unknown_fields(
        frozenset({"name", "description", "parameters", "behavior", *_SCHEMA_KEYS, *_HOMES[OUTPUT_SCHEMA]})
    ).cited(SPEC),
    fields.exclusive("response", "responseJsonSchema", "response_json_schema").cited(SPEC),
    request.tool_count(most=512).cited(github("google-gemini/gemini-cli#19083")),
    objects.REQUIRED_MISSING.cited(SPEC),
]

_DECLARATION = (
    r"tools(?:\[(?P<index>\d{1,9})\])?\.function_?declarations\[(?P<inner>\d{1,9})\]"
    r"(?:\.(?P<field>\w{1,40}))?(?P<path>(?:\.\w{1,40}|\[[^\]]{0,200}\]){0,200})"
)
_STEP = re.compile(r"\[(\d{1,9})\](\.value\b)?|\[([^\]]*)\]|\.(\w+)")


def _steps(path: str) -> tuple[str | int, ...]:
    return tuple(int(m[1]) if m[1] else m[4] or m[3] for m in _STEP.finditer(path))


def _clues(message: Message) -> Iterator[Clue]:
    either = (JSON_SCHEMA, OPENAPI)
    for match in message.matches(_DECLARATION):
        field = match["field"] or ""
        in_schema = field.startswith("parameters")
        unknown = re.search(r"Unknownname.[^'\"]{1,80}.at.[\w.]{0,40}$", message.before(match))
        yield Clue(
            (OPENAPI,) if field == "parameters" else (JSON_SCHEMA,) if in_schema else either,
            position=int(match["index"] or 0),
            inner=int(match["inner"]),
            field=None if in_schema else field or None,
            paths=(_steps(match["path"]),) if in_schema else (),
            style="positions",
            said=(unknown[0] if unknown else message.before(match)[-20:]) + match[0] + message.after(match),
        )
    for match in message.matches(
        r"`(?P<name>[^`]{1,200})` functionDeclaration (?:`parameters(?P<path>[^`]{0,600})`)?"
    ):
        yield Clue(
            (OPENAPI, JSON_SCHEMA),
            names=(match["name"],),
            paths=(dotted(match["path"] or ""),),
            style="names",
        )
    for match in message.matches(r"(?:undefined schema|fields was found) at (?P<path>[^'\"]{1,600})"):
        if not message.has(NOT_ABOUT_TOOLS):
            paths = tuple(dotted(path.replace("top-level", "")) for path in message.readings(match, "path"))
            yield Clue((JSON_SCHEMA,), paths=paths)
    for match in message.matches(r"Duplicate function declaration found: (?P<name>[\w.:-]{1,200})"):
        yield Clue(either, names=message.readings(match, "name"), field="name")
    if message.has(r"At most \d+ function declarations|too many states for serving"):
        yield Clue(either, whole_request=True)


FORMAT = Format(
    id=JSON_SCHEMA,
    label="Gemini",
    hint="Function declarations with parametersJsonSchema, which takes JSON Schema.",
    recognises=lambda entry: "type" not in entry and not entry.keys().isdisjoint(_SCHEMA_KEYS),
    schema_keys=_SCHEMA_KEYS,
    group_keys=("functionDeclarations", "function_declarations"),
    homes=_HOMES,
    hosted_keys=frozenset({*_HOSTED, *(re.sub("[A-Z]", r"_\g<0>", key).lower() for key in _HOSTED)}),
    naming=Naming("_-:.", 128, SDK, starts_with_letter=True),
    rules=[
        *DECLARATION_RULES,
        root.root_type().cited(SPEC),
        *lenient_validity(SPEC, upper_case_doubted=True),
        objects.required_undefined(everywhere=False)
        .doubted(SPEC, "The older parameters field refuses it.")
        .unmended(),
        references.DANGLING.cited(github("google-gemini/gemini-cli#13326")),
        references.REQUIRED_LOOP.cited(github("juspay/juspay-mcp#132")),
        references.siblings(allowed=frozenset({"description", "default", "$defs", "definitions"}))
        .doubted(
            github("anomalyco/opencode#12295"), "The one report does not say which schema field it sent."
        )
        .unmended(),
    ],
    clues=_clues,
    sdk=Sdk(
        "from google.genai import types",
        "types.Tool",
        'import type { Tool } from "@google/genai";',
        "Tool",
        python_model=True,
    ),
    example={
        "functionDeclarations": [
            {
                "name": "air:quality",
                "description": "Get a city's air quality. Use it for health advice. Returns an index to 500.",
                "parametersJsonSchema": {
                    "type": "object",
                    "properties": {"city": {"type": "string"}, "pollutant": {"enum": ["pm25", "no2"]}},
                    "required": ["city"],
                },
            }
        ]
    },
)
