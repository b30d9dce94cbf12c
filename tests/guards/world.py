"""A campaign with a secret in every place that can hold one, and a fight that touches them all.

Each secret text holds SECRET, and each secret statistic is one of the script's `numbers`.
"""

import pytest

from characters.access import Viewer, everyone_in
from characters.journal import showing, writing
from characters.journal.embedding import picture_markdown
from characters.models import Character
from characters.pictures.storing import add_picture
from combat import operations
from combat.campaign.game import game_of
from combat.checks import operations as checks
from combat.days import operations as days
from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer
from combat.inventory.operations import experience, ledger, packs
from combat.operations import sheets
from combat.rules.field import Place, Point
from combat.rules.placing import LayOut, SetPlace
from combat.rules.scene import Reveal
from combat.rules.seam import Status
from combat.rules.staging import (
    AddReminder,
    Begin,
    Close,
    Disclose,
    Leave,
    Mark,
    Note,
    PutCondition,
    Strike,
)
from combat.rules.steps import Event, Term, Who, step
from combat.systems import SYSTEMS
from tests.builder import enlist
from tests.building import built_once
from tests.checks.trials import TRIALS
from tests.guards.scripts import SCRIPTS
from tests.journal.writing import write
from tests.pictures.samples import upload
from tests.soaking import length
from tests.table import Seat, Table

# For a guard of what works alike in every system. A soak still runs it in each.
in_any_system = pytest.mark.parametrize(
    "system", [pytest.param(key, marks=pytest.mark.soak) for key in length(["3d6"], SYSTEMS)]
)
NPC, TEMPLATE = Character.Kind.NPC, Character.Kind.TEMPLATE


