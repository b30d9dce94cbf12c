import pytest

from characters.models import Character
from combat import models
from combat.campaign.game import game_of
from combat.inventory.goods import COIN, OUTSIDE, Goods, Holder, Transfer, pack_of
from combat.inventory.operations import ledger
from tests.journal.writing import viewer_of
from tests.table import Table, client_for

GEAR_FIELDS = {
    "3d6": {"melee": models.MeleeWeapon, "ranged": models.RangedWeapon, "armour": models.Armour},
    "megazoria": {
        "weapons": models.PoolWeapon,
        "shield": models.Shield,
        "armour": models.PoolArmour,
    },
}


class Party(Table):
    """Pau plays Ana, who has a sword in hand, and Teo plays Bea."""

    def __init__(self, system="3d6"):
        super().__init__(system)
        self.ana = self.character("Ana", ["sword"], owner=self.player)
        self.bea = self.character("Bea", owner=self.teammate)

    def item(self, key):
        return Goods.item(self.campaign.items.get(key=key))

    def grant(self, character, goods=COIN, quantity=1):
        move = Transfer(goods, quantity, OUTSIDE, Holder.of(character))
        return ledger.record(self.campaign, "marta", [move])

    def holds(self, character):
        """What is in their pack or, for None, in the stash."""
        return [held.counted for held in pack_of(self.campaign, character).movable]

    def carries(self, character):
        return [row.item.key for row in character.carried.all()]

    def sheet_data(self, user, character, kit=None):
        """The sheet's form as `user` gets it, with the items of `kit` chosen if it is given."""
        character = Character.objects.get(pk=character.pk)
        game = game_of(character.campaign)
        form = game.system.sheet_form(None, viewer_of(self, user), game, character)
        data = {field.name: field.value() for field in form}
        if kit is not None:
            items = [item for key in kit for item in game.items.values() if item.key == key]
            for name, kind in GEAR_FIELDS[game.system.key].items():
                data[name] = [item.pk for item in items if isinstance(item, kind)]
        if game.system.key == "megazoria":
            layers = [each if kit is not None else each["layer"] for each in data.pop("armour", [])]
            data |= {f"armour-{n}-layer": id for n, id in enumerate(layers)}
        return {k: v for k, v in data.items() if v is not None and v is not False}

    def edit(self, user, character, kit=None, **changes):
        data = self.sheet_data(user, character, kit) | changes
        return client_for(user).post(f"{character.get_absolute_url()}edit/", data)

    def post(self, user, path, about=None, **data):
        """To a path under the campaign, or under the character that it is `about`."""
        return client_for(user).post(
            f"{about.get_absolute_url() if about else self.url}{path}/", data
        )


@pytest.fixture
def party(db):
    return Party()


@pytest.fixture
def bandit(party):
    return party.character("Bandit", ["axe"], kind="template")
