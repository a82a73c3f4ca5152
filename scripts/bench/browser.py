"""Start-up, size, speed and smoothness in Chromium."""

import gzip
import json
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from converter.formats import FORMATS

from ..browsers import QUIET_FLAGS, chromium_on_path
from ..environment import ROOT
from ..server import Handler, server_for
from .measure import ratio, real_tools, result

_BARE = """<script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  await loadPyodide({ packageBaseUrl: location.href });
  window.finished = performance.now();
</script>"""
_PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const editor = document.getElementById("input").shadowRoot.querySelector(".cm-content");
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
_UNTIL_FIRST_RESULT = f"""addEventListener("DOMContentLoaded", () => {{
  if (!document.getElementById("input")) return;
  ({_PASTE})({json.dumps(json.dumps(FORMATS["mcp"].example))});
  new MutationObserver(() => (window.finished ??= performance.now()))
    .observe(document.getElementById("detected"), {{ childList: true }});
}});"""
_TIME_IN_THE_TAB = """
import gc, json, time
from converter import convert

def timed(work):
    gc.collect()
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000

ours = lambda: convert(text, "anthropic").as_dict()
theirs = lambda: json.dumps(json.loads(text), indent=2)
json.dumps([(timed(ours), timed(theirs)) for _ in range(31)])
"""


@contextmanager
def _site(sent: list[Path] | None = None) -> Iterator[tuple[Browser, str]]:
    """Serves our site at /site/ and the stock runtime at /bare/."""

    class Counting(Handler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            if sent is not None:
                sent.append(Path(source.name))
            super().copyfile(source, outputfile)

    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        shutil.copytree(ROOT / "dist", folder / "site")
        shutil.copytree(ROOT / "node_modules" / "pyodide", folder / "bare")
        (folder / "bare" / "index.html").write_text(_BARE)
        (folder / "blank.html").write_text("")
        server = server_for(folder, handler=Counting)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium_on_path(), args=QUIET_FLAGS)
        yield browser, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def _load(page: Page, url: str) -> float:
    page.goto("about:blank")
    page.wait_for_timeout(1000)
    page.goto(url)
    while not (finished := page.evaluate("window.finished")):
        page.wait_for_timeout(250)
    if "site" in url:
        page.wait_for_selector("html[data-offline=ready]")
    return float(finished)


def _profile(browser: Browser, folder: str) -> Any:
    """A profile on disk: a private window's cache would not keep files this large."""
    return browser.browser_type.launch_persistent_context(
        folder, executable_path=chromium_on_path(), args=QUIET_FLAGS
    )


def startup() -> Iterator[str]:
    times: dict[str, list[tuple[float, float]]] = {"site": [], "bare": []}
    with _site() as (browser, origin):
        for name in [*times] * 21:
            with TemporaryDirectory() as folder, _profile(browser, folder) as context:
                context.add_init_script(_UNTIL_FIRST_RESULT)
                page = context.new_page()
                times[name].append((_load(page, f"{origin}/{name}/"), _load(page, f"{origin}/{name}/")))
        yield f"Chromium {browser.version}"
    for index, state in enumerate(("cold", "warm")):
        ours, bare = (median(run[index] for run in runs) for runs in times.values())
        yield ratio(f"Open the page until the first result, {state}", (ours, bare), 0.55)


def bytes_fetched() -> Iterator[str]:
    sent: list[Path] = []
    with (
        _site(sent) as (browser, origin),
        TemporaryDirectory() as folder,
        _profile(browser, folder) as context,
    ):
        context.add_init_script(_UNTIL_FIRST_RESULT)
        _load(context.new_page(), f"{origin}/site/")
        total = sum(len(gzip.compress(path.read_bytes(), 6)) for path in sent)
    yield result("Megabytes fetched by the first load, gzipped", total / 1e6, 7.5, f"{len(sent)} responses")


def conversion() -> Iterator[str]:
    script = """async ([assets, code, text]) => {
      const { loadPyodide } = await import("/bare/pyodide.mjs");
      const stdLibURL = `/site/${assets}/python.zip`;
      const pyodide = await loadPyodide({ packageBaseUrl: location.href, stdLibURL });
      pyodide.globals.set("text", text);
      return JSON.parse(pyodide.runPython(code));
    }"""
    with _site() as (browser, origin):
        page = browser.new_page()
        page.goto(f"{origin}/blank.html")
        assets = next((ROOT / "dist").glob("assets-*")).name
        ours, theirs = zip(*page.evaluate(script, [assets, _TIME_IN_THE_TAB, real_tools()]), strict=True)
    yield ratio("500 tools for Anthropic, in the tab", (median(ours), median(theirs)), 5)


def smoothness() -> Iterator[str]:
    watch = """() => {
      const from = performance.now();
      window.tasks = [0];
      new PerformanceObserver((list) => {
        for (const task of list.getEntries()) if (task.startTime > from) tasks.push(task.duration);
      }).observe({ type: "longtask" });
    }"""
    longest = []
    with _site() as (browser, origin):
        for _ in range(5):
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(f"{origin}/site/")
                page.wait_for_selector("html[data-offline=ready]")
                page.get_by_role("textbox", name="Tool definitions").click()
                page.evaluate(_PASTE, real_tools(10))
                page.evaluate(watch)
                page.mouse.move(900, 300)
                for _ in range(20):
                    page.keyboard.type(" ")
                    page.mouse.wheel(0, 400)
                    page.wait_for_timeout(150)
                page.wait_for_selector("html[data-state=ready] #badge-mcp:not(:empty)", timeout=180_000)
                longest.append(page.evaluate("Math.max(...tasks)"))
    detail = f"each run: {', '.join(f'{task:.0f}' for task in longest)}; 0 means under 50"
    yield result("Longest task in ms while 5,000 tools convert", median(longest), 100, detail)
