"""Runs in Pyodide under Node, since only the Python that loads a .pyc file can compile it.

Packs the standard library, the installed wheels and our own code into the one archive that the tab loads.
"""

import marshal
import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# Parts of the standard library that nothing in the tab imports.
_LEFT_OUT = {
    *(
        "_pyrepl",
        "asyncio",
        "ctypes",
        "dbm",
        "doctest",
        "ftplib",
        "html",
        "imaplib",
        "mailbox",
        "multiprocessing",
    ),
    *("optparse", "pdb", "pickletools", "pydoc", "smtplib", "sqlite3", "statistics", "tarfile", "tomllib"),
    *("unittest", "wsgiref", "xml", "xmlrpc", "zoneinfo", "_pyio", "_pydatetime", "argparse", "difflib"),
}
# The worker calls Python synchronously. Importing the event loop would be a tenth of Pyodide's start-up.
_EMPTIED = {
    "asyncio.py": b"def get_event_loop(): raise RuntimeError('There is no event loop.')",
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
}
_ENCODINGS = ("__init__", "aliases", "ascii", "latin_1", "idna", "cp437", "utf_", "unicode_escape", "raw_")


def _files(project: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as stock:
        yield from ((name, stock.read(name)) for name in stock.namelist() if not name.endswith("/"))
    for base, pattern in (
        (Path(sysconfig.get_path("purelib")), "**/*"),
        (project, "converter/**/*.py"),
        (project, "app.py"),
        (project / "runtime", "rpds.py"),
    ):
        paths = sorted(path for path in base.glob(pattern) if path.is_file())
        yield from ((path.relative_to(base).as_posix(), path.read_bytes()) for path in paths)


def _is_wanted(name: str) -> bool:
    first, *rest = name.removesuffix(".py").split("/")
    if first == "encodings":
        return rest[0].startswith(_ENCODINGS)
    is_test = not {"tests", "benchmarks", "__pycache__"}.isdisjoint(rest)
    return not (
        first in _LEFT_OUT or is_test or first.endswith(".dist-info") or name.endswith((".pyi", ".typed"))
    )


def _compiled(name: str, source: bytes) -> bytes:
    # Pyodide reads its docstrings as it starts, and a dataclass without one takes the time to write one.
    code = compile(
        source, name, "exec", dont_inherit=True, optimize=1 if re.match("_?pyodide|converter", name) else 2
    )
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def pack(project: str, destination: str) -> None:
    with ZipFile(destination, "w") as archive:
        files = {name: content for name, content in _files(Path(project)) if _is_wanted(name)} | _EMPTIED
        for name, content in files.items():
            if name.endswith(".py"):
                name, content = name + "c", _compiled(name, content)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
