"""With the same dice, players and the table screen get the same with and without lurkers."""

import re
from itertools import islice
from random import Random

import pytest
from django.db import transaction

from combat import operations
from combat.encounters.visibility import VisibleFight
from combat.operations import history
from combat.rules import staging
from combat.rules.cover import Cover
from combat.rules.field import Place, Point
from combat.rules.placing import LayOut, Put, SetPlace
from combat.rules.playing import Auto, Several, Span
from combat.rules.pool import actions as pool
from combat.rules.pool.words import Distance, Kind
from combat.rules.scene import Reveal
from combat.rules.seam import Status
from combat.rules.tactics import Tactic
from combat.rules.three_d6 import actions as three_d6
from combat.rules.three_d6.tables import DamageType
from tests.board.motley import beast, shooter
from tests.builder import enlist
from tests.building import built_once
from tests.guards.browsing import Page, attempt, send
from tests.guards.twins import assert_alike, comparable
from tests.soaking import in_turn, length
from tests.table import Seat, Table, browser

SHADES_WEAPON = {"3d6": "knife", "megazoria": "crossbow"}


class Ambush(Table):
    """Ana and Bea against two bandits. Its `moments` may also hold a GM's doings with lurkers."""

    def __init__(self, system):
        super().__init__(system)
        self.campaign.screen_token = "the-screen"
        self.campaign.save()
        self.ana = self.character("Ana", ["sword"], owner=self.player)
        self.bea = shooter(self, "Bea", owner=self.teammate)
        self.bandit = beast(self, "Bandit", reveal="full")
        self.shade = self.character("Shade", [SHADES_WEAPON[system]], kind="npc", reveal="name")
        self.cid = self.character("Cid", ["sword"], owner=self.teammate)
        self.seat = Seat(self, self.encounter("Ambush", ("Heroes", "Villains")))

    def moments(self, lurkers):
        seat, gm = self.seat, self.gm.username
        if lurkers:
            seat.play(enlist(self.bandit, side=1, copies=2, hidden=True))
            seat.play(staging.NameSides(("Heroes", "Villains", "Ghosts")))
            seat.play(enlist(self.shade, side=2))
            seat.play(enlist(self.bandit, side=1))
            operations.undo(seat.fight, seat.seq, gm)
            seat.play(enlist(self.cid, side=0, hidden=True))
        seat.play(enlist(self.ana, self.bea, side=0))
        seat.play(enlist(self.bandit, side=1, copies=2 + lurkers))
        if lurkers:
            for name in "Shade", "Bandit 1":
                seat.play(staging.Disclose(seat[name].id, Reveal.HIDDEN))
        seat.play(staging.Begin())
        yield "begun"
        chance = Random(2)
        for number, action in enumerate(self._in_plain_sight()):
            if action in (operations.undo, operations.redo):
                action(seat.fight, seat.seq, gm)
                continue
            seat.play(action)
            if lurkers and number != self.BEFORE_UNDO:
                self._change_tactic()
                for _ in range(10 if number == 1 else 2):
                    self._meddle(chance)
            yield f"{number}: {action}"

    BEFORE_UNDO = 3

    def _in_plain_sight(self):
        seat = self.seat
        yield Auto()
        yield staging.Note("It starts to rain")
        yield enlist(self.bandit, side=1)
        yield Auto()
        yield from (operations.undo, operations.redo)
        yield LayOut(8)
        yield Auto(Span.ROUND)
        shown = [role.id for role in seat.scene.roles if role.number and not role.provisional]
        yield Several(tuple(staging.Mark(id, Status.FLED) for id in shown))
        yield staging.Close()

    def _change_tactic(self):
        """Of a foe in plain sight. It is put back, or the fight would go another way."""
        if self.seat.scene.phase == "closed":
            return
        foe = self.seat["Bandit 1"]
        for tactic in Tactic.SUBDUE, foe.sheet.tactic:
            self.seat.play(staging.SetTactic(foe.id, tactic, foe.sheet.breaking_point))

    def _meddle(self, chance):
        """Do something to a lurker, and perhaps take it back."""
        seat = self.seat
        if seat.scene.phase == "closed":
            return
        hidden = [role for role in seat.scene.roles if role.reveal is Reveal.HIDDEN]
        id = chance.choice(hidden).id
        # Only copies are hurt. A named NPC's wounds go to a sheet that players may see.
        copy = chance.choice([role for role in hidden if role.number]).id
        own = {
            "3d6": [
                three_d6.Reorder(id, 1),
                three_d6.DirectDamage((copy,), 1, 0, DamageType.MENTAL),
            ],
            "megazoria": [
                pool.SetPair(seat["Ana"].id, id, Distance.LONG, initiative=id),
                pool.DirectBlow(copy, Kind.BLUNT, 1),
            ],
        }
        shared = [
            staging.Note("Not yet", secret=True),
            staging.AddReminder(id, "Cramped", 1),
            staging.PutCondition(id, seat.scene.tables.conditions[0]),
            Several((staging.TakeCover(id, Cover.GOOD), staging.TakeCover(id, Cover.PARTIAL))),
            staging.Rename(id, f"Shadow {seat.seq}"),
            enlist(self.bandit, side=1, hidden=True),
        ]
        if seat.scene.state.field:
            pit = Place(f"Pit {seat.seq}", Point(90, 90), 5, 5, secret=True)
            seat.play(Several((Put(id, Point(-4, seat.seq / 100)), SetPlace(pit))))
        seat.play(chance.choice(shared + own[self.campaign.system]), **{"direct-location": "1 1"})
        for reverse in [operations.undo, operations.redo][: chance.randrange(3)]:
            reverse(seat.fight, seat.seq, self.gm.username)


