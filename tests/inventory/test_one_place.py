"""Whatever is done, in whatever order, each thing is in one place and the ledger says how.

The books here use none of the ledger's code. A holder is a place and a character's name, and a
transfer is an item's key (or "" for coin), a quantity, and two holders.

To play more: SEEDS=1-20 make soak ARGS=tests/inventory/test_one_place.py
"""

import os
from collections import Counter
from random import Random

import pytest

from combat import operations
from combat.inventory.forms.spoils import SpoilsForm
from combat.inventory.queries.spoils import Spoils
from combat.models import Carried
from combat.rules.seam import Status
from combat.rules.staging import Close, Mark
from combat.rules.steps import IllegalAction
from tests.inventory.conftest import Party
from tests.journal.writing import viewer_of
from tests.soaking import length

FIRST, _, LAST = os.environ.get("SEEDS", "1").partition("-")
STEPS, PRICE, COIN = length(20, 60), 3, ""
OUTSIDE, STASH = ("outside", ""), ("stash", "")
# Any number of the first fit on a sheet, and one of the second.
GEAR = {
    "3d6": (["knife", "sword", "axe"], ["kevlar", "ceramic"]),
    "megazoria": (["knife", "sword", "helmet"], ["buckler", "round_shield"]),
}


def opposite(transfers):
    return [(key, count, target, source) for key, count, source, target in reversed(transfers)]


