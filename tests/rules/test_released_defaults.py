"""Stored JSON leaves defaults out, so changing one would change what is stored."""

import json
from pathlib import Path

import pytest

from tests.rules.defaults import REQUIRED, defaults

FIXTURE = Path(__file__).parents[1] / "fixtures" / "first-release-defaults.json"
RELEASED = json.loads(FIXTURE.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def today():
    return defaults()


def test_released_fields_keep_their_order_and_their_defaults(today):
    for name, fields in RELEASED.items():
        assert list(today[name].items())[: len(fields)] == list(fields.items()), name


def test_a_field_added_since_has_a_default(today):
    for name, fields in RELEASED.items():
        assert REQUIRED not in list(today[name].values())[len(fields) :], name
