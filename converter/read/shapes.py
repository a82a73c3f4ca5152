"""Telling a tool from a hosted entry, and from the things that people paste by mistake."""

import re

from ..formats import FORMATS, Format, gemini, mcp, openai
from ..model import Json
from ..schema.keywords import DEFINITIONS, IN_PLACE, KEYWORDS_OF_TYPE, TYPES
from ..syntax.document import Unknown

SCHEMA_KEYS = frozenset(key for format in FORMATS.values() for key in format.schema_keys)
GROUP_KEYS = tuple(dict.fromkeys(key for format in FORMATS.values() for key in format.group_keys))
ENVELOPES = tuple(format.envelope for format in FORMATS.values() if format.envelope)
HOSTED_KEYS = frozenset[str]().union(*(format.hosted_keys for format in FORMATS.values()))
_HOSTED_TYPES = "|".join(format.hosted_types for format in FORMATS.values())
FIELDS = frozenset[str]().union(*(format.fields for format in FORMATS.values()))
# An envelope is the surest sign, so those formats are asked first. MCP's dumps would pass for Anthropic's.
_BY_CERTAINTY = sorted(FORMATS.values(), key=lambda f: (not f.envelope, f is not mcp.FORMAT))

LEGACY = openai.CHAT
OPENAPI = gemini.OPENAPI

_CALL_TYPE = re.compile(r"(?:\w+_)?(?:tool_use|call)|tool-call")
_CALL_KEYS = ("tool_calls", "function_call", "functionCall", "toolUse")
_RESULT_KEYS = ("tool_use_id", "tool_call_id", "call_id", "functionResponse", "toolResult", "isError")
_RESPONSE_KEYS = ("choices", "candidates", "stop_reason", "stopReason", "usage")
_PASTE_TOOLS = "Paste the tools that were sent in the request."
A_CALL = f"This is a tool call, not a tool definition. {_PASTE_TOOLS}"
_OTHER_NAMES = (
    "schema",
    "argsschema",
    "jsonschema",
    "toolcallschema",
    "params",
    "args",
    "arguments",
    "inputs",
)
_FOR_RESULTS = ("output", "response", "result", "return")
_OF_OBJECTS = KEYWORDS_OF_TYPE["object"].union(IN_PLACE, DEFINITIONS, ("type", "not"))
_SHORTHAND_TYPES = TYPES | {"str", "int", "float", "bool", "list", "dict"}


def format_of(entry: dict[str, Json]) -> Format | None:
    for format in _BY_CERTAINTY:
        if format.recognises(entry):
            return format
    return None


def group_key(entry: dict[str, Json]) -> str | None:
    for key in GROUP_KEYS:
        if entry.get(key) is not None:
            return key
    return None


def is_namespace(entry: dict[str, Json]) -> bool:
    return entry.get("type") == "namespace" and "tools" in entry


def hosted_kind(entry: dict[str, Json]) -> str | None:
    """What a known hosted entry is called. Only a name from our own lists is ever returned."""
    kind = entry.get("type")
    if isinstance(kind, str):
        has_schema = kind == "custom" and not SCHEMA_KEYS.isdisjoint(entry)
        return kind if len(kind) < 60 and re.fullmatch(_HOSTED_TYPES, kind) and not has_schema else None
    if "name" in entry or isinstance(entry.get("mcpServers"), dict):
        return None
    return next((key for key in entry if key in HOSTED_KEYS and entry[key] is not None), None)


def is_schema(value: Json) -> bool:
    if not isinstance(value, dict):
        return False
    return isinstance(value.get("properties"), dict) or _is_type(value.get("type"))


def _is_type(value: Json) -> bool:
    return isinstance(value, str) and value.lower() in _SHORTHAND_TYPES


def _are_arguments(value: Json) -> bool:
    """True for `{"title": "Bug"}`; not for a schema, nor for a try at one such as `{"city": "string"}`.

    A tool's schema is an object's, so a keyword for other types, such as `pattern`, is an argument's name.
    """
    if not isinstance(value, dict) or is_schema(value):
        return False
    if any(isinstance(value[key], dict | list) for key in _OF_OBJECTS.intersection(value)):
        return False
    if any(is_schema(each) or _is_type(each) or isinstance(each, Unknown) for each in value.values()):
        return False
    return any(key not in _OF_OBJECTS and not key.startswith(("$", "x-")) for key in value)


