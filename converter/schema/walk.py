"""Visiting the schemas inside a schema."""

from collections.abc import Container, Iterator

from ..model import Json, Path, Schema
from .keywords import HOLDERS, OPENAPI_HOLDERS, Holders

_is_leaf = frozenset(OPENAPI_HOLDERS).isdisjoint


def members(node: Schema, keyword: str, holders: Holders = HOLDERS) -> list[tuple[Path, Json]]:
    """Whatever stands in a schema's place under one keyword, valid or not."""
    value = node[keyword]
    if holders[keyword] == "map":
        return [((keyword, name), child) for name, child in value.items()] if isinstance(value, dict) else []
    if isinstance(value, list):
        return [((keyword, index), child) for index, child in enumerate(value)]
    return [((keyword,), value)] if holders[keyword] == "one" else []


def children(node: Schema, keywords: Container[str] = HOLDERS) -> Iterator[tuple[Path, Schema]]:
    for keyword in node:
        if keyword in keywords:
            yield from (member for member in members(node, keyword) if isinstance(member[1], dict))


def walk(root: Schema, holders: Holders = HOLDERS) -> list[tuple[Path, Schema]]:
    """Every schema object with its path, parents first."""
    found: list[tuple[Path, Schema]] = [((), root)]
    _visit(root, (), holders, found)
    return found


def _visit(parent: Schema, base: Path, holders: Holders, found: list[tuple[Path, Schema]]) -> None:
    for keyword in parent:
        if keyword not in holders:
            continue
        if keyword == "properties" and isinstance(parent[keyword], dict):  # most nodes, and most are leaves
            for name, child in parent[keyword].items():
                if isinstance(child, dict):
                    found.append((path := base + (keyword, name), child))  # noqa: RUF005
                    if not _is_leaf(child):
                        _visit(child, path, holders, found)
        elif parent[keyword] is not False:
            for steps, child in members(parent, keyword, holders):
                if isinstance(child, dict):
                    found.append((base + steps, child))
                    _visit(child, base + steps, holders, found)


def keywords_along(path: Path) -> list[str]:
    """The steps of a path that are keywords, without the names and positions between them."""
    keywords: list[str] = []
    is_name = False
    for step in path:
        if isinstance(step, str) and not is_name:
            keywords.append(step)
        is_name = not is_name and OPENAPI_HOLDERS.get(str(step)) == "map"
    return keywords


def properties_of(node: Schema) -> dict[str, Json]:
    properties = node.get("properties")
    return properties if isinstance(properties, dict) else {}


def required_of(node: Schema) -> list[str]:
    required = node.get("required")
    return [name for name in required if isinstance(name, str)] if isinstance(required, list) else []


def list_at(node: Schema, keyword: str) -> list[Json]:
    value = node.get(keyword)
    return value if isinstance(value, list) else []
