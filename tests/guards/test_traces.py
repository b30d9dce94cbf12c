"""A player and the table screen get the same from a campaign with and without its secrets."""

from random import Random

from django.db import transaction

from characters.journal import writing
from characters.journal.embedding import picture_markdown
from characters.pictures.storing import add_picture
from combat.checks import operations as checks
from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer
from combat.inventory.operations import ledger
from combat.models import Carried, MeleeWeapon, Shield
from combat.operations import history, sheets
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose, Note
from combat.rules.steps import Event, Term, Who, step
from tests.checks.trials import TRIALS
from tests.guards.browsing import crawl, route_of
from tests.guards.twins import assert_alike, comparable
from tests.guards.world import in_any_system
from tests.journal.writing import viewer_of, write
from tests.pictures.samples import upload
from tests.soaking import length
from tests.table import Table, browser

ITEMS = {
    "3d6": (MeleeWeapon, {"size": "small", "cutting": True}),
    "megazoria": (Shield, {"block": 1, "absorption": 1}),
}


class Twin(Table):
    """Each of its `deeds` can be done in the open or in secret."""

    def __init__(self, system):
        super().__init__(system)
        self.campaign.screen_token = "the-screen"
        self.campaign.save()
        self.as_gm, self.trial = viewer_of(self, self.gm), TRIALS[system]
        self.ana = self.character("Ana", ["sword"], owner=self.player)
        self.ogre = self.character("Ogre", kind="npc", reveal="name")
        self.deeds = [self.npc, self.item, self.page, self.check, self.dice, self.gift, self.fight]

    def live(self, seed, secrets):
        """Do each deed twice in the open. Before each, do it and others in secret."""
        chance, deeds = Random(seed), self.deeds * 2
        chance.shuffle(deeds)
        for number, deed in enumerate(deeds):
            for n, unseen in enumerate([deed, *chance.sample(self.deeds, 2)] if secrets else []):
                unseen(f"{chance.choice('AMZ')} rumour {number} {n}", secret=True)
            history.chance.randint = Random(number).randint
            deed(f"Open rumour {number}", secret=False)

    def npc(self, name, secret):
        npc = self.character(name, ["knife"], kind="npc", reveal="hidden" if secret else "full")
        npc.portrait = add_picture(self.as_gm, upload(f"{name}.png"))
        npc.save()
        edited = npc if secret else self.ana
        event = Event(step("sheet.edited", fighter=Who(1, edited.name), fields=(Term("notes"),)))
        sheets.record(edited, "marta", event)

    def item(self, name, secret):
        model, fields = ITEMS[self.campaign.system]
        price = None if secret else 3
        item = model.objects.create(campaign=self.campaign, name=name, price=price, **fields)
        if name.startswith("M"):
            Carried.objects.create(character=self.character(name, kind="template"), item=item)

    def page(self, name, secret):
        picture = picture_markdown(add_picture(self.as_gm, upload(f"{name}.png")))
        audience, text = "gms" if secret else "all", f"[[Ana]] {picture}"
        page = write(self.as_gm, name, text, audience, kind="session", readers_edit=True)
        writing.save_page(self.as_gm if secret else viewer_of(self, self.player), page, f"{text}!")

    def check(self, name, secret):
        asked = checks.ask(self.as_gm, [self.ana, *[self.ogre] * secret], self.trial, name, secret)
        if secret:
            checks.roll(self.as_gm, list(asked.rolls.all()))
            checks.roll(
                self.as_gm, list(checks.ask(self.as_gm, [self.ogre], self.trial).rolls.all())
            )

    def dice(self, name, secret):
        checks.roll_plain(
            self.as_gm if secret else viewer_of(self, self.player), "d20", name, secret
        )

    def gift(self, name, secret):
        to = Holder.pack(self.ogre) if secret else STASH
        moves = [Transfer(COIN, 5, OUTSIDE, to), Transfer(Goods.thing(name), 1, OUTSIDE, to)]
        ledger.record(self.campaign, "marta", moves, name)

    def fight(self, name, secret):
        us, them = (self.character(f"{name} {side}", kind="template") for side in "ab")
        if secret:
            self.prepared([self.ana, self.ogre], [them], name=name)
        else:
            self.running([us], [them], name=name).play(Note(name))


def everything_shown(twin):
    paths = "", "search/?q=rumour", "journal/download/", "pictures/", "journal/pictures/", "ledger/"
    start = [twin.url + path for path in paths]
    yield from crawl(browser(twin.player), *start, within=twin.url, per_route=length(2, 3))
    yield from crawl(browser(), "/screen/the-screen/", within="/screen/")


@in_any_system
def test_secrets_leave_no_trace(system, db, monkeypatch):
    monkeypatch.setattr(history.chance, "randint", history.chance.randint)
    twin, shown = Twin(system), {}
    for secrets in False, True:
        with transaction.atomic():
            twin.live(len(system), secrets)
            shown[secrets] = [
                (each.url, comparable(each.response)) for each in everything_shown(twin)
            ]
            transaction.set_rollback(True)
        twin.campaign.touch()

    routes = {route_of(url)[0] for url, _ in shown[False]}
    assert routes >= {
        "checks",
        "ledger",
        "rules",
        "sheet",
        "page-versions",
        "download-log",
        "calls",
    }
    assert_alike(shown[True], shown[False])


def test_new_equipment_is_secret_until_it_is_for_sale_or_in_sight(system, db):
    twin = Twin(system)
    for name in "Unused", "Priced", "Carried", "Stashed":
        twin.item(name, secret=name != "Priced")
    items = {item.name: item for item in twin.campaign.items.all()}
    twin.campaign.items.filter(key="knife").update(name="Renamed")
    Carried.objects.create(character=twin.ana, item=items["Carried"])
    ledger.record(
        twin.campaign, "marta", [Transfer(Goods.item(items["Stashed"]), 1, OUTSIDE, STASH)]
    )
    rules = browser(twin.player).get(f"{twin.url}rules/").text

    names = "Unused", "Priced", "Carried", "Stashed", "Renamed"
    assert [name for name in names if name not in rules] == ["Unused"]

    thug = twin.character("Thug", kind="template")
    Carried.objects.create(character=thug, item=items["Unused"])
    seat = twin.running([twin.ana], [thug])
    for reveal in Reveal.HEALTH, Reveal.FULL:
        seat.play(Disclose(seat["Thug"].id, reveal))
        rules = browser(twin.player).get(f"{twin.url}rules/").text
        assert ("Unused" in rules) == (reveal is Reveal.FULL)
