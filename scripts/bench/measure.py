"""What the benchmarks share."""

import json
from collections.abc import Callable
from statistics import median

from ..environment import ROOT

SHARED = ROOT.parent / "shared"


def real_tools(times: int = 1) -> str:
    """500 real tools, or as many copies of them under new names."""
    text = (SHARED / "corpus" / "mcp--500-tools.json").read_text(encoding="utf-8")
    tools = [
        {**tool, "name": f"{tool['name']}{n}"} for n in range(times) for tool in json.loads(text)["tools"]
    ]
    return text if times == 1 else json.dumps({"tools": tools}, separators=(",", ":"), ensure_ascii=False)


def interleaved(runs: int, ours: Callable[[], float], theirs: Callable[[], float]) -> tuple[float, float]:
    pairs = [(ours(), theirs()) for _ in range(runs)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def result(work: str, value: float, goal: float, detail: str) -> str:
    return f"{work}: {value:.2f} ({detail}); goal {goal:g}, {'met' if value <= goal else 'MISSED'}"


def ratio(work: str, medians: tuple[float, float], goal: float, unit: str = "ms") -> str:
    return result(work, medians[0] / medians[1], goal, f"{medians[0]:,.1f} {unit} beside {medians[1]:,.1f}")
