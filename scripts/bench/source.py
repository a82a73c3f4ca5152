"""A source file of 1,000 lines and a project of 100 files, beside 500 tools as JSON."""

import gc
from collections.abc import Iterator
from functools import partial
from time import process_time

from converter import Project, convert

from .measure import interleaved, ratio, real_tools

_LINES = 1_000
_FILES, _CHARACTERS, _TOOLS = 100, 1_000_000, 3
_PYTHON = (
    """from typing import Literal

from mcp.server.fastmcp import FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("depot")
""",
    '''

class Parcel{n}(BaseModel):
    """A parcel that waits for a van."""

    weight: float = Field(description="In kilograms", gt=0, le={n}5)
    labels: list[str] = []


@mcp.tool()
async def ship_{n}(parcel: Parcel{n}, speed: Literal["slow", "fast"] = "slow", to: str | None = None) -> str:
    """Sends a parcel.

    Args:
        parcel: What to send.
        speed: How soon it must arrive.
    """
    if parcel.weight > 20 and speed == "fast":
        return "Too heavy."
    answer = await depot.post("/parcels", json=parcel.model_dump())
    return f"Sent as {{answer['id']}}."
''',
)
_TYPESCRIPT = (
    """import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const server = new McpServer({ name: "depot", version: "1.0.0" });
""",
    """
const parcel{n} = z.object({{
  weight: z.number().positive().max({n}5).describe("In kilograms"),
  labels: z.array(z.string()).default([]),
}});

server.registerTool(
  "ship_{n}",
  {{
    description: "Sends a parcel.",
    inputSchema: {{ parcel: parcel{n}, speed: z.enum(["slow", "fast"]), note: z.string().optional() }},
  }},
  async ({{ parcel, speed }}) => {{
    if (parcel.weight > 20 && speed === "fast") {{
      return {{ content: [{{ type: "text", text: "Too heavy." }}] }};
    }}
    const answer = await depot.post<Answer>("/parcels", parcel);
    return {{ content: [{{ type: "text", text: `Sent as ${{answer.id}}.` }}] }};
  }},
);
""",
)

_PYTHON_HELPER = """

async def fetch_{n}(client, path: str, pages: int = 3) -> list[dict]:
    rows = []
    for page in range(pages):
        reply = await client.get(f"/{n}/{{path}}", params={{"page": page}})
        if reply.status_code == 404:
            break
        rows += [row for row in reply.json()["rows"] if not row.get("deleted")]
    return sorted(rows, key=lambda row: row["id"])
"""
_TYPESCRIPT_HELPER = """
export async function fetch{n}(client: Client, path: string, pages = 3): Promise<Row[]> {{
  const rows: Row[] = [];
  for (let page = 0; page < pages; page++) {{
    const reply = await client.get(`/{n}/${{path}}`, {{ params: {{ page }} }});
    if (reply.status === 404) break;
    rows.push(...reply.data.rows.filter((row: Row) => !row.deleted));
  }}
  return rows.sort((a, b) => a.id - b.id);
}}
"""
# The suffix, a helper, a module's imports, the line that imports a module, and the lines around those.
_MODULES = {
    "Python": (
        ".py",
        _PYTHON_HELPER,
        "from typing import Literal\nfrom pydantic import BaseModel, Field\nfrom .app import mcp\n",
        "from . import {}\n",
        ("from .app import mcp\n", "mcp.run()\n"),
    ),
    "TypeScript": (
        ".ts",
        _TYPESCRIPT_HELPER,
        'import { z } from "zod";\nimport { server } from "./app.js";\n',
        'import "./{}.js";\n',
        ('import { server } from "./app.js";\n', "await server.connect(transport);\n"),
    ),
}
_MANIFESTS = {
    "Python": {"requirements.txt": "mcp==1.26.0\npydantic\n"},
    "TypeScript": {
        "package.json": '{"dependencies": {"@modelcontextprotocol/sdk": "^1.26.0", "zod": "^4.1.0"}}'
    },
}


def _milliseconds(source: str | Project) -> float:
    gc.collect()  # or the garbage of one side is collected in the time of the other
    start = process_time()
    convert(source, "openai-chat").as_dict()
    return (process_time() - start) * 1000


def _project(language: str, head: str, tool: str) -> Project:
    """Modules of three tools each. As in a real project, the rest is code that handlers call."""
    suffix, helper, own, imported, start = _MODULES[language]
    modules = {}
    for number in range(_FILES - 3):
        text = own + "".join(tool.format(n=number * _TOOLS + n) for n in range(1, _TOOLS + 1))
        while len(text) < _CHARACTERS // (_FILES - 3):
            text += helper.format(n=len(text))
        modules[f"part{number}"] = text
    modules["app"] = head.replace("const server", "export const server")
    modules["main"] = start[0] + "".join(map(imported.format, [*modules][:-1])) + start[1]
    return Project({f"depot/{name}{suffix}": text for name, text in modules.items()} | _MANIFESTS[language])


def _check(source: str | Project, count: int) -> None:
    report = convert(source, "openai-chat")
    if not report.complete or [entry["status"] for entry in report.tools] != ["converted"] * count:
        raise RuntimeError("The source was not read.")


def times() -> Iterator[str]:
    listed = partial(_milliseconds, real_tools())
    for language, (head, tool) in (("Python", _PYTHON), ("TypeScript", _TYPESCRIPT)):
        count = _LINES // tool.count("\n")
        text = head + "".join(tool.format(n=n) for n in range(1, count + 1))
        _check(text, count)
        medians = interleaved(11, partial(_milliseconds, text), listed)
        yield ratio(f"{_LINES:,} lines of {language} with {count} tools, over 500 tools as JSON", medians, 3)
        project, count = _project(language, head, tool), (_FILES - 3) * _TOOLS
        _check(project, count)
        medians = interleaved(5, partial(_milliseconds, project), listed)
        yield ratio(f"{_FILES} files and 1 MB of {language} with {count} tools, over the same", medians, 40)
        few, many = (head + "".join(tool.format(n=n) for n in range(1, size + 1)) for size in (100, 1000))
        medians = interleaved(3, partial(_milliseconds, many), partial(_milliseconds, few))
        yield ratio(f"1,000 tools in one file of {language}, over 100", medians, 15)