def holds_parameters(key: str, value: Json) -> bool:
    """Whether a key that no format has was meant for the schema."""
    plain = key.lower().replace("_", "").replace("-", "")
    if key in FIELDS or not isinstance(value, dict | list | Unknown) or plain.startswith(_FOR_RESULTS):
        return False
    if is_schema(value) or plain in _OTHER_NAMES:
        return bool(value)
    from difflib import get_close_matches

    return len(plain) < 30 and bool(get_close_matches(plain, ["parameters", "inputschema"], cutoff=0.8))


def is_call(value: dict[str, Json]) -> bool:
    inner = value["function"] if isinstance(value.get("function"), dict) else value
    if not SCHEMA_KEYS.isdisjoint(inner):
        # Llama and others write a call's arguments under this key.
        return "description" not in inner and "name" in inner and _are_arguments(inner.get("parameters"))
    keys = inner.keys() & ("arguments", "args", "input")
    has_arguments = "name" in inner and any(not _is_object_schema(inner[key]) for key in keys)
    kind = value.get("type")
    return has_arguments or (isinstance(kind, str) and bool(_CALL_TYPE.fullmatch(kind)))


def _is_object_schema(value: Json) -> bool:
    return is_schema(value) and "properties" in value


def is_entry(value: Json) -> bool:
    """Whether a value says by itself that it belongs in a list of tools."""
    if not isinstance(value, dict) or is_call(value):
        return False
    if format_of(value) or group_key(value) or is_namespace(value) or hosted_kind(value):
        return True
    described = not value.keys().isdisjoint(("parameters", "parameter_definitions", *SCHEMA_KEYS))
    if "name" not in value or described:
        return "name" in value
    # A response format too has a name and a schema, but seldom a description.
    misplaced = (key for key in value if key != "schema" or "description" in value)
    return ("type" not in value and FIELDS.issuperset(value)) or any(
        holds_parameters(key, value[key]) and _is_object_schema(value[key]) for key in misplaced
    )


def is_only_named(entry: dict[str, Json]) -> bool:
    """Nothing but a name and a description speaks for a tool, and any data may have those."""
    return "name" in entry and "type" not in entry and (FIELDS - SCHEMA_KEYS).issuperset(entry)


def is_openapi(value: dict[str, Json]) -> bool:
    return ("openapi" in value or "swagger" in value) and not value.keys().isdisjoint(("paths", "info"))


def mistaken_for_tools(value: Json) -> str | None:
    """What a value that holds no tools is, and what to paste instead."""
    if isinstance(value, list):
        return next(filter(None, map(mistaken_for_tools, value[:20])), None)
    if not isinstance(value, dict):
        return None
    keys = value.keys()
    if any(isinstance(value.get(key), dict) for key in ("mcpServers", "servers", "mcp_servers", "mcp")):
        return (
            "This is an MCP server configuration (mcpServers), which holds no tool definitions."
            " Paste the server's answer to tools/list."
        )
    if is_openapi(value):
        return (
            "This is an OpenAPI document, which describes HTTP operations and not tools. Serve it over MCP,"
            " as FastMCP.from_openapi does, and ask that server: tool-converter --server 'COMMAND'."
        )
    if not keys.isdisjoint(_RESPONSE_KEYS) or value.get("role") in ("assistant", "model"):
        calls = " with a tool call" if "tool_calls" in value else ""
        return f"This is a model's response{calls}, not a tool definition. {_PASTE_TOOLS}"
    if is_call(value) or not keys.isdisjoint(_CALL_KEYS) or value.get("method") == "tools/call":
        return A_CALL
    if not keys.isdisjoint(_RESULT_KEYS):
        return f"This is a tool's result, not a tool definition. {_PASTE_TOOLS}"
    if "error" in value:
        return (
            f"This is an API's error, not a tool definition. {_PASTE_TOOLS} The error can then be explained."
        )
    if "properties" in value or "$schema" in value or str(value.get("type")).lower() in TYPES:
        return 'This is a schema, not a tool. Wrap it: {"name": "…", "description": "…", "parameters": …}.'
    return None
