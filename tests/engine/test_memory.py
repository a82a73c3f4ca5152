import gc
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter import Converter, InputError, convert, limits
from converter.engine import tool as tool_step
from tests.support import EVERY_TARGET, STRING, obj, tool

# Alike under ==, or alike but for their order; and some that draw on what a request shares.
SCHEMAS = [
    *(obj([], a={"enum": [value]}) for value in (1, 1.0, True)),
    obj([], a=STRING, b=STRING),
    obj([], b=STRING, a=STRING),
    obj([], **{f"p{n}": STRING for n in range(20)}),
    {**obj(a={"$ref": "#/$defs/A", "description": "d"}), "$defs": {"A": obj(free={"type": "object"})}},
]
tools = st.builds(
    tool,
    st.sampled_from(["mcp", "anthropic", "openai-chat"]),
    st.sampled_from(["a.b", "a_b", "c"]),
    st.sampled_from(SCHEMAS),
)
switches = st.fixed_dictionaries(
    dict.fromkeys(["fix_names", "strict", "repair", "omit_refused"], st.booleans())
)


@given(st.sampled_from(EVERY_TARGET), switches, st.lists(st.lists(tools, min_size=1, max_size=4), max_size=5))
def test_a_converter_never_changes_a_report(target, options, requests):
    converter = Converter(target, **options)
    for request in requests * 2:
        report = converter.convert(request)
        assert repr(report.as_dict()) == repr(convert(request, target, **options).as_dict())
        spoil([report.value, report.restore_map(), report.tools])


def spoil(value):
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            spoil(member)
        value.clear()


def count_conversions(monkeypatch):
    names, original = [], tool_step.adapted_body
    monkeypatch.setattr(
        tool_step, "adapted_body", lambda entry, *rest: names.append(entry.name) or original(entry, *rest)
    )
    return names


def test_only_the_tool_that_changed_is_converted_again(monkeypatch):
    converted, converter = count_conversions(monkeypatch), Converter("anthropic")
    converter.convert([tool(name="a"), tool(name="b")])
    converter.convert([tool(name="b"), tool(name="a", description="Changed.")])
    assert converted == ["a", "b", "a"]


def test_a_tool_that_is_changed_in_place_is_read_again():
    converter, listed = Converter("anthropic"), [tool(schema=obj(a={"enum": [1]}))]
    for value in (1, 1, True, 1.0):
        listed[0]["inputSchema"]["properties"]["a"]["enum"][0] = value
        assert repr(converter.convert(listed).value) == repr(convert(listed, "anthropic").value)
    listed[0]["inputSchema"]["properties"]["a"]["enum"][0] = {1}
    with pytest.raises(InputError, match="/0/inputSchema/properties/a/enum/0 is of type set"):
        converter.convert(listed)


def test_its_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED_CHARACTERS", 2000)
    converted, converter = count_conversions(monkeypatch), Converter("anthropic")
    for name in [*"abcdefghij", "j", "a"]:
        converter.convert(tool(name=name))
    assert converted == [*"abcdefghij", "a"]


def test_threads_may_share_it(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED_CHARACTERS", 3000)
    converter = Converter("openai-chat", strict=True, repair=True)
    requests = [[tool(name=f"t{n % 5}", schema=schema) for schema in SCHEMAS[n % 3 :]] for n in range(60)]
    with ThreadPoolExecutor(6) as pool:
        shared = list(pool.map(lambda request: converter.convert(request).as_dict(), requests))
    assert shared == [
        convert(request, "openai-chat", strict=True, repair=True).as_dict() for request in requests
    ]


def test_threads_never_leave_the_garbage_collector_off(monkeypatch):
    with monkeypatch.context() as patch:
        # As if another thread turned it on again just after this one had looked.
        patch.setattr(gc, "isenabled", lambda: False)
        convert('{"name": "f", "inputSchema": {}}', "mcp")
    is_on = gc.isenabled()
    gc.enable()
    assert is_on


@pytest.mark.parametrize("is_on", [True, False])
def test_the_garbage_collector_is_left_as_it_was(is_on):
    try:
        (gc.enable if is_on else gc.disable)()
        convert('{"name": "f", "inputSchema": {}}', "mcp").as_dict()
        assert gc.isenabled() is is_on
        with pytest.raises(InputError):
            convert("{", "mcp")
        assert gc.isenabled() is is_on
    finally:
        gc.enable()


def test_a_report_can_be_compared_and_sent_to_another_process():
    report = convert(
        [tool(name="a.b", schema=SCHEMAS[3])], "openai-chat", strict=True, repair=True, fix_names=True
    )
    copy = pickle.loads(pickle.dumps(report))
    assert copy == report and copy.findings == report.findings
    assert copy.restore("a_b", {"a": None, "b": "x"}) == ("a.b", {"b": "x"})
