"""What a format is: how its tools are laid out, its rules, and how its errors name a place."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..model import Json, Schema
from ..rules.base import Rule
from ..rules.names import Naming
from ..schema.keywords import HOLDERS, OPENAPI_HOLDERS, Holders

if TYPE_CHECKING:
    from .clues import Clue, Message

OUTPUT_SCHEMA = "output_schema"


class Sdk(NamedTuple):
    """The vendor's own type for one entry of `tools`."""

    python_import: str
    python_type: str
    typescript_import: str
    typescript_type: str
    python_model: bool = False  # a pydantic model, rather than a TypedDict
    stubs_only: bool = False  # the Python type exists only for type checkers
    required: tuple[str, ...] = ()  # what the type demands although the API does not


@dataclass(frozen=True, kw_only=True, eq=False)
class Format:
    id: str
    label: str
    hint: str
    recognises: Callable[[dict[str, Json]], bool]
    # Each tuple lists a key's spellings. The first is the one that is written.
    schema_keys: tuple[str, ...]
    group_keys: tuple[str, ...] = ()
    # The optional fields, under the names that formats share for them.
    homes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    tag: Mapping[str, str] = field(default_factory=dict)
    envelope: str | None = None
    schema_wrapper: str | None = None
    hosted_types: str = "(?!)"
    hosted_keys: frozenset[str] = frozenset()

    openapi: bool = False
    # A format whose declarations may stand beside this one's in a request.
    companion: str | None = None
    empty_schema: Schema = field(default_factory=lambda: {"type": "object", "properties": {}})
    needs_root_properties: bool = False
    omits_empty_description: bool = False
    strict_by_default: bool = False

    naming: Naming
    rules: Sequence[Rule]
    # These apply to strict tools, and replace a general rule of the same id.
    strict_rules: Sequence[Rule] = ()
    clues: Callable[["Message"], Iterable["Clue"]]
    sdk: Sdk
    example: Json

    @property
    def holders(self) -> Holders:
        return OPENAPI_HOLDERS if self.openapi else HOLDERS

    @cached_property
    def general_rules(self) -> list[Rule]:
        return [*self.naming.rules(), *self.rules]

    @cached_property
    def rules_when_strict(self) -> list[Rule]:
        return list({rule.id: rule for rule in (*self.general_rules, *self.strict_rules)}.values())

    @cached_property
    def shared_names(self) -> dict[str, str]:
        return {spelling: shared for shared, spellings in self.homes.items() for spelling in spellings}

    @cached_property
    def fields(self) -> frozenset[str]:
        tag = () if self.envelope else self.tag
        strict = ("strict",) if self.strict_rules else ()
        return frozenset(("name", "description", *self.schema_keys, *self.shared_names, *tag, *strict))

    def hosts(self, kind: str) -> bool:
        return kind in self.hosted_keys or bool(re.fullmatch(self.hosted_types, kind))

    def entry(self, body: dict[str, Json]) -> dict[str, Json]:
        return {**self.tag, self.envelope: body} if self.envelope else {**self.tag, **body}

    def output(self, entries: list[Json], *, lone: bool) -> Json:
        if self.group_keys:
            return {self.group_keys[0]: entries}
        return entries[0] if lone and entries else entries


def github(issue: str) -> str:
    repository, number = issue.split("#")
    return f"https://github.com/{repository}/issues/{number}"