class Story(Party):
    def __init__(self, system, seed):
        super().__init__(system)
        self.chance, (self.many, self.single) = Random(seed), GEAR[system]
        self.keys = self.many + self.single
        self.campaign.items.filter(key__in=self.keys).update(price=PRICE)
        self.thugs_kit = ["knife", self.single[0]]
        self.thug = self.character("Thug", self.thugs_kit, kind="template")
        self.people = {"Ana": self.ana, "Bea": self.bea}
        # What was on each sheet when it was made, and what everyone should hold now.
        self.opening = Counter({(("sheet", "Ana"), "sword"): 1})
        self.held = self.opening.copy()
        # The transfers of each entry that hasn't been reversed, by its id.
        self.standing = {}
        for name, character in self.people.items():
            self.grant(character, quantity=20)
            self.held[("pack", name), COIN] = 20
        self.fight()

    # The books

    def of(self, holder):
        return sorted(key for (own, key), count in self.held.items() if own == holder and count)

    def after(self, transfers):
        """What everyone would hold, or None if someone lacks something or a sheet has no room."""
        held = self.held.copy()
        for key, count, source, target in transfers:
            held[source, key] -= count * (source != OUTSIDE)
            held[target, key] += count * (target != OUTSIDE)
            alike = self.single if key in self.single else [key]
            if held[source, key] < 0 or (
                target[0] == "sheet" and sum(held[target, each] for each in alike) > 1
            ):
                return None
        return +held

    def write(self, transfers):
        """If the transfers are possible, they must be what the latest entry did."""
        if not transfers or (held := self.after(transfers)) is None:
            return False
        self.held = held
        self.standing[self.campaign.ledger.latest("pk").pk] = transfers
        return True

    def welcome(self, name, kit):
        self.people[name] = self.campaign.characters.get(name=name)
        for books in self.held, self.opening:
            books.update((("sheet", name), key) for key in kit)

    def left_with_copies(self):
        left = Counter(key for id in self.beaten - self.kept.keys() for key in self.copies_kit)
        for name in self.kept.values():
            left.update(key for key in self.copies_kit if not self.opening[("sheet", name), key])
        for pk in self.spoils & self.standing.keys():
            for key, count, source, _target in self.standing[pk]:
                left[key] -= count * (source == OUTSIDE)
        return left

    def audit(self):
        found, by_ledger = Counter(), self.opening.copy()
        for name, key, count in self.campaign.holdings.values_list(
            "character__name", "key", "quantity"
        ):
            found[("pack", name) if name else STASH, key] += count
        rows = Carried.objects.exclude(character=self.thug)
        found.update(
            (("sheet", name), key) for name, key in rows.values_list("character__name", "item__key")
        )
        for row in self.campaign.ledger_rows.all():
            by_ledger[(row.source, row.giver_name), row.key] -= row.quantity
            by_ledger[(row.target, row.taker_name), row.key] += row.quantity
        assert found == self.held
        assert found == Counter({at: n for at, n in by_ledger.items() if at[0] != OUTSIDE})

        copies, chiefs = Counter(), Counter()
        for goods, count, source in Spoils(self.seat.fight).loot:
            (chiefs if source.character else copies)[goods.key] += count
        assert copies == +self.left_with_copies()
        assert set(chiefs.values()) <= {1}
        assert chiefs.keys() <= set(self.chiefs_kit)

    # What can be done. Each returns whether it changed anything.

    def some_kit(self, keys):
        single = [key for key in self.single if key in keys]
        kit = [key for key in self.many if key in keys and self.chance.random() < 0.6]
        return kit + self.chance.sample(single, min(len(single), self.chance.randint(0, 1)))

    def someone(self):
        name = self.chance.choice(["Ana", "Bea", self.chief, *self.people])
        return (
            name,
            self.people[name],
            self.chance.choice([self.gm, self.people[name].owner or self.gm]),
        )

    def refit(self, name, kit):
        sheet, pack = ("sheet", name), ("pack", name)
        off = [(key, 1, sheet, pack) for key in self.of(sheet) if key not in kit]
        new = [key for key in kit if key not in self.of(sheet)]
        return off + [(key, 1, pack if self.held[pack, key] else OUTSIDE, sheet) for key in new]

    def edit_a_sheet(self):
        name, character, user = self.someone()
        owned = self.of(("sheet", name)) + self.of(("pack", name))
        kit = self.some_kit(self.chance.choice([owned, self.keys]))
        self.edit(user, character, kit)
        return user == self.gm and self.write(self.refit(name, kit))

    def change_in_place(self):
        name, character, user = self.someone()
        key, sheet, pack = self.chance.choice(self.keys), ("sheet", name), ("pack", name)
        if self.chance.random() < 0.5:
            self.post(user, "equip", character, stow=key)
            return self.write([(key, 1, sheet, pack)])
        self.post(user, "equip", character, use=key)
        return self.write(self.putting_on(name, key))

    def putting_on(self, name, key):
        sheet, pack = ("sheet", name), ("pack", name)
        old = [each for each in self.of(sheet) if {each, key} <= {*self.single} and each != key]
        return [*((each, 1, sheet, pack) for each in old), (key, 1, pack, sheet)]

    def equip(self):
        packed = [(name, key) for name in self.people for key in self.of(("pack", name)) if key]
        name, key = self.chance.choice(packed or [("Ana", "knife")])
        self.post(self.people[name].owner or self.gm, "equip", self.people[name], use=key)
        return self.write(self.putting_on(name, key))

    def give(self):
        name, character, user = self.someone()
        source, taker = (
            (self.chance.choice(["sheet", "pack"]), name),
            self.chance.choice(["Ana", "Bea"]),
        )
        key = self.chance.choice(self.of(source) or self.keys)
        code, target = self.chance.choice(
            [
                ("stash", STASH),
                ("outside", OUTSIDE),
                (f"pack-{self.people[taker].pk}", ("pack", taker)),
            ]
        )
        goods = "sheet-" * (source[0] == "sheet") + (f"item:{key}" if key else "coin:")
        self.move(user, character, goods, code)
        # Nobody gives to their own pack: the Inventory stows things.
        return target != ("pack", name) and self.write([(key, 1, source, target)])

    def move(self, user, character, goods, target):
        self.post(user, "pack/give", character, goods=goods, target=target, quantity=1)

    def buy(self):
        name, character, user = self.someone()
        key, pack = self.chance.choice(self.keys), ("pack", name)
        equip = self.chance.choice(["", "yes"])
        self.post(user, "pack/buy", character, item=f"{key}:{PRICE}", quantity=1, equip=equip)
        bought = [(COIN, PRICE, pack, OUTSIDE), (key, 1, OUTSIDE, pack)]
        return self.write(bought + self.putting_on(name, key) * bool(equip))

    def sell(self):
        name, character, user = self.someone()
        key, where = self.chance.choice(self.keys), self.chance.choice(["sheet", "pack"])
        code = "sheet-" * (where == "sheet") + f"item:{key}:{PRICE // 2}"
        self.post(user, "pack/sell", character, item=code)
        paid = COIN, PRICE // 2, OUTSIDE, ("pack", name)
        return self.write([(key, 1, (where, name), OUTSIDE), paid])

    def reverse(self):
        pk = self.chance.choice(
            [*list(self.standing)[-4:], *sorted(self.spoils & self.standing.keys())] or [0]
        )
        self.post(self.gm, f"ledger/{pk}/reverse")
        return pk and self.take_back([pk])

    def take_back(self, ids):
        held = self.after(opposite([each for pk in ids for each in self.standing[pk]]))
        if held is not None:
            self.held = held
            self.standing = {pk: each for pk, each in self.standing.items() if pk not in ids}
        return held is not None

    def edit_the_template(self):
        self.thugs_kit = self.some_kit(self.keys)
        return self.edit(self.gm, self.thug, self.thugs_kit).status_code == 302

    def fight(self):
        self.chief, self.chiefs_kit = (
            f"Chief {len(self.opening)}-{len(self.people)}",
            self.some_kit(self.keys),
        )
        chief = self.character(self.chief, self.chiefs_kit, kind="npc")
        self.welcome(self.chief, self.chiefs_kit)
        self.seat = self.running([self.ana], [self.thug, chief], copies=3)
        self.copies_kit, self.spoils, self.kept, self.settled = self.thugs_kit, set(), {}, set()
        self.seat.play(Mark(self.seat[self.chief].id, Status.SURRENDERED))
        return self.close()

    def close(self):
        self.beaten = set()
        for copy in (each for each in self.seat.scene.state.fighters if "Thug" in each.name):
            status = self.chance.choice([Status.DEAD, Status.FLED, *[Status.SURRENDERED] * 2])
            if status is not copy.status:
                self.seat.play(Mark(copy.id, status))
            self.beaten |= {copy.id} if status is not Status.FLED else set()
        return self.seat.play(Close())

    def hand_out(self):
        form = SpoilsForm(None, viewer_of(self, self.gm), Spoils(self.seat.fight), "")
        data, transfers = {"seen": form.initial["seen"], "coin_target": "stash"}, []
        for field, (goods, most, source) in form.loot.items():
            count = data[f"{field}-count"] = self.chance.choice([1, most])
            if self.chance.random() < 0.6:
                data[field], giver = f"pack-{self.ana.pk}", source.character
                holder = source.where, giver.name if giver else ""
                transfers.append((goods.key, count, holder, ("pack", "Ana")))
        kept = [each.id for each in form.spoils.survivors if self.chance.random() < 0.3]
        names = {id: f"Kept {self.seat.id}-{id}" for id in kept}
        data |= {f"keep-{id}": name for id, name in names.items()}
        assert self.seat.post("spoils", **data).status_code == 302
        if self.write(transfers):
            self.spoils.add(max(self.standing))
        for id, name in names.items():
            left, fled = self.left_with_copies(), id not in self.beaten
            self.welcome(name, [key for key in self.copies_kit if left[key] + fled > 0])
            self.kept[id] = name
        return transfers and kept

    def settle(self):
        self.seat.post("spoils/settle")
        self.settled = {*self.spoils, *self.kept.values()}
        return self.settled

    def reopen(self):
        """It may be refused only if something can't be taken back, or a kept NPC has a history."""
        owed = sorted(self.spoils & self.standing.keys() - self.settled)
        going = [name for name in self.kept.values() if name not in self.settled]
        try:
            operations.undo(self.seat.fight, self.seat.seq, "marta")
        except IllegalAction:
            assert (
                going or self.after(opposite([t for pk in owed for t in self.standing[pk]])) is None
            )
            return False
        assert self.take_back(owed)
        for name in going:
            del self.people[name]
            for books in self.held, self.opening:
                for key in self.keys:
                    del books[("sheet", name), key]
        self.kept = {id: name for id, name in self.kept.items() if name not in going}
        self.close()
        return owed


DEEDS = {
    Story.edit_a_sheet: 4,
    Story.change_in_place: 2,
    Story.equip: 2,
    Story.give: 3,
    Story.buy: 2,
    Story.sell: 3,
    Story.reverse: 4,
    Story.edit_the_template: 1,
    Story.fight: 1,
    Story.hand_out: 4,
    Story.settle: 1,
    Story.reopen: 2,
}


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
@pytest.mark.parametrize("system", GEAR)
def test_nothing_is_doubled_or_lost(db, system, seed):
    story, undone = Story(system, seed), set(DEEDS)
    for step in range(300):
        if step >= STEPS and not undone:
            break
        # Those that have yet to change anything are likelier.
        weights = [weight + 6 * (deed in undone) for deed, weight in DEEDS.items()]
        [deed] = story.chance.choices(list(DEEDS), weights)
        # A failure shows these lines, as the way to it.
        print(step, deed.__name__)
        story.campaign.refresh_from_db()
        if deed(story):
            undone.discard(deed)
        story.audit()
    assert not undone
