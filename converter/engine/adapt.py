"""Moving one tool into the target's fields. Its schema keeps its meaning."""

import re
from collections.abc import Iterator

from ..formats import Format
from ..formats.base import OUTPUT_SCHEMA
from ..model import InEntry, Json, Options, Path, Remark, Schema, Tool, change, quoted
from ..read import Entry
from ..read.shapes import LEGACY
from ..rules import notices
from ..rules.schema import root
from ..schema.node import Edit, new_node
from ..schema.openapi import from_openapi
from ..targets import Target
from .rulebook import Rulebook

# The fields of MCP whose own keys a dump of the Python model spells in snake_case.
_NESTED_MODELS = ("annotations", "icons", "execution")


def is_verbatim(entry: Entry, format: Format) -> bool:
    """Whether the pasted entry is laid out as the format wants, so that it can be written as it is."""
    return (
        entry.format is format
        and entry.schema_key in (None, *format.schema_keys)
        and format.python_names.isdisjoint(entry.value)
        and bool(entry.body_at) == bool(format.envelope)
        and format.tag.items() <= entry.value.items()
    )


def beside_envelope(entry: Entry, format: Format) -> dict[str, Json] | None:
    """Such keys are only carried over with an entry that is written as it is."""
    if not (format.envelope and is_verbatim(entry, format)):
        return None
    return {key: value for key, value in entry.value.items() if key not in (format.envelope, *format.tag)}


def adapted_body(entry: Entry, tool: Tool, book: Rulebook, options: Options) -> tuple[Json, list[Remark]]:
    """The tool's fields as the target has them, with a place kept for the schema."""
    format, label = book.target.format, book.target.label
    if is_verbatim(entry, format):
        return dict(tool.body), []
    body: dict[str, Json] = {"name": tool.name}
    remarks = []
    if entry.schema_key and not (tool.schema or book.target.empty_schema or entry.format is format):
        message = "Left out the empty schema, which stands for no parameters."
        remarks.append(
            change(notices.FIELD_DROPPED, "same", message, InEntry((*entry.body_at, entry.schema_key)))
        )
    if (description := tool.description) == "" and book.target.omits_empty_description:
        message = f"Left out the empty description, which {label} refuses."
        remarks.append(
            change(notices.FIELD_DROPPED, "same", message, InEntry((*entry.body_at, "description")))
        )
    elif description is not None:
        body["description"] = description
    body[format.schema_keys[0]] = None
    if entry.format is format:
        remarks.append(
            change(notices.FIELD_RENAMED, "same", f"Laid the tool out as {label} has it.", InEntry())
        )
    for at, value in _other_fields(entry, tool, format):
        if remark := _carry(entry, at, value, body, book, options):
            remarks.append(remark)
    return body, remarks


def _other_fields(entry: Entry, tool: Tool, format: Format) -> Iterator[tuple[Path, Json]]:
    """What is set in the body, and then beside its envelope, that has not been carried over yet."""
    carried = ("name", "description", "type", entry.schema_key, "strict" if format.has_strict else None)
    for key, value in tool.body.items():
        if value is not None and key not in carried:
            yield (*entry.body_at, key), value
    for key, value in entry.value.items() if entry.body_at else ():
        if value is not None and key not in ("type", *entry.body_at):
            yield (key,), value


def _carry(
    entry: Entry, at: Path, value: Json, body: dict[str, Json], book: Rulebook, options: Options
) -> Remark | None:
    assert entry.format
    format, key = book.target.format, str(at[-1])
    shared = entry.format.shared_names.get(key, key)
    home = format.homes[shared][0] if shared in format.homes else None
    if entry.body_at and len(at) == 1 and key in entry.format.fields:
        reason = f"it stood outside {entry.body_at[0]}, where it has no effect"
    elif home is None or home in body:
        reason = f"{book.target.label} has no such field"
    elif shared == OUTPUT_SCHEMA and not options.keep_output_schema and entry.format is not format:
        reason = "turn on Keep output schemas to carry it over"
    elif shared == "allowed_callers" and value != ["direct"]:
        reason = 'the vendors share only the caller "direct"'
    elif key == "response" and isinstance(value, dict):
        body[home] = from_openapi(value)
        return change(notices.SCHEMA_DIALECT, "same", "Wrote response as JSON Schema.", InEntry(at))
    else:
        body[home] = _camel_cased(value) if key in _NESTED_MODELS and entry.format is format else value
        return None
    return change(notices.FIELD_DROPPED, "dropped", f"Dropped {quoted(key)}: {reason}.", InEntry(at))


def _camel_cased(value: Json) -> Json:
    if isinstance(value, list):
        return [_camel_cased(member) for member in value]
    if not isinstance(value, dict):
        return value
    return {
        re.sub(r"_(only|world|hint|type|support)(?=_hint$|$)", lambda match: match[1].title(), key): member
        for key, member in value.items()
        if member is not None
    }


def adapted_schema(
    entry: Entry, tool: Tool, book: Rulebook, strict: bool, repair: bool
) -> tuple[Schema, bool]:
    """The schema, and whether it is still in the OpenAPI dialect, as only such a target lets it be."""
    assert entry.format
    schema, source, format = tool.schema, entry.format, book.target.format
    if entry.schema_key is None and book.target.needs_schema and not repair and _is_own(entry, book.target):
        from ..rules.client_checks import ABSENT

        return ABSENT, False
    if entry.schema_key is None or (not schema and source is not format):
        if not book.target.empty_schema:
            return {}, True
        closed = book.target.empty_when_strict if strict else {}
        schema = new_node({**book.target.empty_schema, **closed}, ())
        message = "The tool has no parameters, so it got an empty schema."
        schema.edits = (Edit(notices.SCHEMA_ADDED.id, "same", message),)
        return schema, False
    schema, translated = in_dialect(schema, source, format)
    if source is not format and book.target.adds_root_properties and root.lacks_properties(schema):
        schema = new_node(schema, ())
        schema.edits += (Edit(root.ROOT_PROPERTIES.id, "same", root.add_properties(schema)),)
    return schema, translated


def _is_own(entry: Entry, target: Target) -> bool:
    """A tool with only a name and a description shows no format, so a client's is taken to be MCP."""
    is_bare = entry.format is LEGACY and not entry.body_at and "type" not in entry.value
    return entry.format is target.format or (target.is_client and is_bare)


def in_dialect(schema: Schema, source: Format, format: Format) -> tuple[Schema, bool]:
    """JSON Schema, unless both formats have the OpenAPI dialect; and whether they have."""
    if source.openapi and not format.openapi:
        return from_openapi(schema, keep_ordering=bool(format.group_keys)), False
    return schema, source.openapi


def written(entry: Entry, tool: Tool, format: Format) -> Json:
    """The finished entry of the output."""
    key = entry.schema_key if entry.schema_key and entry.schema_key in tool.body else format.schema_keys[0]
    body = {**tool.body, key: {format.schema_wrapper: tool.schema} if format.schema_wrapper else tool.schema}
    if not tool.schema and not (entry.schema_key and entry.format is format):
        del body[key]
    if tool.beside is not None:
        kept = {format.envelope, *format.tag, *tool.beside}
        return {k: body if k == format.envelope else v for k, v in entry.value.items() if k in kept}
    if is_verbatim(entry, format):
        return body
    return format.entry(body)
