"""From the model's call of a converted tool to a call of the original.

A plan is plain data, so that a few lines in any language can apply it; docs/repair.md has them.
"""

from copy import deepcopy

from ..model import Json, Schema
from ..schema.outline import Outline
from ..schema.values import identity, possible_types, type_of_value, values_of
from ..schema.walk import list_at, properties_of
from .nulls import left_out, nests

Shape = dict[str, Json]


def plan(original_name: str, schema: Schema | None) -> dict[str, Json]:
    """`schema` is the written schema, if null stands for "left out" anywhere in it."""
    if schema is None:
        return {"name": original_name}
    if not _has_members(shape := _shape(schema)):  # as for most tools, so no $ref is on the way
        return {"name": original_name, "shape": shape}
    outline = Outline(schema)
    targets = {node["$ref"]: outline.behind_refs(node) for _, node in outline.refs}
    definitions = {ref: _shape(target, exact=True) for ref, target in targets.items()}
    return {"name": original_name, "shape": shape, **({"refs": definitions} if definitions else {})}


def _shape(node: Json, *, exact: bool = False) -> Shape:
    """Only the paths to the nulls; with `exact`, also what tells a union's branches apart."""
    if not isinstance(node, dict):
        return {}
    if "$ref" in node:
        return {"ref": node["$ref"]}
    if "anyOf" in node:
        branches = [_shape(branch, exact=True) for branch in list_at(node, "anyOf")]
        return {"anyOf": branches} if exact or any(map(_has_members, branches)) else {}
    shape: Shape = {}
    if exact:
        shape["types"] = sorted(possible_types(node))
        if (values := values_of(node)) is not None:
            shape["values"] = deepcopy(values)
    omit, inner = [], {}
    for name, child in properties_of(node).items():
        if left_out(child):
            omit.append(name)
        if (exact or nests(child)) and ((member := _shape(child, exact=exact)) or exact):
            inner[name] = member
    if omit:
        shape["omitNull"] = omit
    if inner:
        shape["properties"] = inner
    if "items" in node and (items := _shape(node["items"], exact=exact)):
        shape["items"] = items
    return shape


def _has_members(shape: Shape) -> bool:
    return not shape.keys().isdisjoint(("properties", "items", "anyOf", "ref"))


def apply(tool_plan: dict[str, Json], arguments: Json) -> Json:
    refs = tool_plan.get("refs", {})
    verdicts: dict[tuple[int, int], bool] = {}

    def fits(shape: Shape, value: Json) -> bool:
        shape = refs.get(shape.get("ref"), shape)
        key = (id(shape), id(value))
        if key not in verdicts:
            verdicts[key] = fits_resolved(shape, value)
        return verdicts[key]

    def fits_resolved(shape: Shape, value: Json) -> bool:
        if "anyOf" in shape:
            return any(fits(branch, value) for branch in shape["anyOf"])
        if type_of_value(value) not in shape.get("types", ()):
            return False
        if "values" in shape and identity(value) not in map(identity, shape["values"]):
            return False
        if isinstance(value, dict):
            members = shape.get("properties", {})
            return members.keys() == value.keys() and all(fits(members[key], value[key]) for key in value)
        has_items = isinstance(value, list) and "items" in shape
        return not has_items or all(fits(shape["items"], item) for item in value)

    def restored(shape: Shape, value: Json) -> Json:
        shape = refs.get(shape.get("ref"), shape)
        if not isinstance(value, dict | list):
            return value
        if "anyOf" in shape:
            return restored(next((b for b in shape["anyOf"] if fits(b, value)), shape["anyOf"][0]), value)
        if isinstance(value, list):
            return [restored(shape.get("items", {}), item) for item in value]
        omit = set(shape.get("omitNull", ()))
        return {
            key: restored(shape.get("properties", {}).get(key, {}), member)
            for key, member in value.items()
            if member is not None or key not in omit
        }

    return restored(tool_plan.get("shape", {}), arguments)
