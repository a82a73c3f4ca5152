"""OpenAI Responses. Realtime and Gemini Interactions have the same shape, and are read as it."""

from ..rules import fields
from ..rules.names import Naming
from . import openai
from .base import OUTPUT_SCHEMA, Format, Sdk, github

_HOMES = {key: (key,) for key in (OUTPUT_SCHEMA, "defer_loading", "allowed_callers", "async")}

FORMAT = Format(
    id=openai.RESPONSES,
    label="OpenAI Responses",
    hint="The Responses API, which is strict unless told otherwise.",
    recognises=lambda entry: entry.get("type") == "function",
    tag={"type": "function"},
    schema_keys=("parameters",),
    homes=_HOMES,
    hosted_types=(
        r"(file|web|tool|google)_search\w*|computer\w*|mcp(_server)?|code_(interpreter|execution)"
        "|image_generation|(local_)?shell|apply_patch|programmatic_tool_calling|clock|video_read"
        "|google_maps|retrieval|url_context"
    ),
    needs_root_properties=True,
    strict_by_default=True,
    naming=Naming(
        "_-",
        128,
        github("openai/codex#8174"),
        doubt="Responses documents no rule for names, but is reported to refuse such ones.",
    ),
    rules=[
        *openai.RULES,
        fields.unknown_fields(frozenset({"type", "name", "description", "parameters", "strict", *_HOMES}))
        .doubted(openai.SPEC, "It is not in OpenAI's specification.")
        .unmended(),
    ],
    strict_rules=openai.STRICT_RULES,
    clues=lambda message: (),  # Chat's reader covers both
    sdk=Sdk(
        "from openai.types.responses import FunctionToolParam",
        "FunctionToolParam",
        'import type OpenAI from "openai";',
        "OpenAI.Responses.FunctionTool",
        required=("strict",),
    ),
    example=[
        {"type": "web_search"},
        {
            "type": "function",
            "name": "track_parcel",
            "description": "Find where a parcel is. Use it with a tracking code. Returns its last scan.",
            "parameters": {
                "type": "object",
                "properties": {"code": {"type": "string"}, "postcode": {"type": ["string", "null"]}},
                "required": ["code", "postcode"],
                "additionalProperties": False,
            },
            "strict": True,
        },
    ],
)
