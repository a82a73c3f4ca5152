"""Rules on objects: their keys, their required lists, and closing them for strict mode."""

import re
from dataclasses import replace
from functools import partial

from ...model import Fault, Path, Schema, listed, quoted
from ...schema.editor import Editor, Unmendable
from ...schema.keywords import COMBINATORS, CONDITIONAL, CONSTRAINTS
from ...schema.node import Edit, Node
from ...schema.outline import Outline
from ...schema.values import types_of
from ...schema.walk import list_at, properties_of, required_of
from ...schema.wording import add_to_description
from ..base import Faults, SchemaRule, Stage, When, has, says_if
from .values import UNTYPED

FREE_FORM = "This object takes keys that it does not list, which strict mode cannot say."
LEFT_OUT = Edit("strict-required", "same", "Now required, with null standing for leaving it out.")
_FRAGMENT_HOLDERS = (*COMBINATORS, *CONDITIONAL, "not", "dependentSchemas", "dependencies")
_BORROWS_PROPERTIES = (*COMBINATORS, *CONDITIONAL, "$ref", "patternProperties")


def is_object(node: Schema) -> bool:
    return "object" in types_of(node) if "type" in node else "properties" in node


def property_keys(pattern: str, wording: str) -> SchemaRule:
    valid = re.compile(pattern).fullmatch

    def check(node: Schema, path: Path, outline: Outline) -> list[Fault]:
        return [
            Fault(
                f"The {outline.nouns.member}'s name {quoted(name)} must be {wording}. Rename it.",
                ("properties", name),
            )
            for name in properties_of(node)
            if not valid(name)
        ]

    return SchemaRule(
        id="property-key",
        summary="A top-level property's name is not allowed",
        when=When(("properties",), root=True),
        check=check,
        symptom="Property keys should match",
    )


REQUIRED_MISSING = SchemaRule(
    id="required-missing",
    summary="The root has no required list",
    severity="note",
    when=When(("properties",), lacks=("required",), root=True),
    check=says_if(
        lambda node: bool(node["properties"]),
        "There is no required list, so every parameter is optional. Add one if that is not meant.",
    ),
)


def required_undefined(*, everywhere: bool) -> SchemaRule:
    """Unless `everywhere`, it leaves out schemas whose properties may be declared by a neighbour."""

    def undefined(node: Schema) -> list[str]:
        properties = properties_of(node)
        # Without required_of, which would build a second list for every object.
        return [
            name for name in list_at(node, "required") if isinstance(name, str) and name not in properties
        ]

    def check(node: Schema, path: Path, outline: Outline) -> Faults:
        names = undefined(node)
        if names and (everywhere or ("properties" in node and not _is_fragment(node, path))):
            return [Fault(f"required names {listed(names)}, which properties lacks. Define or remove it.")]
        return ()

    def mend(node: Node, path: Path, editor: Editor) -> None:
        names = undefined(node)
        if node.get("additionalProperties", False) is not False or not properties_of(node):
            add_to_description(node, f"Must have the keys {', '.join(names)}.")
            node.setdefault("additionalProperties", True)
        node["required"] = [name for name in required_of(node) if name in properties_of(node)]
        editor.edit(node, "looser", f"Removed {listed(names)} from required: there is no such property.")

    return SchemaRule(
        id="required-undefined",
        summary="required names a property that is not defined",
        when=When(("required",), lacks=() if everywhere else _BORROWS_PROPERTIES),
        check=check,
        mend=mend,
        symptom="Extra required key|requires unspecified property|not defined in (the schema )?properties",
        vague_symptom="property is not defined",
    )


def _is_fragment(node: Schema, path: Path) -> bool:
    """Whether it only adds to a neighbour, as a branch of a union or a condition does."""
    if "type" in node or not path:
        return False
    holder = path[-2] if isinstance(path[-1], int) or path[-2:-1] == ("dependentSchemas",) else path[-1]
    return holder in _FRAGMENT_HOLDERS


def _close(node: Node, path: Path, editor: Editor) -> None:
    if "additionalProperties" in node or (not properties_of(node) and (path or required_of(node))):
        raise Unmendable(FREE_FORM)
    node["additionalProperties"] = False
    editor.edit(node, "tighter", "Closed the object: keys that it does not list are now refused.")


