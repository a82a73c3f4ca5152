"""Firefox and WebKit, through Selenium: Playwright drives only its own builds of them."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import tool

PASTE = """
  const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true });
  Object.defineProperty(event, "clipboardData", { value: { getData: () => arguments[0] } });
  document.getElementById("input").shadowRoot.querySelector(".cm-content").dispatchEvent(event);"""
OUTPUT = 'return document.getElementById("output").shadowRoot.querySelector(".cm-content").textContent'


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    program = installed("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = installed("MiniBrowser", *glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"))
    options.add_argument("--automation")
    with subprocess.Popen(
        [installed("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    ) as screen:
        try:
            environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_paste_bookmark_and_offline(start, host):
    with start() as driver:

        def wait(name):
            script = f"return document.documentElement.dataset.{name}"
            WebDriverWait(driver, 120).until(lambda _: driver.execute_script(script) == "ready")

        def convert(address):
            driver.get("about:blank")
            driver.get(host.url + address)
            wait("state")
            driver.execute_script(PASTE, json.dumps({"name": "a.b", "description": tool()["description"]}))
            wait("state")
            return json.loads(driver.execute_script(OUTPUT))

        assert convert("#to=openai-chat&fix_names=1")["function"]["name"] == "a_b"
        driver.find_element("css selector", "input[value=mcp]").click()
        wait("offline")
        host.stop()
        assert convert("")["inputSchema"] == {"type": "object", "additionalProperties": False}
        assert convert("#to=gemini")["functionDeclarations"][0]["name"] == "a.b"
