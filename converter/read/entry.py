"""Reading one entry of a list into a Tool, or into the reason why it is none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from types import NoneType

from ..formats import Format
from ..model import (
    Fault,
    InEntry,
    InputError,
    InSchema,
    Json,
    Path,
    Place,
    Remark,
    Status,
    Tool,
    Where,
    change,
    encodable,
    problem,
    quoted,
)
from ..rules import notices
from ..schema.keywords import OPENAPI_HOLDERS
from ..schema.pointer import follow
from ..syntax import Root
from ..syntax.builder import UNKNOWN_KEY, Conditional
from ..syntax.document import flaws
from ..syntax.notices import VALUE_LEFT_OUT
from . import shapes
from .left_behind import left_behind

_CORE = frozenset({"name", "description", "strict", "type", UNKNOWN_KEY, *shapes.SCHEMA_KEYS})
_ANNOTATIONS = ("default", "description", "title", "examples", "example")
_LIMITS = frozenset(
    {"enum", "pattern", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"}
)
_FLAW_RULES = {
    "code": notices.VALUE_UNKNOWN,
    "unwritable": notices.VALUE_UNWRITABLE,
    "duplicate": notices.KEY_DUPLICATE,
}


@dataclass(slots=True)
class Entry:
    number: int
    root: Root
    path: Path
    # Its index in the pasted list as an API counts it, and its index inside a group.
    position: tuple[int, int | None]
    value: Json
    status: Status = "unreadable"
    name: str | None = None
    format: Format | None = None
    tool: Tool | None = None
    holder: dict[str, Json] | None = None  # the namespace or the group that it stands in
    body_at: Path = ()
    schema_key: str | None = None  # None where it has no schema
    schema_at: Path = ()
    remarks: list[Remark] = field(default_factory=list)
    server: str | None = None  # its name in `Servers`

    def place(self, at: Path = ()) -> Place:
        return self.root.place(self.path + at)

    def skip(self, kind: str | None) -> None:
        self.status = "skipped"
        what = f"the {kind} entry" if kind else "an entry of an unknown type"
        message = f"Skipped {what}: it is not a function tool. Add the target's own version, if it has one."
        self.remarks.append(change(notices.ENTRY_SKIPPED, "dropped", message, InEntry()))

    def refuse(self, message: str, at: Path = ()) -> None:
        self.remarks.append(problem(notices.ENTRY_UNREADABLE, message, InEntry(at)))


def read_function(entry: Entry, format: Format, *, may_have_flaws: bool) -> None:
    entry.format = format
    if format.envelope and format.envelope in entry.value:
        entry.body_at = (format.envelope,)
    body = _body(entry)
    if isinstance(body, dict):
        entry.name = encodable(body["name"]) if isinstance(body.get("name"), str) else None
        _find_schema(entry, format, body)
        has_neighbours = entry.body_at and entry.value.keys() - format.tag.keys() != {format.envelope}
        if has_neighbours or not format.fields.issuperset(body):
            _note_left_behind(entry, format)
    if may_have_flaws and not note_flaws(entry):
        return None
    body = _body(entry)
    if not isinstance(body, dict):
        return entry.refuse(f"{format.envelope} must be an object with a name and a schema.", entry.body_at)
    schema = body.get(entry.schema_key) if entry.schema_key else {}
    if format.schema_wrapper and entry.schema_key:
        if not (isinstance(schema, dict) and format.schema_wrapper in schema):
            message = (
                f'{entry.schema_key} must be {{"{format.schema_wrapper}": …}} around the schema. Wrap it.'
            )
            return entry.refuse(message, entry.schema_at[:-1])
        for key in [key for key in schema if key != format.schema_wrapper]:
            message = f"Dropped {quoted(key)}, which stood beside {format.schema_wrapper}. Move it inside."
            place = InEntry((*entry.schema_at[:-1], key))
            entry.remarks.append(Remark(notices.SCHEMA_LEFT_BEHIND, "warning", message, place, "dropped"))
        schema = schema[format.schema_wrapper]
    if fault := _malformed(body):
        return entry.refuse(fault[0], (*entry.body_at, fault[1]))
    if not isinstance(schema, dict):
        advice = "Write it as JSON, not inside a string." if isinstance(schema, str) else "Write a schema."
        message = f"{entry.schema_key} must be an object. {advice}"
        return entry.remarks.append(problem(notices.ENTRY_UNREADABLE, message, InSchema((), ())))
    entry.status = "converted"
    entry.tool = Tool(body, schema)
    return None


def _body(entry: Entry) -> Json:
    return entry.value[entry.body_at[0]] if entry.body_at else entry.value


def _find_schema(entry: Entry, format: Format, body: dict[str, Json]) -> None:
    """Another format's key is taken too: passing over it would lose the parameters."""
    for key in body:
        if key in shapes.SCHEMA_KEYS and body[key] is not None:
            entry.schema_key = key
    wrapper = (format.schema_wrapper,) if format.schema_wrapper else ()
    entry.schema_at = (*entry.body_at, entry.schema_key or format.schema_keys[0], *wrapper)