class World(Table):
    """Pau plays Ana and Teo plays Bea. Of the foes, players see the names of Ogre and Thug 1.

    `dress` is applied to every name and note.
    """

    def __init__(self, system, dress=str):
        super().__init__(system)
        self.dress, self.secrets = dress, []
        campaign = self.campaign
        campaign.name, campaign.description = dress("Saga"), dress("A tale")
        campaign.gm_notes, campaign.screen_token = self.secret("plot"), "the-screen"
        campaign.save()
        self.screen = "/screen/the-screen/"
        ready = next(key for key, each in SYSTEMS[system].cast.characters().items() if each.is_hero)
        self.last_step_of_a_hero = (
            f"{self.url}characters/new/hero/?way=ready&ready={ready}&step=name"
        )
        self.invite = campaign.invites.create(token="SECRET-invite")
        self.secrets.append(self.invite.token)
        self.script = SCRIPTS[system](self)
        self._make_characters()
        self._prepare()
        self.sketch = self.picture(self.player, dress("Sketch"))
        self.map = self.picture(self.gm, self.secret("map"))
        self._write_journal()
        self._fill_packs()
        self._pass_time()

    def secret(self, label):
        self.secrets.append(f"SECRET-{label}")
        return self.dress(self.secrets[-1])

    def item(self, model, key, **fields):
        name = self.secret(key)
        item = model.objects.create(
            campaign=self.campaign, key=f"SECRET-{key}", name=name, **fields
        )
        self._items[key] = item.pk
        return key

    def picture(self, uploader, name):
        return add_picture(everyone_in(self.campaign)[uploader.pk], upload(f"{name}.png"))

    def id_of(self, character):
        return next(
            role.id for role in self.seat.scene.roles if role.character == str(character.uid)
        )

    def moments(self):
        """Plays the fight to its end, stopping wherever the board is different."""
        seat = self.seat
        seat.play(Begin())
        # That stopped it being shown.
        showing.show_page(Viewer(self.campaign, is_gm=True, user=self.gm), self.diary)
        seat.play(AddReminder(self.id_of(self.lurker), self.secret("condition"), 1))
        made_up = seat.fight.rules.Condition
        seat.play(PutCondition(self.id_of(self.lurker), made_up("", self.secret("effect"))))
        for character in self.ana, self.ogre:
            seat.play(PutCondition(self.id_of(character), made_up("", self.dress("Hexed"))))
            seat.play(AddReminder(self.id_of(character), self.dress("Dazed")))
        for order in enlist(self.spy, side=1, hidden=True), enlist(self.reserve, side=1):
            seat.play(order)
            operations.undo(seat.fight, seat.seq, self.gm.username)
        seat.play(Note(self.secret("note"), secret=True))
        seat.play(Strike(self.id_of(self.lurker)))
        yield from self.script.play(seat)
        seat.play(LayOut(10))
        seat.play(SetPlace(Place(self.dress("Crates"), Point(5, 0), 2, 2)))
        seat.play(SetPlace(Place(self.secret("pit"), Point(0, 0), 2, 2, secret=True)))
        yield "on a field"
        seat.play(Close())
        yield "closed"

    def aftermath(self):
        """Plays another fight, in which a thug falls and one flees. Returns its form for spoils."""
        seat = self.running([self.character("Dora")], [self.thug], copies=2, name="Scuffle")
        for fighter, status in zip(seat.scene.roles[1:], (Status.DEAD, Status.FLED), strict=True):
            seat.play(Mark(fighter.id, status))
        encounter = seat.play(Close()).encounter
        ledger.record(
            self.campaign, "marta", [Transfer(COIN, 1, OUTSIDE, STASH)], encounter=encounter
        )
        return f"{seat.url}spoils/"

    def _make_characters(self):
        dress, secret, script = self.dress, self.secret, self.script

        def make(label, name, sheet, **fields):
            character = self.character(name, gm_notes=secret(f"about-{label}"), **sheet, **fields)
            if character.owner != self.player:
                change = step(
                    "sheet.field", field=Term("notes"), old="", new=secret(f"{label}-was")
                )
                edited = step("sheet.edited", fighter=Who(1, name), fields=(Term("notes"),))
                sheets.record(character, self.gm.username, Event(edited, (change,)))
            return character

        def foe(label, name, kind=NPC, **fields):
            return make(
                label, name, script.foe, kind=kind, notes=secret(f"{label}-notes"), **fields
            )

        notes = {"notes": dress("Known"), "private_notes": dress("Her own")}
        self.ana = make("ana", dress("Ana"), script.hero, owner=self.player, **notes)
        notes["private_notes"] = secret("diary")
        self.bea = make("bea", dress("Bea"), script.hero, owner=self.teammate, **notes)
        self.ogre = foe("ogre", dress("Ogre"), reveal=Character.Reveal.NAME)
        self.thug = foe("thug", dress("Thug"), TEMPLATE)
        self.lurker, self.spy = foe("lurker", secret("lurker")), foe("spy", secret("spy"))
        self.reserve = foe("reserve", secret("reserve"), TEMPLATE)
        self.retired = foe("retired", secret("retired"), archived=True)

    def _write_journal(self):
        dress, secret, viewers = self.dress, self.secret, everyone_in(self.campaign)
        gm, player, teammate = (viewers[u.pk] for u in (self.gm, self.player, self.teammate))
        self.ogre.portrait = self.picture(self.gm, secret("ogres-file"))
        self.ogre.save()
        links = f"[[{self.ana.name}]] [[Diary]]"
        hidden = picture_markdown(self.map)
        self.secrets.append(self.map.key)

        # Pau's, shared. For a while it held a secret that wasn't yet marked as one.
        self.diary = write(player, "Diary", dress("First thoughts"), audience="all")
        writing.save_page(player, self.diary, dress("Second thoughts"))
        writing.save_page(gm, self.diary, secret("unmarked"))
        passage = f":::gm\n{secret('passage')} {hidden} {links}\n:::"
        writing.save_page(gm, self.diary, f"{dress('Thoughts')}\n\n{passage}\n\n{dress('More')}")
        write(gm, dress("Session"), f"{links} {dress('Recap')} {passage}", "all", kind="session")
        self.plans = write(
            gm, secret("page"), f"{secret('plans')} {hidden} {links}", kind="session"
        )
        adventure = write(gm, secret("adventure"), kind="adventure")
        text = f"{secret('scenes-text')} [[{self.seat.fight.encounter.name}]] [[{secret('name')}]]"
        self.scene = write(gm, secret("scene"), text, kind="scene", adventure=adventure.key)
        write(gm, secret("letter"), links, "chosen", [self.teammate.pk])
        write(teammate, secret("teos-page"), links)
        showing.show_page(gm, self.diary)
        first = self.diary.versions.earliest("pk")
        self.old_version = f"{self.diary.get_absolute_url()}versions/?version={first.pk}"

    def _pass_time(self):
        """Ana has a check to roll, which the lurker was asked for too."""
        gm, trial = everyone_in(self.campaign)[self.gm.pk], TRIALS[self.campaign.system]
        days.let_pass(self.campaign, gm.name, days.Itinerary(1))
        unseen = checks.ask(gm, [self.ana, self.bea], trial, self.secret("check"), secret=True)
        self.secret_roll = unseen.rolls.get(character=self.ana)
        asked = [self.ana, self.bea, self.lurker, self.ogre]
        self.asked = checks.ask(gm, asked, trial, self.dress("Listen"))
        checks.roll(gm, list(self.asked.rolls.filter(character__in=[self.bea, self.lurker])))
        checks.roll_plain(gm, "d2", self.secret("dice"), secret=True)
        self.rolled = checks.roll_plain(gm, "d2", self.dress("Luck"))

    def _fill_packs(self):
        dress, secret, campaign, gm = self.dress, self.secret, self.campaign, self.gm.username
        ana, ogre, lurker = map(Holder.pack, (self.ana, self.ogre, self.lurker))
        campaign.coin = "crowns"
        campaign.save()
        campaign.items.filter(key="knife").update(price=1)
        hoard = [
            Transfer(Goods.thing(secret("hoard")), 1, OUTSIDE, ogre),
            Transfer(COIN, self.script.numbers[0], OUTSIDE, ogre),
        ]
        self.hoard = ledger.record(campaign, gm, hoard, secret("why"))
        gifts = [
            Transfer(Goods.thing(secret("ring")), 1, OUTSIDE, lurker),
            Transfer(COIN, 5, OUTSIDE, lurker),
            Transfer(COIN, 5, lurker, ana),
            Transfer(Goods.thing(dress("Rope")), 1, OUTSIDE, STASH),
        ]
        ledger.record(campaign, gm, gifts, dress("Gifts"))
        knife = campaign.items.get(key="knife")
        self.purchase = packs.buy(campaign, self.player.username, self.ana, knife, 1)
        experience.award(campaign, gm, [self.ana, self.bea], 400)
        game = game_of(campaign)
        first, second, *_ = game.system.advancement.statistics(self.ana.stats, game.tables)
        for character in self.ana, self.bea:
            reason = dress("Drills") if character == self.ana else secret("lessons")
            for each in first, second:
                asked = experience.ask(campaign, gm, character, each.key, each.level + 1, reason)
            experience.refuse(campaign, asked, reason)

    def _prepare(self):
        dress, secret = self.dress, self.secret
        party = enlist(self.ana, self.bea, side=0)
        planned = self.encounter(
            secret("next"),
            (secret("allies"), secret("enemies")),
            party,
            enlist(self.spy, self.reserve, side=1),
            notes=secret("next-notes"),
        )
        self.planned = Seat(self, planned)
        fight = self.encounter(
            dress("Ambush"),
            (dress("Heroes"), dress("Villains"), secret("side")),
            party,
            enlist(self.ogre, self.thug, self.spy, side=1),
            enlist(self.lurker, side=2),
            notes=secret("tactics"),
        )
        self.seat = Seat(self, fight)
        # Both were in plain view while only the GM could look.
        self.seat.play(Leave(self.id_of(self.spy)))
        self.seat.play(Disclose(self.id_of(self.lurker), Reveal.HIDDEN))


new_world = built_once(World)
