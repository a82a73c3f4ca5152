"""The kinds of rule: on a schema, on a tool's own fields, on a hosted entry, and on a whole request."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from ..model import Fault, Json, Nouns, Path, Rule, Schema, Tool
from ..schema.node import Edit, Node
from ..schema.openapi import type_name
from ..schema.outline import Outline

if TYPE_CHECKING:
    from ..schema.editor import Editor

# The kind of a request rule's fault whose path leads into a tool's schema, not to one of its fields.
IN_SCHEMA = "schema"
# The kind of a tool rule's fault whose path starts beside the envelope, not inside it.
BESIDE = "beside"
# All that Gemini says of some faults. As a vague symptom, it makes a rule's finding a guess at the cause.
NO_CAUSE = "Request contains an invalid argument"


class Stage(IntEnum):
    """Repairs run in this order. Each stage waits until the earlier ones have nothing left to do."""

    SPELLING = 1
    ROOT = 2
    SHAPE = 3
    KEYWORDS = 4
    CLOSING = 5


class When(NamedTuple):
    """The schemas that a rule's check is called on. It can say nothing of a value but its class."""

    has: Collection[str] = ()  # any of these keywords
    lacks: Collection[str] = ()  # all of these
    root: bool | None = None  # only at the root, or only below it
    type: str | None = None  # unless it declares only other types
    # Something besides these: a keyword, a (keyword, class of value), or ("type", its plain_type).
    beyond: Collection[object] | None = None

    def fits(self, node: Schema, is_root: bool) -> bool:
        has, lacks, root, wanted, beyond = self
        if root not in (None, is_root) or (has and node.keys().isdisjoint(has)):
            return False
        if lacks and not node.keys().isdisjoint(lacks):
            return False
        if wanted and (declared := plain_type(node)) and type_name(declared.removesuffix("?")) != wanted:
            return False
        return beyond is None or _goes_beyond(node, beyond)


def _goes_beyond(node: Schema, plain: Collection[object]) -> bool:
    for keyword, value in node.items():
        detail = plain_type(node) if keyword == "type" else type(value)
        if keyword not in plain and (keyword, detail) not in plain:
            return True
    return False


def plain_type(node: Schema) -> str | None:
    """The type where it is one name, or with a "?" where it is the usual pair of a name and null."""
    declared = node.get("type")
    if type(declared) is list and len(declared) == 2 and declared[1] == "null":
        return declared[0] + "?" if type(declared[0]) is str else None
    return declared if type(declared) is str and declared.isalpha() else None


AT_ROOT = When(root=True)
Message: TypeAlias = str | Callable[[Nouns], str]
Faults: TypeAlias = Iterable[Fault]
Mend: TypeAlias = Callable[[Node, Path, "Editor"], None]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SchemaRule(Rule):
    when: When
    check: Callable[[Schema, Path, Outline], Faults]
    mend: Mend | None = None
    stage: Stage = Stage.KEYWORDS
    on_output: bool = False  # it reads a tool's output schema, in place of its parameters

    @property
    def has_repair(self) -> bool:
        return self.mend is not None

    def unmended(self) -> Self:
        return replace(self, mend=None)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ToolRule(Rule):
    """A fault's path starts with the field."""

    check: Callable[[Tool], Faults]
    mend: Callable[[Tool, Path], Edit] | None = None  # edits the body that is being written
    bars_strict: bool = False  # Repair leaves a tool with this fault non-strict

    @property
    def has_repair(self) -> bool:
        return self.mend is not None or self.bars_strict

    def unmended(self) -> Self:
        return replace(self, mend=None)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class HostedRule(Rule):
    """On an entry of the target's own format that is no function tool, whether it is kept or skipped."""

    check: Callable[[dict[str, Json]], Faults]


class Request(NamedTuple):
    tools: Sequence[Tool]
    hosted: Sequence[Json]  # the hosted entries that are in the output
    skipped: Sequence[Json]  # those of the target's own format that were pasted, and are not
    entries: Sequence[Json]  # the tools and the hosted entries as they are written, in order
    namespaces: Sequence[dict[str, Json] | None]  # for each tool, the one that it is written in
    hidden: int = 0  # how many of the tools a client keeps from the model


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RequestRule(Rule):
    """A fault's path starts with the index of a tool, or is empty for the request as a whole."""

    check: Callable[[Request], Faults]
    bars_strict: bool = False  # Repair leaves every tool of a request with this fault non-strict

    @property
    def has_repair(self) -> bool:
        return self.bars_strict


def has(*keywords: str) -> When:
    return When(keywords)


def worded(message: Message, outline: Outline) -> str:
    return message if isinstance(message, str) else message(outline.nouns)


def says(message: Message) -> Callable[[Schema, Path, Outline], Faults]:
    """The check of a rule whose `when` already tells the fault."""
    return lambda node, path, outline: (Fault(worded(message, outline)),)


def says_if(test: Callable[[Schema], bool], message: Message) -> Callable[[Schema, Path, Outline], Faults]:
    return lambda node, path, outline: (Fault(worded(message, outline)),) if test(node) else ()


def leave_non_strict(node: Node, path: Path, editor: "Editor") -> None:
    """The repair for what strict mode cannot say: the fault stays, so the tool is sent non-strict."""
