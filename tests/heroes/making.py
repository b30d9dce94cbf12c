"""Going through guided creation as a browser with no script would."""

import re
from html import unescape

from characters.models import Campaign, Character
from combat.campaign.catalogue import save_table
from combat.campaign.game import game_of
from tests.table import Table, client_for

SOLDIER = {"way": "life", "childhood": "forge", "youth": "siege", "trade": "soldier"}
MARINE = {"way": "life", "childhood": "heavy", "youth": "mines", "trade": "marine"}


class Creation(Table):
    def __init__(self, system="megazoria"):
        super().__init__(system)
        self.route = f"{self.url}characters/new/hero/"

    @property
    def game(self):
        return game_of(Campaign.objects.get(pk=self.campaign.pk))

    def set_table(self, key, table):
        save_table(self.campaign, key, table)

    def screen(self, step, answers, user=None):
        return client_for(user or self.player).get(self.route, answers | {"step": step})

    def finish(self, answers, user=None):
        return client_for(user or self.player).post(self.route, {"name": "Runa"} | answers)

    def made(self, answers, user=None):
        response = self.finish(answers, user)
        assert response.status_code == 302, words(response)
        return Character.objects.latest("pk")

    def refusal(self, answers):
        before = Character.objects.count()
        response = self.finish(answers)
        assert (response.status_code, Character.objects.count()) == (422, before)
        return response


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def kit_of(character):
    return [(row.item.key, row.equipped) for row in character.carried.order_by("position")]


def coins_of(character):
    return sum(character.holdings.filter(kind="coin").values_list("quantity", flat=True))
