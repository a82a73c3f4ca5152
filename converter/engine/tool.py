"""Converting one tool. The result depends only on the arguments, so it can be cached."""

from collections.abc import Hashable
from typing import NamedTuple

from ..formats.base import OUTPUT_SCHEMA
from ..model import InEntry, Json, Options, Path, Remark, Schema, Tool, change, problem, quoted
from ..read import Entry
from ..rules import notices
from ..rules.base import BESIDE
from ..targets import Target
from .adapt import adapted_body, adapted_schema, beside_envelope, written
from .fit import Terms, fit, fit_output, with_slim
from .rulebook import Rulebook, Rules


class Allotment(NamedTuple):
    """What the rest of the request decides for one tool."""

    name: str
    max_growth: int  # the characters that Repair may add by copying
    namespace: str | None = None
    may_be_strict: bool = True
    prefix: str = ""  # the part of the name that stands for its server


class Converted(NamedTuple):
    tool: Tool
    written: Json
    remarks: list[Remark]
    null_means_left_out: bool
    grown: int
    counts: dict[Hashable, int]  # its tokens, as engine/size.py comes to count them
    sent: dict[Hashable, Schema]  # its schema as a client sends it, once engine/send.py is asked


def convert_tool(entry: Entry, book: Rulebook, options: Options, allotment: Allotment) -> Converted:
    assert entry.tool
    target, pasted = book.target, entry.tool
    body, remarks = adapted_body(entry, pasted, book, options)
    body["name"] = allotment.name
    remarks += renamed(entry, book, allotment)

    wants_strict = target.format.has_strict and bool(options.strict or pasted.strict)
    schema, in_dialect = adapted_schema(entry, pasted, book, wants_strict, options.repair)
    bars = []
    if wants_strict and options.repair and book.strict.bars:
        bars = _bars_to_strict(Tool(body | {"strict": True}, schema), book, entry.body_at)
    strict = wants_strict and allotment.may_be_strict and not bars
    terms = Terms(strict, options.repair, allotment.max_growth, in_dialect)
    fitted = fit(schema, book, terms)
    if options.slim:
        fitted = with_slim(fitted, body | {"strict": fitted.strict}, book)
    remarks += bars + fitted.obstacles
    grown = fitted.grown
    for key in target.format.homes.get(OUTPUT_SCHEMA, ()):
        if key != "response" and isinstance(body.get(key), dict):  # that one is in the OpenAPI dialect
            output = fit_output(
                body[key], book.output, terms._replace(max_growth=terms.max_growth - grown), (key,)
            )
            body[key], grown = output.schema, grown + output.grown
            remarks += output.remarks

    if target.format.has_strict:
        assumed = target.strict_by_default and (wants_strict or entry.format is not target.format)
        if fitted.strict or assumed or pasted.strict is not None:
            body["strict"] = fitted.strict
            remarks += flag_change(pasted.strict, fitted.strict, target.label, (*entry.body_at, "strict"))
    tool = Tool(body, fitted.schema, allotment.namespace, beside_envelope(entry, target.format))
    remarks += check_fields(tool, book.strict if fitted.strict else book.general, options, entry.body_at)
    remarks += fitted.remarks
    sent = tool
    if target.strict_field and "strict" in body:
        sent = tool._replace(body={key: value for key, value in body.items() if key != "strict"})
        remarks.append(_flag_dropped(target, pasted.strict, fitted.strict, (*entry.body_at, "strict")))
    return Converted(
        tool, written(entry, sent, target.format), remarks, fitted.null_means_left_out, grown, {}, {}
    )


def _flag_dropped(target: Target, pasted: bool | None, strict: bool, at: Path) -> Remark:
    advice = f" Set {target.strict_field} in the request, which makes every tool strict." if strict else ""
    if pasted is None:
        return problem(
            notices.STRICT_FLAG, f"{target.label} has no strict field on a tool.{advice}", InEntry()
        )
    message = f"Dropped strict: {target.label} refuses it on a tool.{advice}"
    return change(notices.FIELD_DROPPED, "dropped" if strict else "same", message, InEntry(at))


def renamed(entry: Entry, book: Rulebook, allotment: Allotment) -> list[Remark]:
    assert entry.tool
    old = allotment.prefix + entry.tool.name
    if allotment.name == old:
        return []
    rule = book.general.by_id[str(book.target.naming.behind(allotment.namespace).broken_rule(old))]
    message = f"Renamed from {quoted(old, 200)[1:-1]}."
    return [change(rule, "same", message, InEntry((*entry.body_at, "name")))]


def _bars_to_strict(tool: Tool, book: Rulebook, body_at: Path) -> list[Remark]:
    return [
        problem(notices.STRICT_IMPOSSIBLE, f"Not strict. {fault.message}", InEntry(body_at + fault.at))
        for rule in book.strict.bars
        for fault in rule.check(tool)
    ]


def flag_change(pasted: bool | None, strict: bool, label: str, at: Path) -> list[Remark]:
    if pasted is False and strict:
        return [change(notices.STRICT_FLAG, "tighter", "Changed strict from false to true.", InEntry(at))]
    if pasted and not strict:
        return [change(notices.STRICT_FLAG, "dropped", "Changed strict from true to false.", InEntry(at))]
    if pasted is None and not strict:
        message = f"Wrote strict: false, because {label} is strict unless told otherwise."
        return [change(notices.STRICT_FLAG, "same", message, InEntry(at))]
    return []


def check_fields(tool: Tool, rules: Rules, options: Options, body_at: Path) -> list[Remark]:
    remarks = []
    for rule in rules.on_tools:
        faults, mend = rule.check(tool), options.repair and rule.mend
        for message, at, kind, _ in [*faults] if mend else faults:  # a mend edits what the check reads
            place = InEntry(at if kind == BESIDE else body_at + at)
            if mend:
                edit = mend(tool, at)
                remarks.append(change(rule, edit.effect, edit.message, place))
            else:
                remarks.append(problem(rule, message, place))
    return remarks
