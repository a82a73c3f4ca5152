"""What a rule is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from ..model import Path, Schema, Severity, Tool
from ..schema.node import Edit, Node
from ..schema.outline import Outline

if TYPE_CHECKING:
    from .workbench import Workbench

CHECKED = "2026-12-25"


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule:
    id: str
    summary: str
    severity: Severity = "error"
    source: str | None = None
    checked: str = CHECKED
    # Follows each message, where the evidence needs a word.
    caveat: str = ""
    # How the APIs word this fault, as a regular expression in which spaces do not count.
    symptom: str = ""

    def cited(self, source: str) -> Self:
        return replace(self, source=source)

    def doubted(self, source: str, caveat: str) -> Self:
        """The same rule where a refusal is possible but not certain."""
        return replace(self, source=source, severity="warning", caveat=caveat)


class Stage(IntEnum):
    """Repairs run in this order. Each stage waits until the earlier ones have nothing left to do."""

    SPELLING = 1
    ROOT = 2
    SHAPE = 3
    KEYWORDS = 4
    CLOSING = 5


class Fault(NamedTuple):
    message: str
    at: Path = ()  # from the schema that was checked to the one at fault


Faults: TypeAlias = Iterable[Fault]
When: TypeAlias = Callable[[Schema, bool], bool]
Mend: TypeAlias = Callable[[Node, Path, "Workbench"], None]


@dataclass(frozen=True, kw_only=True, eq=False)
class SchemaRule(Rule):
    """`when(node, is_root)` says whether `check` is worth calling.

    Its answer is reused for every node with the same keywords, the same classes of value and the
    same `type`, so it may look at nothing else.
    """

    when: When
    check: Callable[[Schema, Path, Outline], Faults]
    mend: Mend | None = None
    stage: Stage = Stage.KEYWORDS

    def unmended(self) -> Self:
        return replace(self, mend=None)


class FieldFault(NamedTuple):
    message: str
    field: str


@dataclass(frozen=True, kw_only=True, eq=False)
class ToolRule(Rule):
    check: Callable[[Tool], Iterable[FieldFault]]
    mend: Callable[[Tool, str], Edit] | None = None  # edits the body that is being written

    def unmended(self) -> Self:
        return replace(self, mend=None)


class Request(NamedTuple):
    tools: list[Tool]
    # The hosted entries that were pasted in the target's format: the user will send them too.
    hosted_count: int
    hosted_names: list[str]


class RequestFault(NamedTuple):
    message: str
    tool: int | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class RequestRule(Rule):
    check: Callable[[Request], Iterable[RequestFault]]


def has(*keywords: str) -> When:
    return lambda node, is_root: not node.keys().isdisjoint(keywords)


def at_root(node: Schema, is_root: bool) -> bool:
    return is_root


def says(message: str) -> Callable[[Schema, Path, Outline], Faults]:
    """The check of a rule whose `when` already tells the fault."""
    faults = (Fault(message),)
    return lambda node, path, outline: faults


def leave_non_strict(node: Node, path: Path, bench: "Workbench") -> None:
    """The repair for what strict mode cannot say: the fault stays, so the tool is sent non-strict."""
