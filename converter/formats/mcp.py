"""The Model Context Protocol's tools/list."""

import re
from collections.abc import Iterator

from ..model import Json
from ..rules import fields, names, objects, references, root, values
from ..rules.names import Naming
from ..rules.validity import validity
from .base import OUTPUT_SCHEMA, Format, Sdk, github
from .clues import Clue, Message

SPEC = "https://modelcontextprotocol.io/specification/2026-07-28/server/tools"
_ADVICE = "MCP recommends this, and does not enforce it."
_OLD_CLIENTS = "The specification allows it, but clients on the TypeScript SDK 1.x drop every tool."


def _recognises(entry: dict[str, Json]) -> bool:
    # The Python SDK's model dumps its fields in snake_case.
    dumped = "input_schema" in entry and not entry.keys().isdisjoint(("meta", "output_schema"))
    return "type" not in entry and ("inputSchema" in entry or dumped)


def _clues(message: Message) -> Iterator[Clue]:
    pattern = (
        r"""path['"]?:\[['"]tools['"],(?P<index>\d{1,9})"""
        r"""(?P<steps>(?:,(?:"[^"]{0,300}"|'[^']{0,300}'|\d+))*)"""
    )
    for match in message.matches(pattern):
        field, *steps = [
            step.strip("'\"") for step in re.findall(r""""[^"]*"|'[^']*'|\d+""", match["steps"])
        ] or [""]
        if field == "inputSchema":
            yield Clue(("mcp",), position=int(match["index"]), paths=(tuple(steps),))
        else:
            yield Clue(("mcp",), position=int(match["index"]), field=field or None)


FORMAT = Format(
    id="mcp",
    label="MCP",
    hint="An MCP server's tools/list.",
    recognises=_recognises,
    schema_keys=("inputSchema",),
    homes={
        OUTPUT_SCHEMA: ("outputSchema", "output_schema"),
        "_meta": ("_meta", "meta"),
        **{key: (key,) for key in ("title", "annotations", "icons", "execution")},
    },
    empty_schema={"type": "object", "additionalProperties": False},
    naming=Naming("_-.", 128, SPEC, doubt=_ADVICE),
    rules=[
        names.DUPLICATE.doubted(SPEC, _ADVICE),
        fields.DESCRIPTION_MISSING.cited(SPEC),
        fields.OUTPUT_ROOT.doubted(SPEC, _OLD_CLIENTS),
        root.root_type().cited(SPEC),
        validity(obeys_label=True).cited(SPEC),
        objects.REQUIRED_MISSING.cited(SPEC),
        objects.required_undefined(everywhere=False)
        .doubted(SPEC, "It is valid, but likely a slip.")
        .unmended(),
        objects.HEADERS.cited(SPEC),
        values.BOOLEAN_PARAMETER.doubted(github("anomalyco/opencode#49464"), _OLD_CLIENTS),
        references.DANGLING.doubted(SPEC, "A client may fail on it."),
        references.LOOP.doubted(SPEC, "").unmended(),
    ],
    clues=_clues,
    sdk=Sdk(
        "from mcp.types import Tool",
        "Tool",
        'import type { Tool } from "@modelcontextprotocol/sdk/types.js";',
        "Tool",
        python_model=True,
    ),
    example={
        "tools": [
            {
                "name": "search.docs",
                "title": "Search the docs",
                "description": "Search the manual. Use it for how-to questions. Returns the best passages.",
                "inputSchema": {
                    "type": "object",
                    "properties": {
                        "query": {"type": "string"},
                        "limit": {"type": "integer", "minimum": 1, "maximum": 20},
                    },
                    "required": ["query"],
                },
            },
            {
                "name": "label_page",
                "description": "Put labels on a page. Use it after a search. Returns the page's labels.",
                "inputSchema": {
                    "type": "object",
                    "properties": {
                        "id": {"type": "string"},
                        "url": {"type": "string", "format": "uri"},
                        "labels": {"type": "array", "items": {"type": "string"}, "uniqueItems": True},
                    },
                    "required": ["labels"],
                    "oneOf": [{"required": ["id"]}, {"required": ["url"]}],
                },
                "annotations": {"idempotentHint": True},
            },
        ]
    },
)
