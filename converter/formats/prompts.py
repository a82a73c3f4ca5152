"""The text that a vendor puts before the model for one tool."""

from json import JSONEncoder

from ..model import Json, Schema, Tool
from ..schema.keywords import COMBINATORS
from ..schema.pointer import follow, steps_of

json_text = JSONEncoder(ensure_ascii=False, check_circular=False).encode

_DEEPEST = 100  # a chain of $refs may be longer than Python's stack
_COMMENTED = frozenset({"default", "minimum", "maximum"})
_BRANCHING = (*COMBINATORS, "prefixItems")
_COMPOSING = frozenset({"const", "properties", "items", "$ref", *_BRANCHING})


def as_json(tool: Tool) -> str:
    shown = {"description": tool.description or "", "name": tool.name, "parameters": tool.schema}
    if "input_examples" in tool.body:
        shown["examples"] = tool.body["input_examples"]
    return json_text(shown)


def as_typescript(tool: Tool) -> str:
    """OpenAI's rendering. It is published for gpt-oss, and recorded counts fit it for the hosted models."""
    parameters = _TypeScript(tool.schema).type_of(tool.schema, 0)
    argument = "" if parameters in ("object", "any") else f"_: {_comments(tool.schema)}{parameters}"
    description = "// " + text.replace("\n", "\n// ") + "\n" if (text := tool.description) else ""
    return f"{description}type {tool.name} = ({argument}) => any;\n\n"


def as_namespace(namespace: dict[str, Json]) -> str:
    name = namespace.get("name")
    return f"## {name}\n\n{_comments(namespace)}namespace {name} {{\n\n}} // namespace {name}"


def _comments(node: Schema) -> str:
    title = f"// {node['title']}\n" if node.get("title") else ""
    return f"{title}// {description}\n" if (description := node.get("description")) else title


def _afterword(node: Schema) -> str:
    if _COMMENTED.isdisjoint(node):
        return ""
    return "".join([f" // {keyword}: {value}" for keyword, value in node.items() if keyword in _COMMENTED])


def _union(declared: Json) -> str:
    return " | ".join(map(str, declared)) if isinstance(declared, list) else str(declared)


class _TypeScript:
    """A definition is written out where it is first used, and named after that."""

    def __init__(self, root: Schema) -> None:
        self._root = root
        self._written = {"#"}

    def type_of(self, node: Json, depth: int) -> str:
        if not isinstance(node, dict) or depth > _DEEPEST:
            return "any"
        if isinstance(values := node.get("enum"), list):
            return " | ".join([f'"{value}"' for value in values])
        if _COMPOSING.isdisjoint(node):
            return _union(node.get("type", "any"))
        if "const" in node:
            return json_text(node["const"])
        parts = []
        if (properties := node.get("properties")) and isinstance(properties, dict):
            parts.append(self._object(properties, node.get("required"), depth + 1))
        elif "items" in node:
            parts.append(self._described(node["items"], depth + 1) + "[]")
        if isinstance(ref := node.get("$ref"), str):
            parts.append(self._definition(ref, depth + 1))
        for keyword in _BRANCHING:
            if keyword in node and isinstance(node[keyword], list):
                parts += [self._described(branch, depth + 1) for branch in node[keyword]]
        return " | ".join(parts) if parts else _union(node.get("type", "any"))

    def _described(self, node: Json, depth: int) -> str:
        if not isinstance(node, dict):
            return "any"
        return _comments(node) + self.type_of(node, depth) + _afterword(node)

    def _definition(self, ref: str, depth: int) -> str:
        found = None if ref in self._written else follow(self._root, steps_of(ref))
        self._written.add(ref)
        return self._described(found[1], depth) if found and found[0] else ref.rpartition("/")[2]

    def _object(self, properties: dict[str, Json], required: Json, depth: int) -> str:
        needed = {*map(str, required)} if isinstance(required, list) else ()
        lines = ["{"]
        for name, node in properties.items():
            key = name if name in needed else f"{name}?"
            if not isinstance(node, dict):
                lines.append(f"{key}: any,")
            elif len(node) == 2 and "type" in node and "description" in node:  # most parameters
                lines.append(f"// {node['description']}\n{key}: {_union(node['type'])},")
            else:
                lines.append(f"{_comments(node)}{key}: {self.type_of(node, depth)},{_afterword(node)}")
        return "\n".join(lines) + "\n}"
