"""OpenAI Chat Completions, and the many APIs that copy it."""

from ..rules import fields, request
from ..rules.names import Naming
from . import openai
from .base import Format, Sdk, github

FORMAT = Format(
    id=openai.CHAT,
    label="OpenAI Chat",
    hint="Chat Completions. Also for Mistral, Ollama, Cohere v2 and other OpenAI-compatible APIs.",
    recognises=lambda entry: "function" in entry,
    tag={"type": "function"},
    envelope="function",
    schema_keys=("parameters",),
    hosted_types="custom|document_library|connector",
    needs_root_properties=True,
    naming=Naming("_-", 64, openai.SPEC),
    rules=[
        *openai.RULES,
        request.tool_count(most=128).cited(github("musistudio/claude-code-router#686")),
        fields.description_length(1024).cited(github("getsentry/sentry-mcp#106")),
    ],
    strict_rules=openai.STRICT_RULES,
    clues=openai.clues,
    sdk=Sdk(
        "from openai.types.chat import ChatCompletionFunctionToolParam",
        "ChatCompletionFunctionToolParam",
        'import type OpenAI from "openai";',
        "OpenAI.Chat.ChatCompletionFunctionTool",
    ),
    example=[
        {
            "type": "function",
            "function": {
                "name": "book_table",
                "description": "Book a table. Use it once the guest has chosen a time. Returns a reference.",
                "parameters": {
                    "type": "object",
                    "properties": {
                        "time": {"type": "string", "format": "date-time"},
                        "seats": {"type": "integer", "minimum": 1, "maximum": 12},
                    },
                    "required": ["time", "seats"],
                    "additionalProperties": False,
                },
                "strict": True,
            },
        }
    ],
)
