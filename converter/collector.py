"""Pausing Python's garbage collector, for steps whose objects nearly all live to their end."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")


def collector_paused(step: Callable[_P, _R]) -> Callable[_P, _R]:
    @wraps(step)
    def paused(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        # Only the caller that will turn it on again may turn it off, or threads could leave it off.
        if not gc.isenabled():
            return step(*args, **kwargs)
        gc.disable()
        try:
            return step(*args, **kwargs)
        finally:
            gc.enable()

    return paused
