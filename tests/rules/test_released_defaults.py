"""Stored JSON leaves defaults out, so changing one would change what is stored."""

import json
from pathlib import Path

import pytest

from tests.rules.defaults import REQUIRED, defaults

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILES = [FIXTURES / "first-release-defaults.json", *FIXTURES.glob("*/defaults.json")]
RELEASED = [each for file in FILES for each in json.loads(file.read_bytes()).items()]


@pytest.fixture(scope="module")
def today():
    return defaults()


def test_released_fields_keep_their_order_and_their_defaults(today):
    for name, fields in RELEASED:
        assert list(today[name].items())[: len(fields)] == list(fields.items()), name


def test_a_field_added_since_has_a_default(today):
    for name, fields in RELEASED:
        assert REQUIRED not in list(today[name].values())[len(fields) :], name
