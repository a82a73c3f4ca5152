"""Repair: mend, check afresh, and go on until nothing more can be mended."""

from typing import NamedTuple

from .. import limits
from ..model import InSchema, Path, Remark, Schema
from ..rules.base import SchemaRule, Stage
from ..rules.schema.references import INLINING, drop_unused_definitions
from ..schema.editor import Editor, Unmendable
from ..schema.keywords import DEFINITIONS
from ..schema.node import Node, editable, source_of
from ..schema.outline import Outline
from ..schema.pointer import follow
from .check import Breach, Checker
from .normalize import needs_normalizing, normalize


class Checked(NamedTuple):
    outline: Outline
    breaches: list[Breach]
    # What stands in the way of the faults that have a repair and remain.
    obstacles: list[Remark]
    edited: bool = False
    grown: int = 0


def checked(outline: Outline, checker: Checker) -> Checked:
    return Checked(outline, checker.breaches(outline), [])


def can_mend(breaches: list[Breach]) -> bool:
    return any(rule.mend for rule, *_ in breaches)


def repaired(schema: Schema, checker: Checker, max_growth: int, *, prune: bool = False) -> Checked:
    """With `prune`, definitions that nothing uses are removed rather than mended."""
    editor = Editor(Outline(editable(schema), nouns=checker.nouns), max_growth)
    if needs_normalizing(editor.outline) and can_mend(breaches := checker.breaches(editor.outline)):
        editor.may_lose_definitions = prune or any(rule.id == INLINING for rule in checker.rules)
        try:
            normalize(editor)
        except Unmendable as reason:
            rules = dict.fromkeys(rule for rule, *_ in breaches if rule.mend)
            obstacles = [Remark(rule, "warning", str(reason), InSchema(None, ())) for rule in rules]
            return Checked(editor.outline, breaches, obstacles, grown=editor.grown)
    # The first round has no use for the rules that cannot edit.
    _edit(checker.editing.breaches(editor.outline), editor, prune)
    for _ in range(limits.REPAIR_ROUNDS):
        breaches = checker.breaches(editor.outline)
        if not _edit(breaches, editor, prune):
            break
    else:
        breaches = checker.breaches(editor.outline)
    return Checked(editor.outline, breaches, _obstacles(breaches, editor), editor.edited, editor.grown)


def edited(schema: Schema, checker: Checker) -> Schema:
    """A copy with every fault mended, for rules that only remove and move, and so need no preparation."""
    editor = Editor(Outline(editable(schema)), max_growth=0)
    for _ in range(limits.REPAIR_ROUNDS):
        if not _edit(checker.breaches(editor.outline), editor, prune=False):
            break
    return editor.outline.root


def _edit(breaches: list[Breach], editor: Editor, prune: bool) -> bool:
    """Makes the repairs of the earliest stage that has any to make, and says whether there were any."""
    editor.obstacles.clear()
    if not breaches:
        return False
    if prune and not editor.outline.keywords.isdisjoint(DEFINITIONS):
        drop_unused_definitions(editor, [path + fault.at for _, path, _, fault in breaches])
    by_stage: dict[Stage, list[Breach]] = {}
    for breach in breaches:
        if breach[0].mend:
            by_stage.setdefault(breach[0].stage, []).append(breach)
    for stage in sorted(by_stage):
        if not editor.unsettled:
            _mend(by_stage[stage], stage, editor)
    return editor.settle()


def _mend(breaches: list[Breach], stage: Stage, editor: Editor) -> None:
    last_rule: SchemaRule | None = None
    last_node: Schema | None = None
    for rule, path, node, _ in breaches:
        touched, repeated = node is last_node, node is last_node and rule is last_rule
        last_rule, last_node = rule, node
        if repeated or not (isinstance(node, Node) and rule.mend):
            continue
        if touched and stage != Stage.CLOSING and not _stands(rule, node, path, editor.outline):
            continue
        editor.rule = rule
        try:
            rule.mend(node, path, editor)
        except Unmendable as reason:
            editor.give_up(node, str(reason))


def _stands(rule: SchemaRule, node: Schema, path: Path, outline: Outline) -> bool:
    """Another rule's repair of the same schema may have settled this fault too."""
    return rule.when.fits(node, not path) and any(rule.check(node, path, outline))


def _obstacles(breaches: list[Breach], editor: Editor) -> list[Remark]:
    if not breaches:
        return editor.obstacles
    explained = {obstacle.rule for obstacle in editor.obstacles}
    return editor.obstacles + [
        Remark(rule, "warning", fault.message, InSchema(None, source_of_fault(node, path, fault.at)))
        for rule, path, node, fault in breaches
        if rule.mend and rule not in explained
    ]


def source_of_fault(node: Schema, path: Path, at: Path) -> Path:
    source = source_of(node, path)
    if not at:
        return source
    inner = follow(node, at)
    may_be_renamed = isinstance(node, Node) and node.edits and at[0] != "properties"
    return source_of(inner and inner[1], source if may_be_renamed else source + at)
