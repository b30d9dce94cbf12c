import pytest

from combat.campaign.goods import COIN, OUTSIDE, Goods, Holder, Move, pack_of
from combat.operations import ledger
from tests.table import Table, client_for


class Party(Table):
    """Pau plays Ana, who has a sword in hand, and Teo plays Bea."""

    def __init__(self, system="3d6"):
        super().__init__(system)
        self.ana = self.character("Ana", ["sword"], owner=self.player)
        self.bea = self.character("Bea", owner=self.teammate)

    def item(self, key):
        return Goods.item(self.campaign.items.get(key=key))

    def grant(self, character, goods=COIN, quantity=1):
        move = Move(goods, quantity, OUTSIDE, Holder.of(character))
        return ledger.record(self.campaign, "marta", [move])

    def holds(self, character):
        """What is in their pack or, for None, in the stash."""
        return [held.counted for held in pack_of(self.campaign, character).movable]

    def carries(self, character):
        return [row.item.key for row in character.carried.all()]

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
