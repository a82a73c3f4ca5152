"""Convert and check LLM tool definitions."""

from .explain import explain
from .model import Finding, InputError
from .pipeline import convert
from .report import Report

__all__ = ["Finding", "InputError", "Report", "convert", "explain"]
