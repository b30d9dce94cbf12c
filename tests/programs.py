"""Other programs that some tests need."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

# The headless shell comes first: it opens a window for a third of the full browser's CPU time.
BROWSER_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
BROWSER_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def require(name, *folders):
    """The program's path. Without it the test is skipped, or under CI fails."""
    search = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    found = shutil.which(name, path=search)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} isn't installed.")
    return found


def find_chromium(playwright):
    own = playwright.chromium.executable_path
    for candidate in (os.environ.get("CHROMIUM"), *BROWSER_NAMES, *BROWSER_PLACES, own):
        if candidate and (found := shutil.which(candidate)):
            return found
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
    return own if Path(own).exists() else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
