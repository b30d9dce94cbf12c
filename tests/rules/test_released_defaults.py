"""Stored JSON leaves defaults out, so changing one would change what is stored."""

import json
from pathlib import Path

import pytest

from tests.rules.defaults import REQUIRED, defaults

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILES = [FIXTURES / "first-release-defaults.json", *FIXTURES.glob("*/defaults.json")]
# Stored JSON has no class names, so a class is free to take another.
RENAMED = {
    "combat.rules.pool.actions.Place": "combat.rules.pool.actions.SetPair",
    "combat.rules.pool.tables.Chart": "combat.rules.pool.tables.LocationChart",
    "combat.rules.pool.tables.Exchange": "combat.rules.pool.tables.ExchangeRules",
    "combat.rules.scene.Condition": "combat.rules.scene.Reminder",
    "combat.rules.staging.AddCondition": "combat.rules.staging.AddReminder",
    "combat.rules.staging.RemoveCondition": "combat.rules.staging.RemoveReminder",
    "combat.rules.three_d6.checks.Trial": "combat.rules.three_d6.actions.Trial",
}
# An entry keeps these orders as a record only: nothing reads them back.
UNREAD = {"combat.rules.orders.QuickFoe", "combat.rules.orders.Recruit"}
RELEASED = [
    (RENAMED.get(name, name), fields)
    for file in FILES
    for name, fields in json.loads(file.read_bytes()).items()
    if name not in UNREAD
]


@pytest.fixture(scope="module")
def today():
    return defaults()


def test_released_fields_keep_their_order_and_their_defaults(today):
    for name, fields in RELEASED:
        assert list(today[name].items())[: len(fields)] == list(fields.items()), name


def test_a_field_added_since_has_a_default(today):
    for name, fields in RELEASED:
        assert REQUIRED not in list(today[name].values())[len(fields) :], name
