"""The guards' `World`, with more people in it and a memory of what should be true."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random

import msgspec
from msgspec.structs import replace

from characters.access import everyone_in
from characters.models import Character
from combat.campaign.catalogue import save_table
from combat.campaign.game import game_of
from combat.days.queries import today
from combat.rules.playing import parts
from tests.board.motley import beast, shooter
from tests.guards.chronicle.books import Books
from tests.guards.world import World
from tests.table import client_for

DEEDS = {}
MISSILES = {"3d6": "handgun-.3x", "megazoria": "simple_bow"}


def deed(weight):
    """Marks something that can happen in a campaign. It returns whether it did."""

    def register(function):
        DEEDS[function] = weight
        return function

    return register


def is_secret(thing):
    return "secret-" in str(thing).lower()


def kinds_in(action):
    """An action that holds a secret counts as a second kind too."""
    for each in action, *parts(action):
        yield type(each).__name__
        if is_secret(each):
            yield f"secret {type(each).__name__}"


@dataclass
class Bout:
    """What is remembered of an encounter."""

    name: str
    # The scenes that Undo and Redo should bring back, the next one last.
    past: list = field(default_factory=list)
    undone: list = field(default_factory=list)
    health_before_closing: dict = field(default_factory=dict)
    # What reopening should take back: places in the ledger, NPCs' names and a word of the recap.
    entries: list = field(default_factory=list)
    kept: list = field(default_factory=list)
    recap: str = ""
    # The gear of the copies that was left with those who were kept.
    kept_gear: Counter = field(default_factory=Counter)

    def cut_ties(self):
        self.entries, self.kept, self.recap, self.kept_gear = [], [], "", Counter()


class Chronicle(World):
    def __init__(self, world, seed):
        vars(self).update(vars(world))
        self.random, self._numbers = Random(seed), count(1)
        self.campaign.items.filter(key__in=["sword", "axe", "helmet", "kevlar"]).update(price=7)
        self._items = dict(self.campaign.items.values_list("key", "pk"))
        shooter(self, "Cai", owner=self.player)
        beast(self, "Orc")
        self.character("Chief", ["sword"], ["knife"], kind="npc", reveal="name")
        missile = [MISSILES[self.campaign.system]]
        self.character("Dan", missile, owner=self.teammate)
        self.character("Sniper", missile, kind="template")
        if self.campaign.system == "3d6":
            self.edit_table("options", count_ammunition=True)
        self.clients = {user: client_for(user) for user in (self.gm, self.player, self.teammate)}
        self.books, self.bouts = Books(self.campaign), []
        # For each interval that can be undone: the day before it, and the health before and after.
        self.day, self.intervals = today(self.campaign), []
        # The GM-only passages that each page should have, by its key.
        self.passages = {}
        self.done = Counter()

    def word(self, label):
        """A name that nothing else has."""
        return f"{label}-{next(self._numbers):04}"

    def plant(self, label):
        return f"SECRET-{self.word(label)}"

    def is_new(self, action):
        return any(kind not in self.done for kind in kinds_in(action))

    def maybe(self, chance):
        return self.random.random() < chance

    def pick(self, options):
        """One of them, or None if there are none."""
        return self.random.choice(list(options) or [None])

    def some(self, options, most):
        options = list(options)
        return self.random.sample(options, min(self.random.randint(1, most), len(options)))

    @property
    def game(self):
        return game_of(self.campaign)

    @property
    def party(self):
        return self.campaign.characters.filter(kind=Character.Kind.PLAYER)

    @property
    def named(self):
        return self.campaign.characters.exclude(kind=Character.Kind.TEMPLATE).filter(archived=False)

    def edit_table(self, key, **changes):
        save_table(self.campaign, key, replace(getattr(self.game.tables, key), **changes))

    def viewer(self, user):
        return everyone_in(self.campaign)[user.pk]

    def health(self):
        """By name, the health on each sheet and whether they are dead."""
        kind, rows = self.game.system.rules.Health, self.named.values_list("name", "health", "dead")
        return {name: (msgspec.convert(health, kind), dead) for name, health, dead in rows}

    def post(self, user, url, **data):
        response = self.clients[user].post(url, data)
        assert response.status_code in (200, 302, 422), (url, data)
        return response
