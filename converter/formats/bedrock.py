"""Amazon Bedrock's Converse API."""

import re
from collections.abc import Iterator

from ..model import Json
from ..rules import fields, names, request, root
from ..rules.names import Naming
from ..rules.validity import validity
from . import anthropic
from .base import Format, Sdk, github
from .clues import Clue, Message, dotted

SPEC = "https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html"
STRICT_GUIDE = "https://docs.aws.amazon.com/bedrock/latest/userguide/structured-output.html"
_CLAUDE = "Claude refuses this; other models may not."


def _recognises(entry: dict[str, Json]) -> bool:
    schema = entry.get("inputSchema")
    return "toolSpec" in entry or (isinstance(schema, dict) and len(schema) == 1 and "json" in schema)


def _clues(message: Message) -> Iterator[Clue]:
    pattern = (
        r"toolConfig\.tools[.\[](?P<index>\d{1,9})\]?(?P<member>\.member)?\.toolSpec"
        r"(?:\.(?P<field>name|description|strict|inputSchema)(?:\.json)?(?P<path>(?:\.[\w$-]{1,100}){0,60}))?"
    )
    for match in message.matches(pattern):
        in_schema = match["field"] in (None, "inputSchema")
        value = re.search(r"Value'([^']+)'at'$", message.before(match))
        yield Clue(
            ("bedrock",),
            names=(value[1],) if value and match["field"] == "name" else (),
            position=int(match["index"]) - bool(match["member"]),  # that form counts from 1
            field=None if in_schema else match["field"],
            paths=tuple(map(dotted, message.readings(match, "path"))) if in_schema and match["path"] else (),
        )
    for match in message.matches(r"The tool (?P<name>[\w.:-]{1,200}?) is already defined"):
        yield Clue(("bedrock",), names=(match["name"],), field="name")


FORMAT = Format(
    id="bedrock",
    label="Bedrock",
    hint="The tools of Amazon Bedrock's Converse API.",
    recognises=_recognises,
    envelope="toolSpec",
    schema_keys=("inputSchema",),
    schema_wrapper="json",
    hosted_keys=frozenset({"systemTool", "cachePoint"}),
    omits_empty_description=True,
    naming=Naming("_-", 64, SPEC),
    rules=[
        names.DUPLICATE.cited(SPEC),
        fields.DESCRIPTION_MISSING.cited(SPEC),
        fields.DESCRIPTION_EMPTY.cited(github("aws-samples/bedrock-access-gateway#213")),
        fields.FIELD_NULL.cited(SPEC),
        fields.unknown_fields(frozenset({"name", "description", "inputSchema", "strict"})).cited(SPEC),
        request.tool_count(least=1).cited(SPEC),
        root.root_type().cited(SPEC),
        anthropic.ROOT_COMBINATORS.doubted(github("anthropics/claude-code#5319"), _CLAUDE),
        anthropic.PROPERTY_KEYS.cited(
            github("aws-solutions-library-samples/accelerated-intelligent-document-processing-on-aws#709")
        ),
        validity().cited(STRICT_GUIDE),
        *anthropic.SCHEMA_ADVICE,
        *(budget.doubted(github("vercel/ai#17268"), _CLAUDE) for budget in anthropic.BUDGETS),
    ],
    strict_rules=anthropic.strict_rules(STRICT_GUIDE),
    clues=_clues,
    sdk=Sdk(
        "from mypy_boto3_bedrock_runtime.type_defs import ToolTypeDef",
        "ToolTypeDef",
        'import type { Tool } from "@aws-sdk/client-bedrock-runtime";',
        "Tool",
        stubs_only=True,
    ),
    example={
        "toolConfig": {
            "tools": [
                {
                    "toolSpec": {
                        "name": "train_status",
                        "description": "Get a train's status. Use it for delays. Returns the minutes late.",
                        "inputSchema": {
                            "json": {
                                "type": "object",
                                "properties": {
                                    "destination": {"type": "string"},
                                    "departs": {"type": "string"},
                                },
                                "required": ["destination", "departs"],
                            }
                        },
                    }
                }
            ]
        }
    },
)
