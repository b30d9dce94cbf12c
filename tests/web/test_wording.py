"""Counts agree with their nouns, and the calculator can be found."""

import re

import pytest
from django.test import Client
from django.utils import translation

from combat.campaign import narration
from combat.rules.steps import Step
from combat.systems import SYSTEMS
from tests.table import Table, client_for

OTHER_ARGS = {"fighter": "Ana", "points": 4, "successes": 0, "total": 13, "low": 1, "high": 6}


@pytest.mark.parametrize(
    ("key", "count", "language", "one", "two"),
    [
        ("corrected", "old", "en", "from 1 point to 4", "from 2 points to 4"),
        ("corrected", "old", "es", "de 1 punto a 4", "de 2 puntos a 4"),
        ("spend.too_much", "cost", "en", "1 success,", "2 successes,"),
        ("spend.too_much", "cost", "es", "1 éxito,", "2 éxitos,"),
        ("dice.no_such_total", "dice", "en", "1 die can't", "2 dice can't"),
        ("dice.no_such_total", "dice", "es", "1 dado no puede ", "2 dados no pueden "),
    ],
)
def test_a_count_agrees_with_its_noun(key, count, language, one, two):
    with translation.override(language):
        for number, expected in (1, one), (2, two):
            step = Step(key, args=OTHER_ARGS | {count: number})
            assert expected in narration.say(step, SYSTEMS["megazoria"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_rules_link_to_their_own_systems_calculator(db, system):
    table = Table(system)
    page = client_for(table.player).get(f"{table.url}rules/").text
    link = re.search(rf'href="(/calculator/{system}/\w+/)"', page)[1]
    assert Client().get(link).status_code == 200


def test_the_calculator_is_linked_inside_a_campaign_and_when_signed_out(table):
    for page in client_for(table.player).get(table.url), Client().get("/", follow=True):
        assert 'href="/calculator/"' in page.text
