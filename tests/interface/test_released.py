"""A program written against any release still runs."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.interface.comparing import breaks
from tests.interface.describing import PACKAGES, describe_module

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def test_no_released_name_or_signature_is_broken():
    lists = [path.read_text(encoding="utf-8") for path in HERE.glob("releases/*.txt")]
    assert lists
    assert all(lists)
    found = breaks(line for each in lists for line in each.splitlines())
    assert not found, "\n".join(found)


def test_the_reference_names_what_is_checked():
    assert [name for name in PACKAGES if f"`{name}`" not in REFERENCE] == []


def test_the_references_example_prints_what_it_says():
    code, output = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", REFERENCE, re.S).groups()
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == output


SAMPLE = """
from enum import StrEnum
from math import ceil
from msgspec import Struct

LIMIT = 10

class Zone(StrEnum):
    HEAD = "head"
    NECK = "neck"

class Wound(Struct):
    zone: Zone
    points: int

    @property
    def mortal(self): ...

class Refused(Exception):
    def __init__(self, key, /):
        self.reason = key

def roll(name, count=1, *, by=0, **typed): ...
def _helper(): ...
"""


@pytest.fixture
def after_editing(tmp_path, monkeypatch):
    """Releases the sample, edits it, and returns what that broke."""
    monkeypatch.syspath_prepend(tmp_path)

    def edit(old, new):
        assert old in SAMPLE
        (tmp_path / "before.py").write_text(SAMPLE)
        (tmp_path / "after.py").write_text(SAMPLE.replace(old, new))
        released = describe_module(import_module("before"))
        found = breaks(line.replace("before:", "after:") for line in released)
        return [re.sub(r"^after:|\(.*\)", "", each) for each in found]

    yield edit
    del sys.modules["before"], sys.modules["after"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("def roll", "def throw", "roll: is gone"),
        ("LIMIT = 10", "", "LIMIT: is gone"),
        ('NECK = "neck"', "", "Zone.NECK: is gone"),
        ("self.reason", "self.why", "Refused.reason: is gone"),
        ("@property", "", "Wound.mortal: has become a function"),
        ("name, count=1", "count=1, name=''", "roll: name has moved"),
        ("name, count=1", "name, sides=6, count=1", "roll: count has moved"),
        ("count=1, *,", "*, count=1,", "roll: count has moved"),
        ("zone: Zone\n    points: int", "points: int\n    zone: Zone", "Wound: zone has moved"),
        ("by=0", "roller=0", "roll: by is gone"),
        (", **typed", "", "roll: **typed is gone"),
        ("count=1", "count", "roll: count needs a default"),
        ("points: int", "points: int\n    depth: int", "Wound: depth needs a default"),
    ],
)
def test_a_break_is_found(after_editing, old, new, fault):
    assert fault in after_editing(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from math import ceil", ""),
        ("def _helper(): ...", ""),
        ("LIMIT = 10", "LIMIT = 20"),
        ("LIMIT = 10", "from math import pi as LIMIT"),
        ("count=1, *, by=0", "count=1, sides=6, *, loud=False, by=0"),
        ("points: int", "points: int\n    depth: int = 0"),
        ("key, /):\n        self.reason = key", "why, /):\n        self.reason = why"),
    ],
)
def test_a_harmless_change_is_not_a_break(after_editing, old, new):
    assert after_editing(old, new) == []
