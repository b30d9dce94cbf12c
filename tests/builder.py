"""Builds a campaign through the same operations that the views use."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import get_language

from characters.models import Campaign, Character, Membership, User
from combat import operations
from combat.campaign.game import create_campaign
from combat.encounters.fight import Fight
from combat.models import Carried
from combat.rules.orders import Enlist


class CampaignBuilder:
    def __init__(self, gm: User, player: User, **fields: Any) -> None:
        self.gm = gm
        self.campaign = create_campaign(Campaign(language=get_language() or "en", **fields), gm)
        Membership.objects.create(campaign=self.campaign, user=player)
        self._items = dict(self.campaign.items.values_list("key", "pk"))

    def character(
        self, name: str, equipped: Sequence[str], spare: Sequence[str] = (), **fields: Any
    ) -> Character:
        """Create a character. `equipped` and `spare` are keys of stock items."""
        character = Character.objects.create(campaign=self.campaign, name=name, **fields)
        Carried.objects.bulk_create(
            Carried(
                character=character,
                item_id=self._items[key],
                position=position,
                equipped=key in equipped,
            )
            for position, key in enumerate([*equipped, *spare])
        )
        return character

    def encounter(self, name: str, sides: Sequence[str], *actions: Any, notes: str = "") -> Fight:
        fight = operations.prepare(self.campaign, self.gm.username, name, sides, notes)
        return self.play(fight, *actions)

    def play(self, fight: Fight, *actions: Any) -> Fight:
        for action in actions:
            fight = operations.play(fight, fight.seq, self.gm.username, action)
        return fight


def enlist(*characters: Character, side: int, copies: int = 1, hidden: bool = False) -> Enlist:
    return Enlist(tuple(str(each.uid) for each in characters), side, copies, hidden)
