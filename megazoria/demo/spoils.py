"""Each demo's packs and experience, three game nights in."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from characters.models import Character, User
from combat.encounters.fight import Fight
from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer
from combat.inventory.operations import experience, ledger, packs


class Accounts:
    """Writes the demo's ledger.

    The first of the `party` is the player's. `fight` is the closed one of the second night.
    """

    def __init__(self, fight: Fight, gm: User, player: User, party: Sequence[Character]) -> None:
        self.campaign, self.encounter, self.party = fight.campaign, fight.encounter, party
        self.gm, self.player = gm.username, player.username

    def first_night(self, pay: int, why: str, belongings: Sequence[tuple[str, int]]) -> None:
        moves = []
        for character, (name, quantity) in zip(self.party, belongings, strict=True):
            pack = Holder.pack(character)
            moves += [
                Transfer(COIN, pay, OUTSIDE, pack),
                Transfer(Goods.thing(name), quantity, OUTSIDE, pack),
            ]
        ledger.record(self.campaign, self.gm, moves, why)
        experience.award(self.campaign, self.gm, self.party, 8, _("The first night"))

    def second_night(self, coin: int, thing: str, bought: str) -> None:
        moves = [
            Transfer(COIN, coin, OUTSIDE, STASH),
            Transfer(Goods.thing(thing), 1, OUTSIDE, STASH),
        ]
        for kind, own in (
            (ledger.Kind.SPOILS, moves),
            (ledger.Kind.AWARD, experience.awards(self.party, 10)),
        ):
            reason = self.encounter.title
            ledger.record(self.campaign, self.gm, own, reason, kind=kind, encounter=self.encounter)
        packs.buy(self.campaign, self.player, self.party[0], self.campaign.items.get(key=bought), 1)

    def ask(self, statistic: str, level: int, why: str) -> None:
        experience.ask(self.campaign, self.player, self.party[0], statistic, level, why)


def fill_3d6(fight: Fight, gm: User, player: User, party: Sequence[Character]) -> None:
    accounts = Accounts(fight, gm, player, party)
    belongings = (_("Old officer's badge"), 1), (_("Star charts"), 1), (_("Spare fuse"), 6)
    accounts.first_night(400, _("Wages for the salt run"), belongings)
    accounts.second_night(35, _("The route, copied by hand"), "stun-grenade")
    accounts.ask("agility", 15, _("Dodging stools at the Salt Lamp"))


def fill_pool(fight: Fight, gm: User, player: User, party: Sequence[Character]) -> None:
    accounts = Accounts(fight, gm, player, party)
    belongings = (_("Whetstone"), 1), (_("Torch"), 4), (_("Rope, 20 metres"), 1)
    accounts.first_night(40, _("Half the merchant's fee"), belongings)
    accounts.second_night(14, _("A poacher's lantern"), "greaves")
    accounts.ask("skill-sword", 5, _("Drills with Mencía every dawn"))
