"""The signs that tell which syntax a text is in. Each takes time in proportion to the text."""

import re

from .json_text import OPEN_CODE_STRING, OPEN_STRING, NotJson, blanked

_COMMENTS = r"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/|\#[^\n]*+)*+"
OPENS_LITERAL = re.compile(rf"""{_COMMENTS}(?:\{{|\[{_COMMENTS}(?:[\[\]{{"'“.*]|\Z|[A-Za-z_][\w.]*+[(,]))""")
OPENS_FRAGMENT = re.compile(
    rf"""{_COMMENTS}(?:["'“][\w$-]++["'”]\s*+:(?:\s*+[\[{{]|[^\n]*?,)"""
    r"""|\w++: *+(?:[\[{](?:\s*+[\[{])*+\s*+\w++: *+["'`\[]|(?:"[^"\n]*+"|'[^'\n]*+'|[\w.]++),\n))"""
)
OPENS_YAML = re.compile(
    r"""(?:\s++|\#[^\n]*+)*+(?:---|%YAML|-\s|["']?[\w$.-]++["']?:(?:[ \t]*+\n|[ \t]++(?![\w\[\]., |]++=)))"""
)
YAML_BLOCK = re.compile(r"^(?:[ \t]*+- |[\w-]++:[ \t]*+\n[ \t]++[\w-]++:)", re.M)
PYTHON_LINE = re.compile(
    r"^[ \t]*+(?:import [\w.]++(?: as \w++)?$|from [\w.]++ import |(?:async )?def \w++\()", re.M
)
JAVASCRIPT_LINE = re.compile(
    r"^[ \t]*+(?:(?:export )?(?:const|let|var) (?:[\w$]++ *+[:=;]|[{\[])"
    r"""|export (?:default|class|(?:async )?function) |module\.exports|(?:import |\} ).{0,200}from ["'])""",
    re.M,
)
_CODE_LINE = re.compile(
    r"^[ \t]*+(?:(?:await |return )?[\w.]++\(|[\w.]++(?::[\w\[\]., |]++)? *+= *+[\[{(\w])", re.M
)
_LABELLED_JSON = re.compile(r"""\s*+[\w.-]++:[^\n]{0,200}?\s*+(?:\[\s*+)?(?:\{\s*+["']|Tool\()""")

# What JSON does not have, even with comments and trailing commas.
_CODE = re.compile(
    r"""['`#(+*;<]|\.\.\.|"{3}|(?<![\w$])(?:(?:True|False|None|undefined)\b|[A-Za-z_$][\w$]*+\s*+[:(.]"""
    r"|(?:as|satisfies)\s|[A-Z][A-Z_0-9]++\s*+[,\]}])"
)
_PYTHON = re.compile(r"\b(?:True|False|None)\b|[#(']")
_JAVASCRIPT = re.compile(r"[{,]\s*+[A-Za-z_$][\w$]*+\s*+:|`|//|/\*|\b(?:true|false|null)\b")
_SHORT_STRING = re.compile(rf"""{OPEN_CODE_STRING}|\#[^\n]*+""")
_LONG_STRING = re.compile(
    rf"""(\"{{3}}(?s:.*?)(?:\"{{3}}|\Z)|'{{3}}(?s:.*?)(?:'{{3}}|\Z))|{_SHORT_STRING.pattern}"""
)


def without_long_strings(text: str) -> str:
    """Blanks Python's triple-quoted strings, whose lines can look like anything. Positions stay."""
    if '"""' not in text and "'''" not in text:
        return text
    return blanked(_LONG_STRING, text)


def first_code(text: str) -> int | None:
    matches = (pattern.search(text) for pattern in (PYTHON_LINE, JAVASCRIPT_LINE, _CODE_LINE))
    return min((match.start() for match in matches if match), default=None)


def is_source(text: str) -> bool:
    return bool(PYTHON_LINE.search(text) or JAVASCRIPT_LINE.search(text))


def is_labelled_json(text: str) -> bool:
    """True for `Tools:` or `INFO:` in front of JSON, which YAML would also take."""
    return bool(_LABELLED_JSON.match(text)) and not YAML_BLOCK.search(text)


def looks_like_javascript(text: str) -> bool:
    text = without_long_strings(text)
    if JAVASCRIPT_LINE.search(text):
        return True
    if PYTHON_LINE.search(text):
        return False
    unquoted = _SHORT_STRING.sub("0", text)
    return bool(_JAVASCRIPT.search(unquoted)) and "True" not in unquoted


def turns_into_code(text: str, error: NotJson) -> bool:
    """Whether JSON fails here because the text is code, rather than because it is broken."""
    before, rest = text[: error.position], text[error.position :]
    unquoted = re.sub(OPEN_STRING, "0", rest)
    if before.rstrip()[-1:] in ("", "[", "{", ",", ":") or rest[:1] == ";":
        at_name = re.match(r"(?!NaN|Infinity)[A-Za-z_]", rest)
        return bool(_CODE.match(rest) or (at_name and _CODE.search(unquoted)))
    joins_strings = rest[:1] == '"' and (before.endswith('""') or _PYTHON.search(unquoted))
    return bool(joins_strings or re.match(r"[+#]|_[0-9]|(?:as|satisfies)\s", rest))