def _note_left_behind(entry: Entry, format: Format) -> None:
    for fault in left_behind(entry.value, entry.body_at, entry.schema_key, format.schema_keys[0]):
        entry.remarks.append(problem(notices.SCHEMA_LEFT_BEHIND, fault.message, InEntry(fault.at)))


def _malformed(body: dict[str, Json]) -> tuple[str, str] | None:
    if not isinstance(body.get("name"), str) or not body["name"]:
        return "The tool has no name. Give it one, as a string.", "name"
    if not isinstance(body.get("description"), (str, NoneType)):
        return "description must be a string. Write it as one.", "description"
    if not isinstance(body.get("strict"), (bool, NoneType)):
        return "strict must be true or false, without quotes.", "strict"
    if "parameter_definitions" in body:
        return "Cohere v1's parameter_definitions is not read. Paste the tool as Cohere v2 has it.", "name"
    schemas = [key for key in body if key in shapes.SCHEMA_KEYS and body[key] is not None]
    if len(schemas) > 1:
        return f"A tool has {schemas[0]} or {schemas[1]}, never both. Remove one.", schemas[1]
    return None


def note_flaws(entry: Entry) -> bool:
    """Gives each flaw a remark, and says whether the entry can still be read."""
    readable = True
    dropped: dict[Path, Fault] = {}
    unread: dict[Path, Fault] = {}
    causes: set[tuple[str, Place]] = set()
    for flaw in flaws(entry.value):
        if flaw.kind == "syntax":
            raise InputError(flaw.message, *entry.place(flaw.at))
        if flaw.kind == "code" and (
            optional := _optional_field(entry, flaw.at) or _annotation(entry, flaw.at)
        ):
            dropped.setdefault(optional, flaw)
            continue
        if flaw.kind == "code" and (part := _dispensable(entry, flaw.at)):
            unread.setdefault(part, flaw)
            continue
        if flaw.kind == "code":
            # One change that cannot be followed marks every object that it could reach.
            cause = (flaw.message, entry.place(flaw.at))
            if cause in causes:
                continue
            causes.add(cause)
        in_schema = entry.schema_at and flaw.at[: len(entry.schema_at)] == entry.schema_at
        place = InSchema(None, flaw.at[len(entry.schema_at) :]) if in_schema else InEntry(flaw.at)
        entry.remarks.append(problem(_FLAW_RULES[flaw.kind], flaw.message, place))
        readable &= flaw.kind == "duplicate"
    if readable:
        _note_dropped(entry, dropped)
        _note_unread(entry, unread)
    if dropped or unread:
        entry.value = _without(entry.value, [*dropped, *unread, *_requirements(entry.value, unread)])
    return readable


def _optional_field(entry: Entry, path: Path) -> Path:
    """The field that a path lies in, if the tool can do without it: a handler, for example."""
    depth = len(entry.body_at) if path[: len(entry.body_at)] == entry.body_at else 0
    if not entry.format or len(path) <= depth or path[depth] in _CORE:
        return ()
    is_hint = path[depth] == "annotations" and isinstance(_at(entry.value, path), Conditional)
    return path[: depth + 1 + is_hint]


def _at(value: Json, path: Path) -> Json:
    return (follow(value, path) or (None, None))[1]


def _annotation(entry: Entry, path: Path) -> Path:
    """The default, description or example that a path lies in. No call is judged by one."""
    found = follow(entry.value, path)
    if found and isinstance(found[1], str):  # a shell's variable, in a text that is otherwise known
        return ()
    if path == (*entry.body_at, "description"):
        return path
    keyword = _keyword(entry, path)
    return keyword if len(keyword) > len(entry.schema_at) and keyword[-1] in _ANNOTATIONS else ()


