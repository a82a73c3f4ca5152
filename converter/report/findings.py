"""Placing remarks at their lines and pointers, and keeping their number within bounds."""

from .. import limits
from ..engine import Result
from ..model import (
    SEVERITIES,
    InEntry,
    InSchema,
    Json,
    Place,
    Remark,
    Rule,
    Severity,
    Where,
    encodable,
    problem,
)
from ..read import Entry, Reading
from ..rules import notices
from ..schema.pointer import to_pointer

Row = dict[str, Json]
_NOWHERE = (None, None, None)


class _Tally:
    __slots__ = ("characters", "count", "kept", "rule")

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.count = self.kept = self.characters = 0


class Log:
    """`repaired` says that Repair has been tried, so that it is not offered for what remains."""

    def __init__(self, reading: Reading, *, repaired: bool) -> None:
        self.rows: list[Row] = []
        self._tallies: dict[tuple[str, Severity, bool], _Tally] = {}
        self._has_text = reading.has_text
        self._repaired = repaired

    def add(self, remark: Remark, entry: Entry | None = None) -> None:
        rule, severity, message, place, effect = remark
        key = (rule.id, severity, effect is not None)
        tally = self._tallies.get(key) or self._tallies.setdefault(key, _Tally(rule))
        tally.count += 1
        if tally.kept == limits.FINDINGS_PER_RULE or tally.characters > limits.POINTER_CHARACTERS_PER_RULE:
            return
        tally.kept += 1
        pointer = source_pointer = None
        if isinstance(place, InSchema):
            path, source, _, _ = place
            source_pointer = encodable(to_pointer(source))
            pointer = source_pointer if path == source else None if path is None else to_pointer(path)
            tally.characters += len(source_pointer) + len(pointer or "")
        line, column, file = (self._has_text and _in_text(place, entry)) or _NOWHERE
        if effect is None and entry and entry.root.framework and rule.id in entry.root.framework.advice:
            message += " " + entry.root.framework.advice[rule.id]
        self.rows.append(
            {
                "rule": rule.id,
                "severity": severity,
                "effect": effect,
                "tool": entry.number if entry else None,
                "pointer": pointer,
                "source_pointer": source_pointer,
                "line": line,
                "message": message,
                "repairable": effect is None and not self._repaired and rule.has_repair,
                "column": column,
                "file": file,
            }
        )

    def note_caps(self) -> None:
        for tally in list(self._tallies.values()):
            if tally.count > tally.kept:
                message = (
                    f"{tally.rule.id} has {tally.count:,} findings; the first {tally.kept:,} are listed."
                )
                self.add(problem(notices.FINDINGS_CAPPED, message))

    def groups(self) -> list[Row]:
        """The findings by rule with their true counts: errors first, then warnings, changes and advice."""
        groups: list[Row] = [
            {
                "rule": rule_id,
                "severity": severity,
                "changed": changed,
                "count": tally.count,
                "summary": tally.rule.summary,
                "source": tally.rule.source,
                "checked": tally.rule.checked,
            }
            for (rule_id, severity, changed), tally in self._tallies.items()
        ]
        return sorted(
            groups,
            key=lambda g: (SEVERITIES.index(g["severity"]), g["severity"] == "note" and not g["changed"]),
        )


def _in_text(place: Where, entry: Entry | None) -> Place | None:
    if entry and isinstance(place, InSchema):
        return entry.place(entry.schema_at + place.source + place.inside)
    if entry and isinstance(place, InEntry):
        return entry.place(place.at)
    return place if isinstance(place, Place) else None


def log_of(result: Result, *, indented: bool) -> Log:
    from ..engine.savings import on_slim

    log = Log(result.reading, repaired=result.options.repair)
    for remark in (*result.remarks, *on_slim(result)):
        log.add(remark)
    for outcome in result.outcomes:
        for remark in outcome.remarks:
            log.add(remark, outcome.entry)
    if not indented:
        log.add(problem(notices.OUTPUT_COMPACT, "The output is not indented: that would multiply its size."))
    log.note_caps()
    return log
