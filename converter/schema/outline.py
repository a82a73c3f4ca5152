"""One schema as a whole: its nodes, and the graph that its $refs make. No $ref is ever fetched."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TypeAlias

from .. import limits
from ..model import TOOL_NOUNS, Json, Nouns, Path, Schema
from .keywords import COMBINATORS, DEFINITIONS, HOLDERS, IN_PLACE, Holders
from .scopes import Scopes, at_pointer
from .values import possible_types, values_of
from .walk import children, list_at, walk

Located: TypeAlias = tuple[Path, Schema]
Descend: TypeAlias = Callable[[Schema], Iterable[Located]]

_TESTS = ("not", "if", "oneOf")
_APPLIED = frozenset(HOLDERS).difference(DEFINITIONS)


def applied_children(node: Schema) -> Iterator[Located]:
    return children(node, _APPLIED)


def _with_refs(nodes: list[Located]) -> list[Located]:
    return [found for found in nodes if "$ref" in found[1] and isinstance(found[1]["$ref"], str)]


class Outline:
    def __init__(self, root: Schema, holders: Holders = HOLDERS, nouns: Nouns = TOOL_NOUNS) -> None:
        self.root = root
        self.nouns = nouns
        self.nodes = walk(root, holders)
        self.keywords: set[str] = set()
        for _, node in self.nodes:
            self.keywords.update(node)
        self.refs = _with_refs(self.nodes) if "$ref" in self.keywords else []
        self.verdicts: dict[str, bool] = {}  # jsonschema's cached verdicts on keyword values
        self._takes_null: dict[int, bool | None] = {}
        if self.refs:
            self._add_outlying_targets()

    def _add_outlying_targets(self) -> None:
        """A $ref may lead under a key that is no keyword, such as OpenAPI's components."""
        known = {path for path, _ in self.nodes}
        for at, node in self.refs:
            target = self.resolve(node["$ref"], at)
            if target and target[0] not in known and isinstance(target[1], dict):
                added = [(target[0] + path, inner) for path, inner in walk(target[1])]
                added = [found for found in added if found[0] not in known]
                known.update(path for path, _ in added)
                self.keywords.update(*(inner for _, inner in added))
                self.nodes += added
                self.refs += _with_refs(added)

    @cached_property
    def ref_origins(self) -> set[Path]:
        """The root's keywords under which some $ref stands, each as a path."""
        return {path[:1] for path, _ in self.refs}

    @cached_property
    def labels(self) -> dict[Path, Json]:
        """The root's $schema, and any below it."""
        return {path: node.get("$schema") for path, node in self.nodes if not path or "$schema" in node}

    @cached_property
    def is_scoped(self) -> bool:
        """Whether the meaning of a $ref may depend on where it stands."""
        return "$id" in self.keywords or ("id" in self.keywords and "draft-04" in str(self.labels.values()))

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self.nodes, self.labels)

    @cached_property
    def _places(self) -> dict[int, Path]:
        return {id(node): path for path, node in self.nodes}

    def resolve(self, ref: Json, at: Path = ()) -> tuple[Path, Json] | None:
        """The schema that a $ref names inside this one, from the place where it stands."""
        if not isinstance(ref, str):
            return None
        if ref[:2] in ("#", "#/") and not self.is_scoped:
            return at_pointer(self.root, (), ref[1:])
        return self.scopes.resolve(ref, at)

    def target(self, node: Schema) -> tuple[Path, Json] | None:
        """What a node's $ref names, if it has one."""
        if "$ref" not in node:
            return None
        return self.resolve(node["$ref"], self._places.get(id(node), ()) if self.is_scoped else ())

    def behind_refs(self, node: Json) -> Json:
        """The first schema along a chain of $refs that is not itself one."""
        for _ in range(limits.REF_HOPS):
            found = isinstance(node, dict) and self.target(node)
            if not found:
                break
            node = found[1]
        return node

    def _next(self, path: Path, node: Schema, descend: Descend) -> Iterator[Located]:
        target = self.resolve(node.get("$ref"), path)
        if target and isinstance(target[1], dict):
            yield target
        for steps, child in descend(node):
            yield path + steps, child

    def used(self) -> list[Located]:
        """The nodes that apply to some argument: all but the definitions that nothing refers to."""
        return self._reached([((), self.root)], applied_children)

    def _reached(self, starts: list[Located], descend: Descend) -> list[Located]:
        found = list(starts)
        seen = {path for path, _ in starts}
        for path, node in found:
            for located in self._next(path, node, descend):
                if located[0] not in seen:
                    seen.add(located[0])
                    found.append(located)
        return found

    @cached_property
    def tested(self) -> set[int]:
        """The ids of the nodes where taking more values may make the whole take fewer."""
        starts = [
            (path + steps, child)
            for path, node in self.nodes
            for steps, child in children(node, _TESTS if "maxContains" not in node else (*_TESTS, "contains"))
        ]
        return {id(node) for _, node in self._reached(starts, applied_children)}

    @cached_property
    def under_unevaluated_items(self) -> set[int]:
        """The ids of the nodes whose items count as evaluated for some unevaluatedItems."""
        starts = [found for found in self.nodes if found[1].get("unevaluatedItems", True) not in (True, {})]
        return {id(node) for _, node in self._reached(starts, lambda node: children(node, IN_PLACE))}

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
        answers = [self._target_takes_null(node, depth + 1)] if "$ref" in node else []
        for keyword in COMBINATORS:
            branches = [self.takes_null(branch, depth + 1) for branch in list_at(node, keyword)]
            if keyword == "allOf":
                answers += branches
            elif branches:
                answers.append(True if True in branches else None if None in branches else False)
        return False if False in answers else None if None in answers else True

    def _target_takes_null(self, node: Schema, depth: int) -> bool | None:
        found = self.target(node)
        if found is None:
            return None
        key = id(found[1])
        if key not in self._takes_null:
            self._takes_null[key] = None
            self._takes_null[key] = self.takes_null(found[1], depth)
        return self._takes_null[key]
