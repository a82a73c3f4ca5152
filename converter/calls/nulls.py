"""Where strict mode's null stands for "left out", and where that could not be told from a real null."""

from collections.abc import Iterable
from itertools import combinations, product

from ..model import Json, Schema
from ..rules.schema.objects import LEFT_OUT
from ..schema.node import Node
from ..schema.outline import Outline
from ..schema.values import may_overlap
from ..schema.walk import list_at, properties_of

_NESTING = frozenset({"properties", "items", "anyOf", "$ref"})
_MOST_COMPARISONS = 20_000


def left_out(node: Json) -> bool:
    return isinstance(node, Node) and LEFT_OUT in node.edits


def nests(node: Json) -> bool:
    return isinstance(node, dict) and not _NESTING.isdisjoint(node)


def stand_for_left_out(outline: Outline) -> bool:
    return any(left_out(node) for _, node in outline.nodes)


def ambiguous(outline: Outline) -> Node | None:
    """A parameter whose null means "left out" in one branch of a union, and null in a lookalike."""
    if "anyOf" not in outline.keywords or not any(
        not left_out(child) and outline.takes_null(child)
        for _, node in outline.nodes
        for child in properties_of(node).values()
    ):
        return None
    seen: set[tuple[int, int]] = set()
    for union in [node for _, node in outline.nodes if "anyOf" in node]:
        by_keys: dict[frozenset[str], list[Schema]] = {}
        for branch in _alternatives(union, outline):
            if nests(branch):
                by_keys.setdefault(frozenset(properties_of(branch)), []).append(branch)
        pending: list[Iterable[tuple[Schema, Schema]]] = [
            combinations(alike, 2) for alike in by_keys.values()
        ]
        while pending:
            for first, second in pending.pop():
                if first is second or (id(first), id(second)) in seen:
                    continue
                seen.add((id(first), id(second)))
                if len(seen) > _MOST_COMPARISONS and isinstance(union, Node):
                    return union
                for ours, theirs in _facing_members(first, second, outline):
                    if (
                        left_out(ours) != left_out(theirs)
                        and outline.takes_null(ours)
                        and outline.takes_null(theirs)
                    ):
                        return ours if left_out(ours) else theirs  # type: ignore[no-any-return]
                    pending.append(product(_alternatives(ours, outline), _alternatives(theirs, outline)))
    return None


def _alternatives(node: Json, outline: Outline) -> list[Schema]:
    found: dict[int, Schema] = {}
    pending = [node]
    while pending:
        node = outline.behind_refs(pending.pop())
        if isinstance(node, dict) and id(node) not in found:
            found[id(node)] = node
            pending += list_at(node, "anyOf")
    return [node for node in found.values() if "anyOf" not in node]


def _facing_members(first: Schema, second: Schema, outline: Outline) -> list[tuple[Json, Json]]:
    """The members that would share a value, if one value could fit both schemas."""
    ours, theirs = properties_of(first), properties_of(second)
    pairs = [(first["items"], second["items"])] if "items" in first and "items" in second else []
    if ours.keys() == theirs.keys() and all(
        any(
            may_overlap(*pair)
            for pair in product(*(_alternatives(side[key], outline) for side in (ours, theirs)))
        )
        for key in ours
    ):
        pairs += [(ours[key], theirs[key]) for key in ours]
    return pairs
