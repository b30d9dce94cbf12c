import gzip
import json
from contextlib import contextmanager
from uuid import uuid4

import pytest

from characters.models import Campaign, Character
from combat import operations
from combat.models import Encounter, Entry
from combat.rules.playing import Auto
from combat.rules.scene import Role
from combat.rules.seam import Entrant
from combat.rules.staging import Close, Join
from combat.systems import SYSTEMS
from megazoria import archives
from megazoria.archives import container, saving
from tests.archives.saga import (
    DEMOS,
    contents,
    fight_in,
    first,
    imported,
    lines_of,
    open_every_page,
    repacked,
)
from tests.builder import enlist
from tests.soaking import length
from tests.table import Seat, Table, account, client_for

RUNNING, CLOSED = Encounter.Phase.RUNNING, Encounter.Phase.CLOSED
# For what works alike in every system. A soak still tries each.
in_any_system = pytest.mark.parametrize(
    "campaign",
    [pytest.param(slug, marks=pytest.mark.soak) for slug in length(DEMOS[:1], DEMOS)],
    indirect=True,
)


@pytest.mark.soak
def test_an_archive_imports_as_a_new_campaign_with_everything_equal(campaign):
    before = contents(campaign)
    copy = imported(archives.export_campaign(campaign))

    assert copy.slug == f"{campaign.slug}-2"
    assert contents(copy) == before == contents(campaign)
    assert all(before[name] for name in ("entry", "sheetentry", "participant", "carried"))
    open_every_page(copy)


@in_any_system
def test_a_copy_can_be_told_from_its_original(campaign):
    archive = archives.export_campaign(campaign)
    names = [imported(archive, gm="marta").name for _ in range(2)]

    assert names == [f"{campaign.name} (2)", f"{campaign.name} (3)"]
    assert client_for(account("marta")).get("/").text.count("Imported from an archive") == 2


@in_any_system
def test_history_that_spans_many_blocks_and_batches_arrives_whole(campaign, monkeypatch):
    monkeypatch.setattr(container, "BLOCK", 5_000)
    monkeypatch.setattr(saving, "BATCH", 3)
    archive = archives.export_campaign(campaign)

    assert gzip.decompress(archive).count(b'"history"') > 10
    assert contents(imported(archive)) == contents(campaign)


@in_any_system
def test_no_transaction_of_an_import_saves_more_than_a_batch(campaign, monkeypatch):
    monkeypatch.setattr(saving, "BATCH", 5)
    archive, saved, short = archives.export_campaign(campaign), [], saving.short_transaction

    @contextmanager
    def counted():
        before = Entry.objects.count()
        with short():
            yield
        saved.append(Entry.objects.count() - before)

    monkeypatch.setattr(saving, "short_transaction", counted)
    copy = imported(archive)
    assert (max(saved), sum(saved)) == (5, Entry.objects.filter(encounter__campaign=copy).count())


def test_the_copy_exports_to_the_same_archive(campaign):
    archive = archives.export_campaign(campaign)
    Campaign.objects.update(slug="elsewhere")

    assert lines_of(archives.export_campaign(imported(archive))) == lines_of(archive)


@in_any_system
def test_accounts_and_links_stay_behind(campaign):
    invite = campaign.invites.create()
    archive = archives.export_campaign(campaign)
    copy = imported(archive, gm="nerea")

    passwords = campaign.memberships.values_list("user__password", flat=True)
    for secret in (invite.token, campaign.screen_token, *passwords):
        assert secret.encode() not in gzip.decompress(archive)
    assert list(copy.memberships.values_list("user__username", "is_gm")) == [("nerea", True)]
    assert not copy.screen_token
    assert not copy.characters.exclude(owner=None).exists()