def everything_shown(table, turn):
    """What Ana's player or the screen can read, and the answer to each of her forms."""
    player, board, sheet = browser(table.player), table.seat.url, table.ana.get_absolute_url()
    urls = [table.url, sheet, table.shade.get_absolute_url(), table.cid.get_absolute_url()]
    urls = [*in_turn(urls, turn, 2), f"{board}events/", f"{board}log.md"]
    urls += [f"{board}log/", f"{board}log/?before=5", f"{board}log/4/0/", f"{board}log/5/0/"]
    urls += [f"{board}field/?format=json", f"{board}field/odds/?fighter={table.seat['Ana'].id}"]
    yield from ((url, player.get(url)) for url in urls)
    yield "screen", browser().get("/screen/the-screen/")
    page = Page(board, player.get(board))
    yield board, page.response
    for form in (form for form in page.forms if form.url.startswith(board)):
        if form.method == "get":
            yield form.url, send(player, form, form.data)
            continue
        for change in {}, {"seq": 1}, {"target": "0"}:
            yield f"{form.url} {change}", attempt(player, form, form.data | change)


def run(table, monkeypatch, *, lurkers):
    monkeypatch.setattr(history.chance, "randint", Random(1).randint)
    with transaction.atomic():
        shown = [
            (f"{url}, at: {moment}", comparable(response))
            for turn, moment in enumerate(islice(table.moments(lurkers), 0, None, length(2, 1)))
            for url, response in everything_shown(table, turn)
        ]
        secrets = table.seat.fight.head.secrets
        transaction.set_rollback(True)
    return shown, secrets


@pytest.mark.soak
def test_lurkers_leave_no_trace(system, db, monkeypatch):
    table = Ambush(system)
    without, none = run(table, monkeypatch, lurkers=False)
    haunted, secrets = run(table, monkeypatch, lurkers=True)

    assert none == 0
    assert secrets > 20
    assert any("Bandit 3" in text for _, text in without)
    assert_alike(haunted, without)


@built_once
def _haunted(system):
    table = Ambush(system)
    next(table.moments(lurkers=True))
    return table


@pytest.fixture
def haunted(system, db):
    """A fight that has just begun, with eight secret entries among its eleven."""
    return _haunted(system)


def test_a_players_number_names_the_last_entry_that_they_cant_tell_from_it(haunted):
    seat = haunted.seat
    seat.play(staging.Note("Not yet", secret=True))
    viewer = browser(haunted.player).get(seat.url).context["visible"].viewer
    visible = VisibleFight(seat.fight, viewer)

    assert (visible.seq, seat.seq) == (3, 12)
    assert [visible.last_entry_numbered(number) for number in range(-1, 5)] == [
        -1,
        6,
        7,
        10,
        12,
        -1,
    ]


def test_a_player_cant_find_the_gms_number_by_guessing(haunted):
    seat, data = haunted.seat, {"fighter": haunted.seat["Ana"].id}
    answers = [seat.post("act/check", haunted.player, seq=seq, **data) for seq in (seat.seq, 99)]
    assert [each.status_code for each in answers] == [409, 409]


def test_a_hidden_character_has_a_log_and_numbers_that_only_their_player_gets(haunted):
    seat, users = haunted.seat, (haunted.teammate, haunted.player)
    seat.page(haunted.teammate)
    seat.play(staging.AddReminder(seat["Cid"].id, "Cramped"))
    seat.play(staging.Note("Not yet", secret=True))
    seat.play(staging.Note("It rains"))

    # Cid's joining and his cramp are two more.
    assert [seat.seq_for(user) for user in users] == [6, 4]
    assert ["Cramped" in seat.page(user, "log/?before=6") for user in users] == [True, False]
    assert re.findall(r'id="entry-(\d+)"', seat.log(haunted.teammate)) == list("654321")


def test_beginning_again_changes_no_number_that_players_have_seen(system, db):
    table = Ambush(system)
    seat = table.running([table.ana], [table.bandit])
    operations.undo(seat.fight, seat.seq, "marta")
    seat.play(enlist(table.shade, side=1))
    seat.play(staging.Leave(seat["Bandit"].id))
    seat.play(staging.Begin())

    # Two joinings, Begin, Undo, Shade's joining and Begin. They never see the leaving.
    assert seat.seq_for(table.player) == 6


def test_a_secret_entry_doesnt_bring_a_fight_to_the_top(haunted):
    cid, other = (haunted.character(name, kind="npc") for name in ("Cid", "Other"))
    haunted.running([cid], [other], name="Later")
    haunted.seat.play(staging.Note("Not yet", secret=True))

    assert "Later" in browser().get("/screen/the-screen/").text
    for url in haunted.url, f"{haunted.url}encounters/":
        page = browser(haunted.player).get(url).text
        assert page.index("Later") < page.index("Ambush")
