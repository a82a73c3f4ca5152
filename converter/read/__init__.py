"""From JSON values to Tools."""

from .entry import Entry
from .reading import Reading, read

__all__ = ["Entry", "Reading", "read"]
