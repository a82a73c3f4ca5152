"""Which tool names a target takes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ...model import Fault, Json, Tool, listed, quoted
from ..base import Request, RequestRule, ToolRule

CHARACTERS = "name-characters"
START = "name-start"
LENGTH = "name-length"
FIXABLE = (CHARACTERS, START, LENGTH)
_ADVICE = "Rename it, or turn on Fix names."
_MISMATCH = "match pattern|does not match|regular expression pattern|violates"


@dataclass(frozen=True, eq=False, repr=False)
class Naming:
    punctuation: str
    longest: int
    source: str
    starts_with_letter: bool = False
    doubt: str = ""  # why a breach is only a warning
    symptom: str = ""  # its own words for a bad name
    lead: str = "_"  # what Fix names puts before a name that starts badly

    def behind(self, server: str | None) -> "Naming":
        """What is left for a tool's own name once a client has put the server's before it."""
        return self

    def seen_as(self, server: str | None, name: str) -> str | None:
        return name

    def all_seen_as(self, tools: list[Tool | None]) -> list[str | None]:
        return [tool.name if tool else None for tool in tools]

    @cached_property
    def forbidden(self) -> re.Pattern[str]:
        return re.compile(f"[^A-Za-z0-9{re.escape(self.punctuation)}]")

    def starts_badly(self, name: str) -> bool:
        return self.starts_with_letter and name[0] != self.lead and name[0] in "0123456789" + self.punctuation

    def broken_rule(self, name: str) -> str | None:
        if self.forbidden.search(name):
            return CHARACTERS
        return START if self.starts_badly(name) else LENGTH if len(name) > self.longest else None

    @cached_property
    def rules(self) -> list[ToolRule]:
        rules = [
            ToolRule(
                id=CHARACTERS,
                summary="A name has characters that the target does not allow",
                check=self._characters,
                symptom="Invalid function name",
                vague_symptom=_MISMATCH,
            ),
            ToolRule(
                id=LENGTH,
                summary="A name is too long",
                check=self._length,
                symptom="Invalid function name",
                vague_symptom=f"{_MISMATCH}|string too long|length less than|at most",
            ),
        ]
        if self.starts_with_letter:
            summary = "A name does not start with a letter or an underscore"
            rules.append(
                ToolRule(id=START, summary=summary, check=self._start, symptom="Invalid function name")
            )
        if self.symptom:
            rules = [replace(rule, symptom=f"{self.symptom}|{rule.symptom}") for rule in rules]
        return [r.doubted(self.source, self.doubt) if self.doubt else r.cited(self.source) for r in rules]

    def _characters(self, tool: Tool) -> Iterator[Fault]:
        if found := self.forbidden.findall(tool.name):
            allowed = f"Only letters, digits and {' '.join(self.punctuation)} are allowed."
            yield Fault(f"The name has {listed([*dict.fromkeys(found)])}. {allowed} {_ADVICE}", ("name",))

    def _start(self, tool: Tool) -> Iterator[Fault]:
        if self.starts_badly(tool.name):
            first = "a letter or an underscore" if self.lead == "_" else "a letter"
            yield Fault(f"The name must start with {first}. {_ADVICE}", ("name",))

    def _length(self, tool: Tool) -> Iterator[Fault]:
        if len(tool.name) > self.longest:
            message = f"The name has {len(tool.name)} characters; the limit is {self.longest}. {_ADVICE}"
            yield Fault(message, ("name",))


class OneDot(Naming):
    """A name may have one dot, before which stands its namespace."""

    @cached_property
    def forbidden(self) -> re.Pattern[str]:
        return re.compile(rf"[^A-Za-z0-9{re.escape(self.punctuation)}]|\.(?=[^.]*+\.)")

    def _characters(self, tool: Tool) -> Iterator[Fault]:
        if tool.name.count(".") > 1:
            yield Fault(f"The name may have one dot at most. {_ADVICE}", ("name",))
        else:
            yield from super()._characters(tool)


def hosted_names(entries: Iterable[Json]) -> list[str]:
    names = (entry.get("name") for entry in entries if isinstance(entry, dict))
    return [name for name in names if name and isinstance(name, str)]


def _duplicates(request: Request) -> Iterator[Fault]:
    hosted = hosted_names([*request.hosted, *request.skipped])
    taken: dict[tuple[str | None, str], int | None] = {(None, name): None for name in hosted}
    for index, tool in enumerate(request.tools):
        if (first := taken.setdefault((tool.namespace, tool.name), index)) != index:
            other = (
                "A hosted tool" if first is None else f"An earlier tool (number {first + 1} in the output)"
            )
            message = f"{other} is also named {quoted(tool.name)}. Rename or remove one of them."
            yield Fault(message, (index, "name"))


DUPLICATE = RequestRule(
    id="name-duplicate",
    summary="Two tools have the same name",
    check=_duplicates,
    symptom="(tool|function) names must be unique|Duplicate (function|tool)",
    vague_symptom="already defined",
)


def once_too_long(old_limit: int, limit: int) -> ToolRule:
    def check(tool: Tool) -> Iterator[Fault]:
        if old_limit < len(tool.name) <= limit:
            yield Fault(
                f"The name has {len(tool.name)} characters. Keep it to {old_limit} to be safe.", ("name",)
            )

    summary = "A name is longer than an earlier limit"
    return ToolRule(id="name-length-doubtful", summary=summary, check=check, symptom="Invalid function name")


def reserved(*names: str) -> ToolRule:
    def check(tool: Tool) -> Iterator[Fault]:
        if tool.name in names and tool.namespace is None:
            yield Fault(f"The name {quoted(tool.name)} is reserved. Rename the tool.", ("name",))

    summary = "A name is one that the model keeps for itself"
    return ToolRule(
        id="name-reserved",
        summary=summary,
        check=check,
        vague_symptom="is reserved",
        symptom="function name .{0,70} is reserved",
    )
