"""Gemini's function declarations, with an OpenAPI-style schema in the older parameters field."""

from dataclasses import replace

from ..rules import arrays, objects, openapi, root, unions
from ..schema.openapi import has_upper_case_types
from . import gemini
from .base import github

_VERTEX = "This is refused mainly on Vertex AI."

FORMAT = replace(
    gemini.FORMAT,
    id=gemini.OPENAPI,
    label="Gemini OpenAPI",
    hint="Function declarations with the older parameters field, which takes a subset of OpenAPI.",
    recognises=lambda entry: "type" not in entry and has_upper_case_types(entry.get("parameters")),
    schema_keys=("parameters",),
    openapi=True,
    companion=gemini.JSON_SCHEMA,
    rules=[
        *gemini.DECLARATION_RULES,
        root.root_type(openapi=True).cited(gemini.SPEC),
        root.root_combinators("oneOf", "allOf").cited(gemini.SPEC),
        replace(root.root_combinators("anyOf"), id="root-any-of", summary="The root is a union").doubted(
            gemini.SPEC, _VERTEX
        ),
        openapi.UNKNOWN_FIELD.cited(gemini.SPEC),
        openapi.REFERENCE.cited(gemini.SPEC),
        openapi.ALL_OF.cited(gemini.SPEC),
        openapi.TYPE.cited(github("brightwave-inc/tidebreak#1516")),
        openapi.VALUE.cited(gemini.SPEC),
        openapi.ENUM.cited(github("apify/apify-mcp-server#353")),
        openapi.RESPONSE.cited(gemini.SPEC),
        openapi.UNTYPED.doubted(github("oOo0oOo/lean-lsp-mcp#185"), _VERTEX),
        openapi.EMPTY_OBJECT.doubted(
            github("sigoden/aichat#666"), "Some reports show a refusal, but recorded requests were accepted."
        ),
        unions.ONE_OF.cited(gemini.SPEC),
        unions.any_of_siblings().doubted(gemini.SPEC, _VERTEX),
        arrays.TUPLE.cited(gemini.SPEC),
        arrays.ARRAY_ITEMS.cited(github("DEEIX-AI/DEEIX-Chat#546")),
        objects.required_undefined(everywhere=True).cited(github("probelabs/probe#569")),
        objects.property_keys(
            "[A-Za-z_][A-Za-z0-9_]{0,63}", "up to 64 letters, digits and _, no digit first"
        ).doubted(gemini.SDK, "Only Vertex AI and the SDK state this."),
    ],
    clues=lambda message: (),  # the other Gemini format's reader covers both
    sdk=gemini.FORMAT.sdk._replace(typescript_import='import { type Tool, Type } from "@google/genai";'),
    example={
        "functionDeclarations": [
            {
                "name": "dim_lights",
                "description": "Dim a room's lights. Use it when asked for a mood. Returns the new level.",
                "parameters": {
                    "type": "OBJECT",
                    "properties": {
                        "room": {"type": "STRING"},
                        "warmth": {"type": "STRING", "enum": ["cool", "warm"], "nullable": True},
                    },
                    "required": ["room"],
                },
            }
        ]
    },
)
