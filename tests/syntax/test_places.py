import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter import convert
from converter.syntax import json_text
from tests.support import obj, of_rule, schemas, tool
from tests.syntax.printers import EVERY_PRINTER, IN_PARTS, pretty

PRINTERS = EVERY_PRINTER | IN_PARTS
PRINTERS |= {
    "colours": lambda tools: json.dumps(tools).replace("{", "\x1b[1m{\x1b[0m"),
    "double-quoted curl": lambda tools: f"curl x -d {json.dumps(json.dumps(tools))}",
    "curly": lambda tools: pretty(tools).replace(' "', " “").replace('":', "”:"),
}


@pytest.mark.parametrize("syntax", PRINTERS)
def test_a_finding_is_at_its_key(syntax):
    schema = obj(city={"type": "string", "description": 'It\'s "é" 😀\n'}, stops={"type": "array"})
    if syntax == "curly":
        del schema["properties"]["city"]["description"]
    text = "\n\n" + PRINTERS[syntax]([tool("anthropic", "a"), tool("anthropic", "b", schema)]).lstrip(
        "\ufeff"
    )
    [finding] = of_rule(convert(text, "openai-chat"), "array-items")
    rest = text.splitlines()[finding.line - 1][finding.column - 1 :]
    assert rest.lstrip("\\\"'“").startswith("stops")


def paths(value, path=()):
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, member in members:
        yield (*path, key), member
        yield from paths(member, (*path, key))


marks = st.text('{}[]"\\:, aé😀', max_size=5)
values = st.recursive(
    marks | st.sampled_from([None, 1, 1.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(marks, inner, max_size=3),
    max_leaves=12,
)


@given(st.lists(schemas | values, min_size=1), st.sampled_from([None, 1]), st.booleans(), st.randoms())
def test_every_place_in_json_in_any_order(value, indent, ensure_ascii, random):
    text = json.dumps(
        value, indent=indent, ensure_ascii=ensure_ascii, separators=(",", " : " if indent else ":")
    )
    [[root]] = json_text.read(text).snippets
    members = list(paths(value))
    for path, member in random.sample(members, len(members)):
        line, column, _ = root.place(path)
        rest = "\n".join(text.split("\n")[line - 1 :])[column - 1 :]
        assert json.JSONDecoder().raw_decode(rest)[0] == (member if isinstance(path[-1], int) else path[-1])
        assert root.place((*path, "no such key", 99))[:2] == (line, column)
        if isinstance(member, str):
            assert root.place((*path, 0))[:2] == (line, column)


def test_a_repeated_key_is_at_the_value_that_counts():
    [[root]] = json_text.read('{"a": {"b": 1},\n "a": {"b": 2}}').snippets
    assert root.place(("a", "b"))[:2] == (2, 8)
    assert root.place(("a",))[:2] == (2, 2)


def test_places_in_several_values():
    [[root]] = json_text.read('{"a": "}"}\n[{"b": {}}, 1],\n{"c": 2}').snippets
    found = [root.place(path)[:2] for path in [(), (0, "a"), (1,), (1, 1), (1, 0, "b"), (2, "c"), (3,)]]
    assert found == [(1, 1), (1, 2), (2, 1), (2, 13), (2, 3), (3, 2), (1, 1)]
