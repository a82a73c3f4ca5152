"""From text or values to a Reading, or to the reason why there is nothing to convert."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from ..collector import collector_paused
from ..model import InputError, Place, Remark, problem
from ..rules import notices
from ..source.project import Project
from ..syntax import Document, Root
from ..syntax.document import Unknown, flaws
from . import lists, response_formats, shapes, snippets, syntaxes, values
from .reading import Reading
from .servers import Servers, read_servers
from .syntaxes import Context, EmptyList, NoTools
from .tools import ToolReader

_NO_TOOLS = "The text holds no tool definitions. Paste a tool with a name and a schema, or a list of them."


def read(tools: object, entry: str | None = None, copies: values.Copies | None = None) -> Reading:
    """Reads text in any syntax, a Project, Servers, or values: lists, dicts and the SDKs' objects."""
    if isinstance(tools, Servers):
        return read_servers(tools, read)
    if isinstance(tools, str | Project):
        return _read(tools, Context(_holds_tools, {}, entry))
    try:
        return _reading(values.document(tools, copies), "")
    except InputError as error:
        raise type(error)(error.message) from None


@collector_paused
def _read(source: str | Project, context: Context) -> Reading:
    if isinstance(source, str):
        reading = _reading(syntaxes.read(source, context), source)
    else:
        from . import projects

        reading = _reading(projects.read(source, context), source)
    for assumption in () if context.assumed else reading.document.assumptions:
        with suppress(InputError):  # the code cannot run with that version
            other = _read(source, context._replace(assumed={assumption.package: assumption.other}))
            for own, twin in product(
                filter(None, (reading, reading.other)), filter(None, (other, other.other))
            ):
                if own.kind == twin.kind:
                    own.alternatives[assumption] = twin
    return reading


def _reading(document: Document, source: str | Project) -> Reading:
    tools = _tools(document)
    if not tools and document.syntax in ("python", "markdown"):
        document = replace(document, snippets=[[*map(_without_comma, roots)] for roots in document.snippets])
    holders = [holder for roots in document.snippets for holder in response_formats.declared(roots)]
    if document.syntax not in ("json", values.SYNTAX) and (error := _misread(tools, holders, source)):
        raise error
    certain = {id(holder.value) for holder in holders if response_formats.is_certain(holder)}
    if tools and certain and all(id(entry.value) in certain for entry in tools.entries):
        tools = None
    if not (tools or holders or _has_tools_key(document)) and all(
        r.severity == "note" for r in document.remarks
    ):
        holders = [holder for roots in document.snippets for holder in response_formats.bare(roots)]
    response_format = _response_format(document, holders) if holders else None
    if tools and response_format:
        tools.other, response_format.other = response_format, tools
    elif response_format and _has_tools_key(document):
        message = "The request's tools could not be read, so its response format was taken."
        response_format.remarks.append(Remark(notices.RESPONSE_FORMAT_CHOSEN, "warning", message))
    if reading := tools or response_format:
        return reading
    raise _no_tools(document, source)


def _misread(
    tools: Reading | None, holders: list[response_formats.Holder], source: str | Project
) -> InputError | None:
    """A call's arguments may pass for a tool, and another framework's model for a response format."""
    entries = tools.entries if tools else []
    if any(entry.tool and entry.schema_key for entry in entries):
        return None
    if any(holder.root.use == "sent" or not holder.root.framework for holder in holders):
        return None
    from . import foreign

    is_known = isinstance(source, Project) and any(entry.root.framework for entry in entries)
    is_read = is_known or any(entry.tool for entry in entries)
    return foreign.printed_call(source) or (None if is_read else foreign.other_framework(source))


def _without_comma(root: Root) -> Root:
    """An argument that is copied with its comma, `response_format={...},`, is a tuple of one to Python."""
    if not (isinstance(root.value, list) and len(root.value) == 1):
        return root
    return root._replace(value=root.value[0], place=lambda path: root.place((0, *path)))


def _has_tools_key(document: Document) -> bool:
    found = (lists.in_root(root) for roots in document.snippets for root in roots)
    return any(each.wrappers and each.values for each in found)


def _response_format(document: Document, holders: list[response_formats.Holder]) -> Reading:
    entry = response_formats.entry_of(holders[-1])
    remarks = [*document.remarks, *response_formats.remarks_on(holders)]
    return Reading(document, [entry], True, remarks, formats=[holders[-1].format], kind="response-format")


def _tools(document: Document) -> Reading | None:
    reading = Reading(document, remarks=list(document.remarks))
    reader = ToolReader(reading)
    chosen: list[lists.Found] = []
    for roots in document.snippets:
        used, unused, computed = snippets.in_snippet(roots)
        chosen += used
        for found in unused:
            message = "What is defined here is not in the list of tools, so it was not converted."
            reading.remarks.append(problem(notices.TOOL_UNUSED, message, found.root.place(())))
        for found in computed if used else ():
            message = (
                "Only running the code would give this list. The tools that the text defines were taken."
            )
            place = found.root.place(found.paths[0])
            reading.remarks.append(Remark(notices.VALUE_UNKNOWN, "warning", message, place))
    chosen = [found for found in chosen if not lists.says_little(found)] or chosen
    if not chosen:
        return None
    for found in chosen:
        reader.add(found, is_last=found is chosen[-1])
    reading.lone = len(chosen) == 1 and chosen[0].is_lone and not chosen[0].root.framework
    reader.finish()
    return reading


def _holds_tools(document: Document) -> bool:
    return any(snippets.holds_tools(roots) or response_formats.declared(roots) for roots in document.snippets)


def _no_tools(document: Document, source: str | Project) -> InputError:
    from . import foreign

    # What a handler returns is never the cause, and a list that is sent or registered is the likeliest.
    outer = (r for snippet in document.snippets for r in snippet if r.use != "inner" and not r.overwritten)
    roots = sorted(outer, key=lambda root: root.use == "held")
    if error := response_formats.json_mode(roots):
        return error
    for root in roots:
        if message := shapes.mistaken_for_tools(root.value):
            return NoTools(message, *root.place(()))
        found = lists.in_root(root)
        # Code may fill a list later, and data cannot.
        if not found.values and len(roots) == 1 and document.syntax in ("json", values.SYNTAX):
            return EmptyList(_NO_TOOLS, root.place(()).line)
        for path, value in zip(found.paths, found.values, strict=True):
            if isinstance(value, Unknown) and (found.wrappers or len(roots) == 1):
                return InputError(value.reason, *root.place(path))
        for flaw in flaws(root.value) if document.may_have_flaws and len(roots) == 1 else ():
            if flaw.kind == "syntax":
                return InputError(flaw.message, *root.place(flaw.at))
    if error := foreign.built_by_code(source):
        return error
    for remark in document.remarks:
        if remark.rule.unread and isinstance(remark.place, Place):
            return InputError(f"No tool could be read. {remark.message}", *remark.place)
    return foreign.program_without_tools(source) or NoTools(
        _NO_TOOLS, roots[0].place(()).line if roots else 1
    )
