"""Editable copies of schemas, which remember where they came from and what was done to them."""

from typing import Any, NamedTuple

from ..model import Effect, Json, Path, Schema
from .keywords import HOLDERS, Holders


class Edit(NamedTuple):
    rule: str
    effect: Effect
    message: str
    kind: str = ""  # for code that must tell edits apart, which never reads a message


class Node(dict[str, Any]):
    """One schema object. Edits travel with it, so their pointers hold wherever it ends up."""

    __slots__ = ("edits", "source", "trail")
    source: Path
    edits: tuple[Edit, ...]
    trail: tuple[str, ...]  # the $refs that were inlined on the way here

    def derive(self, keywords: Schema) -> "Node":
        """A new schema that stands for the same place in the pasted text."""
        node = new_node(keywords, self.source)
        node.trail = self.trail
        return node

    def become(self, keywords: Schema) -> None:
        self.clear()
        self.update(keywords)

    def rename(self, old: str, new: str) -> None:
        self.become({new if keyword == old else keyword: value for keyword, value in self.items()})


def new_node(keywords: Schema, source: Path) -> Node:
    node = Node(keywords)
    if isinstance(keywords, Node):
        node.source, node.edits, node.trail = keywords.source, keywords.edits, keywords.trail
    else:
        node.source = source
        node.edits = node.trail = ()
    return node


def editable(schema: Schema, path: Path = (), holders: Holders = HOLDERS) -> Node:
    """A deep copy of the schemas. Plain values, such as an enum, are shared: replace them whole."""
    node = new_node(schema, path)
    for keyword in schema:
        if keyword in holders:
            node[keyword] = _editable_members(schema[keyword], keyword, node.source, holders)
    return node


def _editable_members(value: Json, keyword: str, path: Path, holders: Holders) -> Json:
    if isinstance(value, dict) and holders[keyword] == "one":
        return editable(value, (*path, keyword), holders)
    if not (isinstance(value, list) or (isinstance(value, dict) and holders[keyword] == "map")):
        return value
    copy: Json = value.copy()
    for step, child in enumerate(value) if isinstance(value, list) else value.items():
        if isinstance(child, dict):
            copy[step] = editable(child, (*path, keyword, step), holders)
    return copy


def source_of(node: Json, path: Path) -> Path:
    return node.source if isinstance(node, Node) else path
