"""The public API, which the page and the command use too."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, TypedDict, Unpack

from . import limits
from .calls.call import Call
from .collector import collector_paused
from .engine import Memory, Result, run, steps, together
from .model import Finding, InputError, Json, Options, counted
from .read import NoTools, Reading, Servers, read
from .read.syntaxes import SYNTAXES
from .read.values import Copies
from .report.grid import Standing, cells_of, standing_of
from .report.headline import Verdict, detected_in, verdict_of
from .report.languages import LANGUAGES
from .report.listing import Group, Row, Spot, groups_of, names_seen, new_name, row_of
from .report.report import Report
from .source.project import Project
from .syntax.indenting import indented
from .targets import GROUPS, TARGETS, Target, all_rules, target_named

if TYPE_CHECKING:
    from .compare.comparison import Comparison

# Loaded later, the subpackage would take the place of the function converter.compare.
import_module(".compare", __package__)

__all__ = [
    "GROUPS",
    "LANGUAGES",
    "SYNTAXES",
    "TARGETS",
    "Call",
    "Converter",
    "Finding",
    "Group",
    "InputError",
    "Json",
    "NoTools",
    "Options",
    "Project",
    "Reading",
    "Report",
    "Result",
    "Row",
    "Servers",
    "Spot",
    "Standing",
    "Target",
    "Verdict",
    "all_rules",
    "cells_of",
    "compare",
    "comparison_of",
    "convert",
    "counted",
    "detected_in",
    "explain",
    "explanation",
    "groups_of",
    "indented",
    "limits",
    "names_seen",
    "new_name",
    "options_of",
    "read",
    "row_of",
    "run",
    "standing_of",
    "steps",
    "together",
    "verdict_of",
]


class Switches(TypedDict, total=False):
    """The options as they are passed. docs/library.md says what each does."""

    fix_names: bool
    strict: bool
    repair: bool
    keep_output_schema: bool
    omit_refused: bool
    keep_hosted: bool
    response_format: bool
    server_name: str | None
    ignore: Iterable[str]
    model: str | None
    slim: bool
    only: Iterable[str]
    exclude: Iterable[str]
    max_tokens: int | None


@collector_paused
def convert(text: object, target: str, *, entry: str | None = None, **options: Unpack[Switches]) -> Report:
    """Converts the tools and checks them for `target`. Raises InputError if there are none.

    `text` is text in any syntax, a Project, or values: a list, a dict, or the objects of an SDK.
    """
    chosen, switches = target_named(target), options_of(**options)
    return Report(run(read(text, entry), chosen, switches))


class Converter:
    """Converts for one target, and remembers the tools that it has seen. Threads may share it."""

    def __init__(self, target: str, **options: Unpack[Switches]) -> None:
        self._target = target_named(target)
        self._options = options_of(**options)
        self._copies = Copies()
        self._memory = Memory(self._copies.fingerprint)

    def convert(self, text: object, *, entry: str | None = None) -> Report:
        """Exactly what `convert` gives with the same options."""
        return Report(self.run(read(text, entry, self._copies)))

    def run(self, reading: Reading) -> Result:
        return run(reading, self._target, self._options, self._memory)


def explain(
    text: object, api_error: str, *, entry: str | None = None, **options: Unpack[Switches]
) -> list[Finding]:
    """Finds what `api_error` points to in `text`. Pass the options that the tools were converted with."""
    return explanation(read(text, entry), api_error, options_of(**options))


def explanation(reading: Reading, api_error: str, options: Options) -> list[Finding]:
    from . import diagnose

    return diagnose.explanation(reading, api_error, options)


def compare(
    old: object,
    new: object,
    to: str | Iterable[str] = (),
    *,
    entry: str | None = None,
    **options: Unpack[Switches],
) -> "Comparison":
    """What `new` breaks for the callers of `old`. Each is anything that `convert` takes."""
    targets = [target_named(name) for name in ([to] if isinstance(to, str) else to or ())]
    return comparison_of(read(old, entry), read(new, entry), targets, options_of(**options))


def comparison_of(old: Reading, new: Reading, targets: Sequence[Target], options: Options) -> "Comparison":
    from .compare.comparison import Comparison

    return Comparison(old, new, targets, options)


def options_of(**given: Unpack[Switches]) -> Options:
    named: dict[str, Json] = {**given}
    for option, collection in (("ignore", frozenset), ("only", tuple), ("exclude", tuple)):
        names = named.get(option) or ()
        named[option] = collection([names] if isinstance(names, str) else names)
    return Options(**named)
