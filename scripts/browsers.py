"""Finding a Chromium for Playwright: on PATH, else Playwright's own, else the system's package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# Without these, Chromium calls home at every start.
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def _playwright_has_chromium() -> bool:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return True
    return subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode == 0


def _install_system_package() -> None:
    if not shutil.which("apt-get"):
        sys.exit("No Chromium was found. Install it, and put it on PATH.")
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "-y", "chromium"], check=True)


if __name__ == "__main__" and not chromium_on_path() and not _playwright_has_chromium():
    _install_system_package()
