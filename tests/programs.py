"""Other programs that some tests need."""

import os
import shutil
import socket

import pytest


def require(name, *folders):
    """The program's path. Without it the test is skipped, or under CI fails."""
    search = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    if found := shutil.which(name, path=search):
        return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} isn't installed.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