def _keyword(entry: Entry, path: Path) -> Path:
    """The way to the keyword of the innermost schema that a path lies in. Empty if it ends at a schema."""
    depth = len(entry.schema_at)
    if path[:depth] != entry.schema_at:
        return ()
    while depth < len(path) and (holds := OPENAPI_HOLDERS.get(str(path[depth]))):
        depth += 2 if holds == "map" or isinstance(path[depth + 1 :] and path[depth + 1], int) else 1
    return path[: depth + 1] if depth < len(path) else ()


def _dispensable(entry: Entry, path: Path) -> Path:
    """What to leave out of a schema, where the rest is still one that the code may send, or a wider one.

    That is a parameter or a requirement that only some runs have, or a limit on a value of a known type.
    In one text an unknown limit stays an error, as its definition can be pasted too.
    """
    keyword, is_conditional = _keyword(entry, path), isinstance(_at(entry.value, path), Conditional)
    if not entry.schema_at or path[: len(entry.schema_at)] != entry.schema_at:
        return ()
    if is_conditional and (not keyword or keyword[-1] == UNKNOWN_KEY):
        parameter = keyword[:-1] or path
        return parameter if parameter[-2:-1] == ("properties",) else ()
    if keyword[-1:] == ("required",) and is_conditional:
        return path
    is_limit = bool(keyword) and keyword[-1] in _LIMITS and bool(_at(entry.value, (*keyword[:-1], "type")))
    return keyword if is_limit and (is_conditional or entry.place(path).file) else ()


def _requirements(value: Json, left_out: Iterable[Path]) -> Iterator[Path]:
    """Where `required` names a parameter that is left out."""
    parameters = {path for path in left_out if path[-2:-1] == ("properties",)}
    for owner in {path[:-2] for path in parameters}:
        required = _at(value, (*owner, "required"))
        for index, name in enumerate(required if isinstance(required, list) else ()):
            if isinstance(name, str) and (*owner, "properties", name) in parameters:
                yield *owner, "required", index


def _note_unread(entry: Entry, parts: dict[Path, Fault]) -> None:
    for path, flaw in parts.items():
        inside = path[len(entry.schema_at) :]
        if inside[-2:-1] == ("properties",):
            what = f"the parameter {quoted(inside[-1])}"
        else:
            what = "a name in required" if "required" in inside[-2:] else f"the {inside[-1]}"
            what += _of_parameter(inside)
        message = f"Left out {what}. {flaw.message}"
        place = InSchema(None, flaw.at[len(entry.schema_at) :])
        entry.remarks.append(Remark(notices.VALUE_UNKNOWN, "warning", message, place, "dropped"))


def _of_parameter(keyword: Path) -> str:
    names = [name for key, name in pairwise(keyword[:-1]) if key == "properties"]
    return f" of {quoted(names[-1])}" if names else ""


def _note_dropped(entry: Entry, fields: dict[Path, Fault]) -> None:
    depth = len(entry.schema_at)
    for path, flaw in fields.items():
        place: Where = InEntry(flaw.at)
        if len(path) <= len(entry.body_at) + 1 and path[-1] not in shapes.FIELDS:  # such as a handler
            message = f"Dropped {quoted(path[-1])}, which no format has a field for."
            entry.remarks.append(change(notices.FIELD_DROPPED, "dropped", message, place))
            continue
        what = quoted(path[-1])
        if path[:depth] == entry.schema_at and len(path) > depth:
            place, what = InSchema(path[depth:-1], path[depth:-1], path[-1:]), f"the {path[-1]}"
            what += _of_parameter(path[depth:])
        message = f"Left out {what}. {flaw.message}"
        entry.remarks.append(Remark(VALUE_LEFT_OUT, "warning", message, place, "dropped"))


def _without(value: Json, paths: list[Path]) -> Json:
    """Only what lies on the way is copied: the rest may be shared with other tools."""
    inner: defaultdict[str | int, list[Path]] = defaultdict(list)
    for path in paths:
        inner[path[0]].append(path[1:])
    copy = value.copy()
    for step, rest in sorted(inner.items(), reverse=True):  # so that a list's other items keep their index
        if () in rest:
            del copy[step]
        else:
            copy[step] = _without(copy[step], rest)
    return copy
