"""Writing the output as text: JSON, Python or TypeScript."""

from .json_text import as_json
from .source_code import LANGUAGES, code

__all__ = ["LANGUAGES", "as_json", "code"]
