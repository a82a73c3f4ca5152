"""Offline use, new releases, and a runtime that fails."""

import json

import pytest
from playwright.sync_api import expect

from scripts.site import seal
from tests.browser.tab import Tab
from tests.support import DATA, ROOT, obj, tool

REMEMBER_WORKERS = """
  const Original = Worker;
  window.workers = [];
  window.Worker = class extends Original { constructor(...given) { super(...given); workers.push(this); } };"""


def test_it_works_offline_after_the_first_load(tab, host):
    tab.wait_for_offline_copy()
    host.stop()
    tab.open(f"{host.url}index.html?from=bookmark#to=mcp").paste(
        (DATA / "pastes" / "yaml-list.txt").read_text()
    )
    assert json.loads(tab.copied())[0]["name"] == "restart_service"
    assert "is not a type" in tab.paste(tool(schema=obj(a={"type": "dict"}))).text("#findings")
    tab.wait_for_offline_copy()


def test_a_new_release_replaces_the_old_whole_and_reloads_no_tab(tab, host):
    tab.page.evaluate("caches.open('another-tool')")
    tab.paste(tool()).wait_for_offline_copy()
    next(host.folder.glob("assets-*")).rename(host.folder / "assets")
    seal(host.folder, (ROOT / "index.html").read_text(encoding="utf-8").replace("<title>", "<title>New "))
    tab.page.evaluate(
        """async () => {
          const changed = new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
          await (await navigator.serviceWorker.ready).update();
          await changed;
        }"""
    )
    assert tab.page.title() == "Tool Converter" and "get_weather" in tab.choose("mcp").copied()
    host.stop()
    tab.open(host.url).wait_for_offline_copy()
    assert tab.page.title() == "New Tool Converter"
    other, ours = tab.page.evaluate("caches.keys()")
    assert other == "another-tool" and ours.endswith(next(host.folder.glob("assets-*")).name)


@pytest.mark.parametrize("file", ["worker.js", "pyodide.asm.wasm", "python.zip"])
def test_a_runtime_that_fails_to_load_says_so_and_recovers(context, host, file):
    host.missing = file
    tab = Tab(context.new_page()).open(host.url, "failed")
    expect(tab.page.locator("#verdict")).to_contain_text("could not be loaded")
    tab.input.fill('{"name": "kept"}')
    host.missing = None
    assert json.loads(tab.wait().copied())["name"] == "kept"


def test_a_worker_that_dies_is_replaced(context, host):
    context.add_init_script(REMEMBER_WORKERS)
    tab = Tab(context.new_page()).open(host.url)
    tab.page.evaluate("workers[0].terminate()")
    tab.paste(tool(), "failed")
    assert "get_weather" in tab.wait().copied()


def test_text_pasted_while_loading_is_kept(context, host):
    held = []
    context.route("**/python.zip", lambda route: held.append(route))
    tab = Tab(context.new_page()).open(host.url, "loading").paste(tool(), "loading")
    expect(tab.page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    context.unroute("**/python.zip")
    assert "get_weather" in tab.wait().copied()


def test_a_host_that_mislabels_webassembly(context, host):
    host.mime_type = "application/octet-stream"
    assert "get_weather" in Tab(context.new_page()).open(host.url).paste(tool()).copied()


def test_the_site_carries_its_licences(host):
    licences = next(host.folder.glob("assets-*/licenses.txt")).read_text(encoding="utf-8")
    for name in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "@codemirror/view",
        "jsonschema 4",
        "ruamel",
    ):
        assert name in licences
