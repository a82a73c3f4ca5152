"""The registry. The page's targets and examples, the command's choices and docs/rules.md come from it."""

from ..rules import notices
from ..rules.base import Rule
from . import anthropic, bedrock, gemini, gemini_openapi, mcp, openai_chat, openai_responses
from .base import Format

__all__ = ["FORMATS", "Format", "all_rules", "format_named", "rule_named"]

FORMATS: dict[str, Format] = {
    module.FORMAT.id: module.FORMAT
    for module in (
        anthropic,
        openai_chat,
        openai_responses,
        gemini,
        gemini_openapi,
        bedrock,
        mcp,
    )
}


def format_named(format_id: str) -> Format:
    if format_id not in FORMATS:
        raise ValueError(f"Unknown target {format_id!r}. The targets are {', '.join(FORMATS)}.")
    return FORMATS[format_id]


def all_rules() -> list[Rule]:
    vendors = [rule for f in FORMATS.values() for rule in (*f.general_rules, *f.strict_rules)]
    return [*notices.ALL, *vendors]


def rule_named(rule_id: str, severity: str, target: Format) -> Rule:
    """The target's version of a rule, whose source fits the finding's severity if one does."""
    own = [rule for rule in (*target.strict_rules, *target.general_rules) if rule.id == rule_id]
    fitting = [rule for rule in own if rule.severity == severity]
    return (fitting or own or [rule for rule in all_rules() if rule.id == rule_id])[0]