def _open(node: Schema, path: Path, outline: Outline) -> Faults:
    others = node.get("additionalProperties")
    if others is False or not is_object(node):
        return ()
    advice = "Set it on this object."
    if others and not properties_of(node):
        advice = "Make this map a list of keys and values, or turn strict off."
    return [Fault(f"additionalProperties must be false in strict mode. {advice}")]


CLOSED = SchemaRule(
    id="strict-closed",
    summary="An object is open in strict mode",
    when=When(("type", "properties"), type="object"),
    check=_open,
    mend=_close,
    stage=Stage.CLOSING,
    # OpenAI drops a map from properties, and then finds its name left over in required.
    symptom="additionalProperties.{0,20} (is required to be|must be)|Extra required key",
    vague_symptom="additionalProperties",
)

STRICT_PROPERTIES = SchemaRule(
    id="strict-properties",
    summary="A closed object has no properties",
    when=When(("additionalProperties",), lacks=("properties",), root=False),
    check=says_if(
        lambda node: node["additionalProperties"] is False and is_object(node),
        'The object has no properties. Add "properties": {}.',
    ),
    mend=lambda node, path, editor: _add_no_properties(node, editor),
)


def _add_no_properties(node: Node, editor: Editor) -> None:
    node["properties"] = {}
    editor.edit(node, "same", 'Added "properties": {}.')


def _not_required(node: Schema, path: Path, outline: Outline) -> Faults:
    properties, required = properties_of(node), set(required_of(node))
    if required.issuperset(properties):
        return ()
    optional = [name for name in properties if name not in required]
    message = f"Every property must be in required in strict mode; missing: {listed(optional)}."
    return [Fault(f"{message} Add them, and let the optional ones be null.")]


def _require_all(node: Node, path: Path, editor: Editor, *, by_branch: bool = False) -> None:
    required = dict.fromkeys(required_of(node))
    for name, child in properties_of(node).items():
        if name in required or not isinstance(child, Node):
            continue
        takes_null = editor.outline.takes_null(child)
        if child.get("nullable") is True and not _defaults_to_null(child, editor.outline):
            takes_null = True  # not JSON Schema, but it is what the author meant
        if takes_null is False:
            _allow_null(child, by_branch)
            editor.record(child, LEFT_OUT)
        elif takes_null and _defaults_to_null(child, editor.outline):
            editor.edit(child, "tighter", "Now required. Its default is null, so null is sent in its place.")
        else:
            if takes_null is None:
                editor.give_up(
                    child, f"Whether this optional {editor.outline.nouns.member} takes null cannot be told."
                )
            elif CONSTRAINTS.isdisjoint(child):
                editor.give_up(child, UNTYPED)
            else:
                editor.give_up(
                    child,
                    f"This optional {editor.outline.nouns.member} already takes null, and strict mode could"
                    ' not tell leaving it out from clearing it. If they mean the same, add "default": null.',
                )
            continue
        required[name] = None
    node["required"] = list(required)


def _defaults_to_null(node: Schema, outline: Outline) -> bool:
    holder = node if "default" in node else outline.behind_refs(node)
    return isinstance(holder, dict) and holder.get("default", False) is None


def _allow_null(node: Node, by_branch: bool) -> None:
    if (
        "$ref" in node
        or "const" in node
        or (by_branch and "type" in node)
        or ("type" in node) == ("anyOf" in node)
    ):
        inner = node.derive({key: node.pop(key) for key in list(node) if key in CONSTRAINTS})
        node["anyOf"] = [inner, node.derive({"type": "null"})]
        return
    if "anyOf" in node:
        node["anyOf"] = [*list_at(node, "anyOf"), node.derive({"type": "null"})]
    elif "null" not in (types := types_of(node)):
        node["type"] = [*types, "null"]
    if isinstance(node.get("enum"), list) and None not in node["enum"]:
        node["enum"] = [*node["enum"], None]


ALL_REQUIRED = SchemaRule(
    id=LEFT_OUT.rule,
    summary="A property is optional in strict mode",
    when=has("properties"),
    check=_not_required,
    mend=_require_all,
    stage=Stage.CLOSING,
    symptom="including every key in properties",
)
# For a target that takes null only as a branch of anyOf.
ALL_REQUIRED_BY_BRANCH = replace(ALL_REQUIRED, mend=partial(_require_all, by_branch=True))
