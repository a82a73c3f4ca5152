"""One schema as a whole: its nodes, and the graph that its $refs make. No $ref is ever fetched."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import TypeAlias
from urllib.parse import unquote

from .. import limits
from ..model import Json, Path, Schema
from .keywords import COMBINATORS, DEFINITIONS, HOLDERS, Holders
from .pointer import follow, steps_of
from .values import possible_types, values_of
from .walk import children, list_at, walk

Located: TypeAlias = tuple[Path, Schema]
Descend: TypeAlias = Callable[[Schema], Iterable[Located]]

_APPLIED = frozenset(HOLDERS).difference(DEFINITIONS)


def applied_children(node: Schema) -> Iterator[Located]:
    return children(node, _APPLIED)


def _with_refs(nodes: list[Located]) -> list[Located]:
    return [found for found in nodes if "$ref" in found[1] and isinstance(found[1]["$ref"], str)]


class Outline:
    def __init__(self, root: Schema, holders: Holders = HOLDERS) -> None:
        self.root = root
        self.nodes = walk(root, holders)
        self.refs = _with_refs(self.nodes)
        self.verdicts: dict[str, bool] = {}  # what jsonschema has said of this schema's values
        self._takes_null: dict[int, bool | None] = {}
        if self.refs:
            self._add_outlying_targets()

    def _add_outlying_targets(self) -> None:
        """A $ref may lead under a key that is no keyword, such as OpenAPI's components."""
        known = {path for path, _ in self.nodes}
        for _, node in self.refs:
            target = self.resolve(node["$ref"])
            if target and target[0] not in known and isinstance(target[1], dict):
                added = [(target[0] + path, inner) for path, inner in walk(target[1])]
                added = [found for found in added if found[0] not in known]
                known.update(path for path, _ in added)
                self.nodes += added
                self.refs += _with_refs(added)

    @cached_property
    def _named(self) -> dict[str, Located]:
        return {
            prefix + node[keyword]: (path, node)
            for path, node in self.nodes
            for keyword, prefix in (("$id", ""), ("$anchor", "#"), ("$dynamicAnchor", "#"))
            if isinstance(node.get(keyword), str)
        }

    def resolve(self, ref: Json) -> tuple[Path, Json] | None:
        """The schema that a $ref names inside this one."""
        if not isinstance(ref, str):
            return None
        base, _, fragment = ref.partition("#")
        if fragment and not fragment.startswith("/"):
            return self._named.get(ref) or self._named.get("#" + fragment)
        # Inside a schema that has an $id of its own, a pointer starts there.
        bundled = (found for name, found in islice(self._named.items(), limits.REF_HOPS) if name[:1] != "#")
        starts = [self._named.get(base)] if base else chain([((), self.root)], bundled)
        for start in starts:
            found = start and follow(start[1], steps_of(unquote(fragment)))
            if start and found and isinstance(found[1], dict | bool):
                return start[0] + found[0], found[1]
        return None

    def behind_refs(self, node: Json) -> Json:
        """The first schema along a chain of $refs that is not itself one."""
        for _ in range(limits.REF_HOPS):
            found = isinstance(node, dict) and self.resolve(node.get("$ref"))
            if not found:
                break
            node = found[1]
        return node

    def _next(self, path: Path, node: Schema, descend: Descend) -> Iterator[Located]:
        target = self.resolve(node.get("$ref"))
        if target and isinstance(target[1], dict):
            yield target
        for steps, child in descend(node):
            yield path + steps, child

    def used(self) -> list[Located]:
        """The nodes that apply to some argument: all but the definitions that nothing refers to."""
        found: list[Located] = [((), self.root)]
        seen: set[Path] = {()}
        for path, node in found:
            for located in self._next(path, node, applied_children):
                if located[0] not in seen:
                    seen.add(located[0])
                    found.append(located)
        return found

    def loops(self, descend: Descend = applied_children) -> list[Path]:
        """The $ref that closes each loop. Iterative, because a chain may be thousands long."""
        if not self.refs:
            return []
        closers: dict[Path, None] = {}
        is_open: dict[Path, bool] = {}
        for start, first in self.nodes:
            if start in is_open:
                continue
            is_open[start] = True
            stack = [(start, start, self._next(start, first, descend))]
            while stack:
                path, last_ref, pending = stack[-1]
                following = next(pending, None)
                if following is None:
                    is_open[path] = False
                    stack.pop()
                elif following[0] not in is_open:
                    is_open[following[0]] = True
                    last_ref = following[0] if "$ref" in following[1] else last_ref
                    stack.append((following[0], last_ref, self._next(*following, descend)))
                elif is_open[following[0]]:
                    closers[last_ref] = None
        return list(closers)

    def takes_null(self, node: Json, depth: int = 0) -> bool | None:
        """Whether null is valid here; None where that cannot be told."""
        if not isinstance(node, dict):
            return node is True
        if isinstance(node.get("type"), str) and node["type"] != "null":
            return False
        values = values_of(node)
        if "null" not in possible_types(node) or (values is not None and None not in values):
            return False
        if depth > limits.REF_HOPS:
            return None
        answers = [self._target_takes_null(node["$ref"], depth + 1)] if "$ref" in node else []
        for keyword in COMBINATORS:
            branches = [self.takes_null(branch, depth + 1) for branch in list_at(node, keyword)]
            if keyword == "allOf":
                answers += branches
            elif branches:
                answers.append(True if True in branches else None if None in branches else False)
        return False if False in answers else None if None in answers else True

    def _target_takes_null(self, ref: Json, depth: int) -> bool | None:
        found = self.resolve(ref)
        if found is None:
            return None
        key = id(found[1])
        if key not in self._takes_null:
            self._takes_null[key] = None
            self._takes_null[key] = self.takes_null(found[1], depth)
        return self._takes_null[key]
