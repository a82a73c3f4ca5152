"""The little of rpds-py that jsonschema and referencing use. Only the browser gets this."""

from collections.abc import Iterable, Mapping
from typing import Any, Self


class HashTrieMap(dict[Any, Any]):
    @classmethod
    def convert(cls, mapping: Mapping[Any, Any]) -> Self:
        return mapping if isinstance(mapping, cls) else cls(mapping)

    def insert(self, key: Any, value: Any) -> Self:
        return type(self)({**self, key: value})

    def remove(self, key: Any) -> Self:
        rest = type(self)(self)
        del rest[key]
        return rest

    def update(self, other: Mapping[Any, Any]) -> Self:  # type: ignore[override]
        return type(self)({**self, **other})


class HashTrieSet(frozenset[Any]):
    def insert(self, member: Any) -> Self:
        return type(self)(self | {member})

    def discard(self, member: Any) -> Self:
        return type(self)(self - {member})

    def update(self, members: Iterable[Any]) -> Self:
        return type(self)(self.union(members))


class List(tuple[Any, ...]):
    def push_front(self, member: Any) -> Self:
        return type(self)((member, *self))
