"""Campaigns of a given size, peopled with copies of the demo's characters."""

from itertools import count, cycle, islice

from django.db import transaction

from characters.access import everyone_in
from characters.models import Campaign, Character, Membership, User
from combat import operations
from combat.campaign.goods import COIN, OUTSIDE, STASH, Goods, Holder, Move
from combat.fights.fight import Fight
from combat.operations import checks, experience, ledger
from combat.rules.staging import Begin, Close, PutCondition
from megazoria.demo.builder import CampaignBuilder, enlist
from tests.checks import TRIALS
from tests.journal import write

numbers = count(1)


class Club(CampaignBuilder):
    def __init__(self, demo_slug):
        self.demo = Campaign.objects.get(slug=demo_slug)
        gm, player = new_user(), new_user()
        super().__init__(gm, player, name=f"Table {next(numbers)}", system=self.demo.system)

    def cast(self, size, kind, tactic="plain", **fields):
        models = self.demo.characters.filter(kind=Character.Kind.PLAYER)
        return [
            self.character(
                f"{model.name} {next(numbers)}",
                list(model.carried.filter(equipped=True).values_list("item__key", flat=True)),
                list(model.carried.filter(equipped=False).values_list("item__key", flat=True)),
                kind=kind,
                stats=model.stats | {"tactic": tactic},
                **fields,
            )
            for model in islice(cycle(models), size)
        ]

    def seat_player(self):
        user = new_user()
        Membership.objects.create(campaign=self.campaign, user=user)
        return self.cast(1, Character.Kind.PLAYER, owner=user)[0]

    def lineup(self, fighters, tactic="plain"):
        """The actions that start a fight between that many, each with a sheet of their own."""
        cast = self.cast(fighters, Character.Kind.TEMPLATE, tactic)
        return enlist(*cast[::2], side=0), enlist(*cast[1::2], side=1), Begin()

    def fight(self, *actions):
        return self.encounter(f"Fight {next(numbers)}", ("Red", "Blue"), *actions)

    @transaction.atomic
    def restart(self, fight, lineup, at_entry):
        """Undo everything, then fight and undo again until the log is that long, and start anew."""
        fight = self.undo_all(Fight.load(self.campaign, fight.encounter.pk))
        while fight.seq < at_entry:
            fight = self.undo_all(self.play_on(self.play(fight, *lineup), 20))
        return self.play(fight, *lineup)

    def undo_all(self, fight):
        while fight.head.to_undo is not None:
            fight = operations.undo(fight, fight.seq, self.gm.username)
        return fight

    @transaction.atomic
    def grow(self, characters, encounters):
        """One character in five is a player's. One fight is running, and the rest are over."""
        self.cast(characters // 5, Character.Kind.PLAYER)
        self.cast(characters - characters // 5 - 4, Character.Kind.NPC)
        lineup = self.lineup(4)
        for _ in range(encounters - 1):
            self.play(self.play_on(self.fight(*lineup), 5), Close())
        self.play_on(self.fight(*lineup), 5)
        return self.campaign

    @transaction.atomic
    def age(self, scale):
        """Add a past of that many times 200 pages, 50 characters, 20 fights, 100 checks and
        2,000 ledger rows. Return a player who has been there throughout.
        """
        own = self.seat_player()
        gm = everyone_in(self.grow(50 * scale - 1, 20 * scale))[self.gm.pk]
        party = list(self.campaign.characters.filter(kind=Character.Kind.PLAYER))
        for number in range(200 * scale):
            audience, kind = "all" if number % 4 else "gms", "note" if number % 10 else "session"
            write(gm, f"Page {number}", "A word or two. " * 100, audience, kind=kind)
        for _ in range(100 * scale):
            check = checks.ask(gm, [own], TRIALS[self.campaign.system])
            checks.roll(gm, list(check.rolls.all()))
        for number in range(100 * scale):
            moves = [Move(Goods.thing(f"Thing {number // 10}"), 1, OUTSIDE, STASH)]
            moves += [Move(COIN, 5, OUTSIDE, Holder.pack(each)) for each in party[:9]]
            moves += experience.awards(party[:10], 1)
            ledger.record(self.campaign, gm.name, moves)
        return own.owner


def bleeding(fight, side):
    """The actions that make that side bleed."""
    [condition] = [each for each in fight.scene.tables.conditions if each.key == "bleeding"]
    fighters = fight.scene.state.fighters
    return [PutCondition(each.id, condition) for each in fighters if each.side == side]


def new_user():
    return User.objects.create_user(f"user-{next(numbers)}")