def test_an_unfinished_fight_redoes_undoes_to_its_start_and_plays_on(campaign):
    copy = imported(archives.export_campaign(campaign))
    ours, theirs = fight_in(campaign, RUNNING), fight_in(copy, RUNNING)

    for reverse, pointer in (operations.redo, "to_redo"), (operations.undo, "to_undo"):
        while getattr(ours.head, pointer):
            ours, theirs = (reverse(each, each.seq, "gm") for each in (ours, theirs))
            assert theirs.scene == ours.scene
    assert theirs.scene.roles == ()

    while theirs.head.to_redo:
        theirs = operations.redo(theirs, theirs.seq, "gm")
    # The last step may have decided the fight.
    theirs = operations.undo(theirs, theirs.seq, "gm")
    assert operations.play(theirs, theirs.seq, "gm", Auto()).scene != theirs.scene


def test_a_closed_fight_reopens_and_gives_the_sheets_back_their_health(campaign):
    fight = fight_in(campaign, RUNNING)
    health = dict(campaign.characters.values_list("uid", "health"))
    while dict(campaign.characters.values_list("uid", "health")) == health:
        if fight.scene.phase == CLOSED:
            fight = operations.undo(fight, fight.seq, "gm")
        for action in Auto(), Close():
            fight = operations.play(fight, fight.seq, "gm", action)
    copy = imported(archives.export_campaign(campaign))
    assert dict(copy.characters.values_list("uid", "health")) != health

    copy.encounters.exclude(name=fight.encounter.name).delete()
    closed = fight_in(copy, CLOSED)
    assert operations.undo(closed, closed.seq, "gm").scene.phase == RUNNING
    assert dict(copy.characters.values_list("uid", "health")) == health


def without_size(row):
    return json.loads(row) | {"size": None}


@in_any_system
def test_play_during_an_export_is_left_out_of_it(campaign, monkeypatch):
    before, pack = contents(campaign), container.pack

    def play_and_then_pack(records):
        fight = fight_in(campaign, RUNNING)
        late = Character.objects.create(campaign=campaign, name="Late", kind="npc")
        for action in enlist(late, side=1), Close():
            fight = operations.play(fight, fight.seq, "gm", action)
        return pack(records)

    monkeypatch.setattr(container, "pack", play_and_then_pack)
    found = contents(imported(archives.export_campaign(campaign)))

    # The latecomer's frozen sheet is there, with nothing that refers to it.
    sizes = {"snapshot": None, "encounter": None}
    assert found | sizes == before | sizes
    assert list(map(without_size, found["encounter"])) == list(
        map(without_size, before["encounter"])
    )


@in_any_system
def test_an_encounter_deleted_during_an_export_is_left_out_whole(campaign, monkeypatch):
    pack = container.pack

    def discard_and_then_pack(records):
        operations.discard(campaign.encounters.filter(phase=Encounter.Phase.PREPARED)[0])
        return pack(records)

    monkeypatch.setattr(container, "pack", discard_and_then_pack)

    assert contents(imported(archives.export_campaign(campaign))) == contents(campaign)


@pytest.mark.parametrize("slug", ["Mi-Saga", "a" * 60, "___"])
def test_any_slug_gives_one_that_is_free(lines, slug):
    first(lines, "campaign")["slug"] = slug
    one, other = imported(repacked(lines)), imported(repacked(lines))

    assert one.slug != other.slug
    other.full_clean()


def test_sheets_of_two_systems_that_are_stored_alike_are_not_mistaken_for_each_other(db):
    """An archive can bring an empty sheet, which has the same digest in either system."""
    for system in SYSTEMS.values():
        table = Table(system.key, slug=system.key)
        seat = Seat(table, table.encounter("Duel", ("One", "Other")))
        rules = system.rules
        seat.play(
            Join(((Role(1, str(uuid4())), Entrant(1, "Ana", 0, rules.Sheet(), rules.Health())),))
        )

        assert seat["Ana"].sheet == rules.Sheet()


def test_equal_sheets_that_are_written_differently_both_arrive(table):
    """One states its natural defence, and the other leaves it to the default, which is the same."""
    stated = {"natural": {"physical": 2, "energy": 2, "mental": 0}}
    for number, stats in enumerate(({}, stated)):
        ana = table.character(f"Ana {number}", stats=stats)
        table.encounter(f"Duel {number}", ("One", "Other"), enlist(ana, side=0))

    assert contents(imported(archives.export_campaign(table.campaign))) == contents(table.campaign)
