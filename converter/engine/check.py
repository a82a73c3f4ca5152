"""Running a set of schema rules over a schema, in one walk."""

from collections.abc import Hashable, Iterable
from functools import cached_property

from ..model import TOOL_NOUNS, Fault, Nouns, Path, Rule, Schema
from ..rules.base import SchemaRule, leave_non_strict, plain_type
from ..schema.outline import Outline

# A fault, with the rule that found it and the schema that the rule was checking.
Breach = tuple[SchemaRule, Path, Schema, Fault]

_ANY = ""  # stands for the keyword of the rules that ask for none
_MOST_SHAPES = 2_000
_LONGEST_SHAPE = 500


class Checker:
    """Real tools repeat a few shapes of schema, so the rules that apply are looked up once for each."""

    def __init__(self, rules: Iterable[Rule], nouns: Nouns = TOOL_NOUNS) -> None:
        self.nouns = nouns
        self.rules = [rule for rule in rules if isinstance(rule, SchemaRule)]
        self._by_keyword: dict[str, list[int]] = {}
        for position, rule in enumerate(self.rules):
            for keyword in rule.when.has or [_ANY]:
                self._by_keyword.setdefault(keyword, []).append(position)
        self._by_shape: dict[Hashable, list[SchemaRule]] = {}

    @cached_property
    def editing(self) -> "Checker":
        """Only the rules whose repairs edit a schema."""
        return Checker((rule for rule in self.rules if rule.mend not in (None, leave_non_strict)), self.nouns)

    def breaches(self, outline: Outline) -> list[Breach]:
        found = []
        by_shape = self._by_shape
        for path, node in outline.nodes:
            declared = node.get("type")
            # All that a rule's `when` can see. Half of all real schemas are a type with a description.
            shape: Hashable = declared if type(declared) is str else (plain_type(node),)
            if not (len(node) == 2 and path and declared and type(node.get("description")) is str):
                shape = (shape, not path, *node, *map(type, node.values()))
            rules = by_shape.get(shape)
            if rules is None:
                rules = self._applying(node, not path)
                if len(by_shape) < _MOST_SHAPES and len(repr(shape)) < _LONGEST_SHAPE:
                    by_shape[shape] = rules
            for rule in rules:
                for fault in rule.check(node, path, outline):
                    found.append((rule, path, node, fault))
        return found

    def _applying(self, node: Schema, is_root: bool) -> list[SchemaRule]:
        positions = {position for key in (_ANY, *node) for position in self._by_keyword.get(key, ())}
        return [self.rules[at] for at in sorted(positions) if self.rules[at].when.fits(node, is_root)]
