"""What a conversion gives back. Text, lines and findings are made only when they are asked for."""

from functools import cached_property
from typing import TYPE_CHECKING

from ..calls.call import Call, Checked
from ..calls.origin import Origin, by_key
from ..collector import collector_paused
from ..engine import Result
from ..engine.origins import left_out, origins
from ..engine.settings import refused_choices
from ..model import Finding, Json
from ..targets import target_named
from .findings import Log, Row, log_of
from .json_text import as_json, can_indent, plain_copy

if TYPE_CHECKING:
    from ..calls.toolset import Toolset
    from ..engine.size import Tokens


class Report:
    """`as_dict()` is the whole of it as JSON values; docs/library.md describes each field."""

    def __init__(self, result: Result) -> None:
        self._result = result
        reading = result.reading
        self.kind = reading.kind
        self.detected = reading.detected
        self.syntax = reading.document.syntax
        self.framework = next((e.root.framework.id for e in reading.entries if e.root.framework), None)
        self.target = result.target.id
        self.model = result.options.model
        self.caveat = result.target.caveat or None
        self.accepted = result.accepted
        self.complete = result.complete
        self.checked = result.target.checked
        self.skipped = sum(outcome.status == "skipped" for outcome in result.outcomes)

    @cached_property
    def value(self) -> Json:
        """The output as plain lists and dicts, which are the caller's own."""
        return plain_copy(self._result.output)

    @cached_property
    def output(self) -> str:
        return as_json(self._result.output, indented=self._indented)

    @property
    def tokens(self) -> int:
        """An estimate of what the output adds to a request's input."""
        return self._tokens.total

    @cached_property
    def tools(self) -> list[Row]:
        result = self._result
        tools: list[Row] = []
        for outcome, tokens in zip(result.outcomes, self._tokens.each, strict=True):
            line, _, file = outcome.entry.place() if result.reading.has_text else (None, None, None)
            tools.append(
                {
                    "name": outcome.name,
                    "original_name": outcome.entry.name,
                    "status": outcome.status,
                    "line": line,
                    "file": file,
                    "refused": outcome.refused,
                    "tokens": tokens,
                }
            )
            if outcome.entry.server is not None:
                tools[-1]["server"] = outcome.entry.server
        if result.target.is_client:
            from ..engine.send import deliveries

            for row, delivery in zip(tools, deliveries(result), strict=True):
                row["seen_as"] = delivery.seen_as
                row["sent"] = delivery.sent and plain_copy(delivery.sent._asdict())
        return tools

    @cached_property
    def findings(self) -> list[Finding]:
        return [Finding(**row) for row in self._rows]

    @cached_property
    def groups(self) -> list[Row]:
        return self._log.groups()

    @collector_paused
    def as_dict(self) -> dict[str, Json]:
        return {
            "kind": self.kind,
            "detected": self.detected,
            "syntax": self.syntax,
            "framework": self.framework,
            "target": self.target,
            "model": self.model,
            "accepted": self.accepted,
            "complete": self.complete,
            "checked": self.checked,
            "caveat": self.caveat,
            "skipped": self.skipped,
            "tokens": self.tokens,
            "output": self.output,
            "tools": [*map(dict.copy, self.tools)],
            "findings": [*map(dict.copy, self._rows)],
            "groups": [*map(dict, self.groups)],
            "restore": self.restore_map(),
        }

    def code(self, language: str) -> str:
        """The output as "json", or as "python" or "typescript" typed with the target's SDK."""
        if language == "json":
            return self.output
        from .source_code import code, response_format_code

        write = code if self.kind == "tools" else response_format_code
        return write(self.output, target_named(self.target).format, language)

    def restore_map(self) -> dict[str, Json]:
        """What `restore` does, as data, for the tools whose calls need it."""
        return {name: origin.plan() for name, origin in by_key(self._origins).items() if origin.needs_a_plan}

    def restore(self, name: str, arguments: Json) -> tuple[str, Json]:
        """Turns the model's call, with arguments as a value or JSON text, into a call of the original tool.

        Raises KeyError for an unknown name, and ValueError for the text of an object that is broken.
        """
        return self._toolset.restore(name, arguments)

    def restore_answer(self, answer: Json, *, mend: bool = True) -> Json:
        """The model's answer, a value or JSON text, in the original schema's terms."""
        return self._for_answers().restore_answer(answer, mend=mend)

    def check_answer(self, answer: Json, *, mend: bool = True) -> Checked:
        """What `restore_answer` gives, with its problems and mends."""
        return self._for_answers().check_answer(answer, mend=mend)

    def calls(self, response: Json, *, mend: bool = True) -> list[Call]:
        """The calls in the target's response, a dict or its SDK's object."""
        return self._toolset.calls(response, mend=mend)

    def tool_choice(
        self, name: str | None = None, mode: str | None = None, *, server: str | None = None
    ) -> dict[str, Json]:
        """The piece of a request that names an original tool, or sets "auto", "none" or "required"."""
        if self.kind != "tools":
            raise ValueError("This report is for a response format, which has no tool to choose.")
        if reason := self._refused_choices.get("one tool" if name is not None else mode or "auto"):
            raise ValueError(reason)
        return self._toolset.choice(name, server, mode, self._listed, target_named(self.target).choices)

    def _for_answers(self) -> "Toolset":
        if self.kind != "response-format" or not self._origins:
            raise ValueError("This report is not for a response format that was converted.")
        return self._toolset

    def _listed(self) -> Json:
        return plain_copy(self.value if isinstance(self.value, list) else [self.value])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"<Report for {self.target}: {'accepted' if self.accepted else 'refused'}>"

    def __getstate__(self) -> dict[str, object]:
        """Rules cannot be pickled, so everything that needs them is worked out first."""
        for name in ("value", "output", "tools", "groups", "_rows", "_toolset", "_refused_choices"):
            getattr(self, name)
        return {name: value for name, value in vars(self).items() if name not in ("_result", "_log")}

    @cached_property
    def _tokens(self) -> "Tokens":
        from ..engine.size import tokens_of

        return tokens_of(self._result)

    @cached_property
    def _indented(self) -> bool:
        return can_indent(self._result)

    @cached_property
    def _log(self) -> Log:
        return log_of(self._result, indented=self._indented)

    @cached_property
    def _rows(self) -> list[Row]:
        return self._log.rows

    @cached_property
    def _origins(self) -> list[Origin]:
        return origins(self._result)

    @cached_property
    def _refused_choices(self) -> dict[str, str]:
        return refused_choices(self._result)

    @cached_property
    def _toolset(self) -> "Toolset":
        from ..calls.toolset import Toolset

        return Toolset(self._result.target.format.id, self._origins, left_out(self._result), self.model)
