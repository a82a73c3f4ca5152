"""The engine's result, and the outcome of each entry."""

from copy import copy
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from ..model import Json, Options, Remark, Rule, Status
from ..read import Entry, Reading
from ..targets import Target
from .kinds import KINDS, Kind
from .tool import Converted

_severity = attrgetter("severity")


class Outcome:
    """What became of one pasted entry."""

    __slots__ = ("converted", "entry", "is_hidden", "remarks", "server_fails", "status")

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.status: Status = entry.status
        self.remarks = list(entry.remarks)
        self.converted: Converted | None = None
        self.server_fails = False  # a client lists none of the server's tools, whichever is at fault
        self.is_hidden = False  # a client keeps it from the model, as the tool itself asks

    def without(self, kind: type[Rule]) -> "Outcome":
        """A copy that has no remark of such a rule."""
        other = copy(self)
        other.remarks = [remark for remark in self.remarks if not isinstance(remark.rule, kind)]
        return other

    @property
    def is_sent(self) -> bool:
        return self.status in ("converted", "kept")

    @property
    def name(self) -> str | None:
        """As it stands in the output."""
        return self.converted.tool.name if self.converted else self.entry.name

    @property
    def written(self) -> Json:
        return self.converted.written if self.converted else self.entry.value

    @property
    def refused(self) -> bool:
        return self.is_hidden or self.fails

    @property
    def fails(self) -> bool:
        return self.server_fails or "error" in map(_severity, self.remarks)


class Result(NamedTuple):
    reading: Reading
    target: Target
    options: Options
    outcomes: list[Outcome]
    remarks: list[Remark]  # on the request as a whole

    @property
    def kind(self) -> Kind:
        return KINDS[self.reading.kind]

    @property
    def accepted(self) -> bool:
        return not ("error" in map(_severity, self.remarks) or any(o.fails for o in self.outcomes))

    @property
    def complete(self) -> bool:
        """Every tool and every parameter was read, or the rule that says otherwise is ignored."""
        remarks = chain(self.remarks, *[outcome.remarks for outcome in self.outcomes])
        return not any(r.rule.unread for r in remarks if r.severity != "note")

    @property
    def output(self) -> Json:
        """It shares its parts with the reading and with a Converter's memory: copy it to hand it out."""
        entries = [(outcome.entry, outcome.written) for outcome in self.outcomes if outcome.is_sent]
        return self.kind.output(entries, self.target, self.reading)


def sent(outcomes: list[Outcome]) -> list[tuple[Outcome, Converted]]:
    """The function tools that are in the output."""
    return [(o, o.converted) for o in outcomes if o.converted and o.status == "converted"]
