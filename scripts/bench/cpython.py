"""Speed and growth on CPython."""

import gc
import json
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

import schemafit
from openai.lib._pydantic import _ensure_strict_json_schema

from converter import convert

from .measure import interleaved, ratio, real_tools


def _ours(text: str) -> None:
    convert(text, "openai-chat", strict=True, repair=True).as_dict()


def _theirs(text: str) -> None:
    findings = [schemafit.lint(tool["inputSchema"], "openai") for tool in json.loads(text)["tools"]]
    json.dumps([vars(finding) for found in findings for finding in found])
    tools = json.loads(text)["tools"]
    for tool in tools:
        _ensure_strict_json_schema(tool["inputSchema"], path=(), root=tool["inputSchema"])
    json.dumps(tools, indent=2)


def _milliseconds(work: Callable[[str], None], text: str) -> float:
    gc.collect()
    start = perf_counter()
    work(text)
    return (perf_counter() - start) * 1000


def _peak_megabytes(text: str) -> float:
    tracemalloc.start()
    _ours(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def against_others() -> Iterator[str]:
    ours, theirs = (partial(_milliseconds, work, real_tools()) for work in (_ours, _theirs))
    yield ratio("500 tools repaired for OpenAI strict, on CPython", interleaved(31, ours, theirs), 1.5)


def _one_tool(count: int) -> str:
    properties = {f"p{index}": {"type": "string", "description": "A value."} for index in range(count)}
    return json.dumps({"name": "f", "inputSchema": {"type": "object", "properties": properties}}, indent=2)


def growth() -> Iterator[str]:
    for what, large, usual in (
        ("tools", real_tools(10), real_tools()),
        ("properties", _one_tool(4000), _one_tool(400)),
    ):
        times = interleaved(9, partial(_milliseconds, _ours, large), partial(_milliseconds, _ours, usual))
        yield ratio(f"Ten times the {what}, time", times, 15)
        yield ratio(
            f"Ten times the {what}, memory", (_peak_megabytes(large), _peak_megabytes(usual)), 15, "MB"
        )
