import re

import pytest
from msgspec.structs import replace

from characters.access import Viewer
from characters.models import JournalPage
from characters.pictures.storing import add_picture
from combat import operations
from combat.board.summary import Summary
from combat.checks import operations as checks
from combat.encounters.lineup import edited_sheets
from combat.encounters.visibility import VisibleFight
from combat.inventory.goods import COIN, OUTSIDE, STASH, Transfer, pack_of
from combat.inventory.operations import aftermath, ledger
from combat.inventory.queries.usage import usages
from combat.models import Armour
from combat.rules.playing import Auto
from combat.rules.scene import Phase
from combat.rules.seam import Status
from combat.rules.staging import Begin, Close, Correct, Mark
from combat.rules.three_d6 import Health
from combat.rules.three_d6.actions import DirectDamage
from combat.rules.three_d6.tables import DamageType, Soak
from megazoria import archives
from tests.archives.saga import contents, imported
from tests.board.moves import pass_turns
from tests.checks.trials import TRIALS
from tests.inventory.conftest import Party
from tests.journal.writing import Editor, viewer_of, write
from tests.pictures.samples import upload
from tests.table import client_for


@pytest.fixture
def closed(party, bandit):
    """Bandits 1 and 2 and their chief have died, and Bandit 3 has fled, wounded."""
    party.chief = party.character("Chief", ["rapier"], kind="npc")
    party.grant(party.chief, COIN, 9)
    seat = party.running([party.ana, party.bea], [bandit, party.chief], copies=3)
    seat.play(Mark(seat["Bea"].id, Status.FLED))
    operations.undo(seat.fight, seat.seq, "marta")
    for name in "Ana", "Bandit 3":
        seat.play(Correct(seat[name].id, Health(life_lost=2)))
    seat.play(Mark(seat["Bandit 3"].id, Status.FLED))
    for name in "Bandit 1", "Bandit 2", "Chief":
        seat.play(Mark(seat[name].id, Status.DEAD))
    seat.play(Close())
    return seat


def form_of(seat):
    return client_for(seat.table.gm).get(f"{seat.url}spoils/").context["form"]


def everything(seat):
    """The form's data, with some of each kind of thing handed out."""
    party, form = seat.table, form_of(seat)
    axes, rapier, _coin = (row.target.name for row in form.loot_rows)
    data = {field.name: field.value() for field in form if field.value() is not None}
    return data | {
        axes: "stash",
        f"{axes}-count": 1,
        rapier: f"pack-{party.ana.pk}",
        "coin": 7,
        "coin_target": "shared",
        "points": 3,
        f"keep-{seat['Bandit 3'].id}": "Scar",
    }


def test_the_summary_counts_like_gear_together_whoever_carried_it(party, bandit):
    seat = party.running([party.ana], [bandit, party.character("Chief", ["axe"], kind="npc")])
    for name in "Bandit", "Chief":
        seat.play(Mark(seat[name].id, Status.DEAD))
    seat.play(Close())
    assert "Axe ×2" in seat.page(path="summary/")


def test_the_summary_tells_who_fell_and_what_turned_the_fight_but_nothing_undone(closed):
    assert form_of(closed).initial["recap"].split("\n\n")[:3] == [
        "### [[Ambush]]",
        "It ended in round 1. Left standing: Heroes.",
        "- *Round 1.* Bandit 3 flees.\n- *Round 1.* Bandit 1 dies.\n"
        "- *Round 1.* Bandit 2 dies.\n- *Round 1.* Chief dies.",
    ]
    assert "**Hurt:** Ana (wounded)." in form_of(closed).initial["recap"]
    assert "Axe ×2 · Rapier · 9 coins" in closed.page(path="summary/")
    assert "Axe" not in closed.page(closed.table.player, "summary/")


def test_a_fight_won_by_a_rounds_last_blow_ended_in_that_round(party):
    rat = party.character("Rat", kind="npc", stats={"life": 1, "stun": 1})
    seat = party.prepared([party.ana], [rat])
    order = {f"initiative-{seat[name].id}": total for name, total in (("Rat", "18"), ("Ana", "3"))}
    seat.play(Begin(), **order)
    pass_turns(seat, 1)
    seat.play(Auto(), attack="18", defence="3")
    summary = Summary(VisibleFight(seat.fight, Viewer(party.campaign)))
    assert (seat.scene.state.round, summary.rounds) == (2, 1)


def test_a_blow_that_does_no_harm_or_lands_on_the_fallen_turns_nothing(party):
    guard = party.character("Guard", ["ceramic"], kind="template", stats={"life": 9, "stun": 9})
    seat = party.running([party.ana], [guard], copies=2)
    first, second = (seat[name].id for name in ("Guard 1", "Guard 2"))

    def blow(target, life, stun, soak=Soak.UNSOAKED):
        return DirectDamage((target,), life, stun, DamageType.PHYSICAL, soak)

    for action in (
        blow(first, 1, 0, Soak.USUAL),
        blow(first, 0, 9),
        blow(first, 9, 0),
        Mark(first, Status.DEAD),
        blow(second, 9, 0),
        Correct(second, Health()),
        blow(second, 0, 9),
        Close(),
    ):
        seat.play(action)

    points = Summary(VisibleFight(seat.fight, Viewer(party.campaign, is_gm=True))).turning_points
    endings = [(re.findall(r"Guard \d", point.told)[0], point.told.split()[-1]) for point in points]
    assert endings == [
        ("Guard 1", "unconscious."),
        ("Guard 1", "dies."),
        ("Guard 2", "dying."),
        ("Guard 2", "unconscious."),
    ]


def test_one_form_hands_everything_out_and_only_once(party, closed):
    data = everything(closed)
    assert [closed.post("spoils", **data).status_code for _ in range(2)] == [302, 422]

    assert party.holds(None) == ["1 coin", "Axe"]
    assert party.holds(party.ana) == ["3 coins", "Rapier"]
    assert party.carries(party.chief) == []
    assert pack_of(party.campaign, party.bea).experience == 3
    scar = party.campaign.characters.get(name="Scar")
    assert (scar.kind, scar.health, party.carries(scar)) == ("npc", {"life_lost": 2}, ["axe"])
    assert JournalPage.objects.get().text == data["recap"]
    assert [row.label for row in form_of(closed).loot_rows] == ["Axe", "9 coins"]
    assert "Scar" not in closed.page(party.player, "summary/")


def test_a_copy_who_is_kept_lacks_what_was_taken_from_them(party):
    guard = party.character("Guard", ["axe"], ["knife"], kind="template")
    seat = party.running([party.ana], [guard], copies=2)
    ids = [seat[name].id for name in ("Guard 1", "Guard 2")]
    for action in *(Mark(id, Status.SURRENDERED) for id in ids), Close():
        seat.play(action)
    form = form_of(seat)
    axes, knives = (row.target.name for row in form.loot_rows)
    data = {axes: "stash", f"{axes}-count": 1, f"{knives}-count": 2}
    data |= {f"keep-{id}": f"Turncoat {id}" for id in ids}
    seat.post("spoils", seen=form.initial["seen"], coin_target="stash", **data)

    armed, disarmed = party.campaign.characters.filter(kind="npc").order_by("pk")
    assert party.holds(None) == ["Axe"]
    assert party.carries(armed) == ["axe", "knife"]
    assert list(disarmed.carried.values_list("item__key", "equipped")) == [("knife", True)]
    assert seat.post("undo").status_code == 200


def test_a_name_that_is_taken_leaves_everything_else_undone(party, closed):
    data = everything(closed) | {f"keep-{closed['Bandit 3'].id}": "CHIEF"}
    before = contents(party.campaign)

    assert "already an NPC called" in closed.post("spoils", **data).text
    assert contents(party.campaign) == before


@pytest.mark.postgres
def test_reopening_takes_it_all_back_even_after_a_trip_through_an_archive(party, closed):
    closed.post("spoils", **everything(closed))
    copy = imported(archives.export_campaign(party.campaign))
    assert contents(copy) == contents(party.campaign)

    for campaign, gm in (party.campaign, party.gm), (copy, copy.memberships.get().user):
        encounter = campaign.encounters.get()
        url = f"{encounter.get_absolute_url()}undo/"
        assert client_for(gm).post(url, {"seq": encounter.seq}).status_code == 200
        assert list(campaign.holdings.values_list("character__name", "quantity")) == [("Chief", 9)]
        assert party.carries(campaign.characters.get(name="Chief")) == ["rapier"]
        assert not campaign.characters.filter(name="Scar").exists()
        assert not campaign.pages.exists()


def spend(party):
    ledger.record(party.campaign, "pau", [Transfer(COIN, 1, STASH, OUTSIDE)])
    return "(coins: 0 of 1)"


def bring_scar_back(party):
    party.prepared([party.ana], [party.campaign.characters.get(name="Scar")], name="Revenge")
    return "Scar has since been"


def ask_scar_for_a_check(party):
    checks.ask(viewer_of(party, party.gm), party.campaign.characters.all(), TRIALS["3d6"])
    return "Scar has since been"


def write_gm_notes(party):
    party.edit(party.gm, party.campaign.characters.get(name="Scar"), gm_notes="Wants revenge")
    return "Scar has since been"


def add_a_portrait(party):
    picture = add_picture(viewer_of(party, party.gm), upload("Scar.png"))
    party.campaign.characters.filter(name="Scar").update(portrait=picture)
    return "Scar has since been"


def link_to_scar(party):
    write(viewer_of(party, party.gm), "Foes", "[[Scar]]")
    return "Scar has since been"


def edit_the_recap(party):
    JournalPage.objects.update(text="We won.")
    return "has been edited"


@pytest.mark.parametrize(
    "move_on",
    [
        spend,
        bring_scar_back,
        ask_scar_for_a_check,
        write_gm_notes,
        add_a_portrait,
        link_to_scar,
        edit_the_recap,
    ],
)
def test_reopening_says_why_it_cannot_until_the_gm_lets_the_spoils_stand(party, closed, move_on):
    closed.post("spoils", **everything(closed))
    reason, before = move_on(party), contents(party.campaign)

    assert reason in closed.post("undo").text
    assert contents(party.campaign) == before

    closed.post("spoils/settle")
    assert closed.post("undo").status_code == 200
    assert closed.scene.phase is Phase.RUNNING
    assert party.holds(party.ana) == ["3 coins", "Rapier"]
    assert party.campaign.characters.filter(name="Scar").exists()


def test_reopening_keeps_a_sessions_page_that_has_been_given_a_name(party, closed):
    closed.post("spoils", **everything(closed))
    Editor.of(party.gm, JournalPage.objects.get()).save(name="The night of the axes")
    closed.post("undo")
    assert list(JournalPage.objects.values_list("name", "text")) == [("The night of the axes", "")]


def on_offer(seat):
    return [row.label for row in form_of(seat).loot_rows]


def test_what_stands_for_good_is_never_offered_again(party, closed):
    closed.post("spoils", **everything(closed))
    closed.post("spoils/settle")
    assert on_offer(closed) == ["Axe", "9 coins"]
    assert "Let it stand" not in closed.page(path="spoils/")

    closed.post("undo")
    assert contents(imported(archives.export_campaign(party.campaign))) == contents(party.campaign)
    closed.play(Close())
    assert on_offer(closed) == ["Axe", "9 coins"]
    assert not form_of(closed).name_fields
    assert "recap" not in form_of(closed).fields


def test_spoils_are_what_the_fallen_had_in_that_fight(party, bandit, closed):
    party.edit(party.gm, bandit, ["maul", "kevlar"])
    party.edit(party.gm, party.chief, ["knife"])
    party.grant(party.chief, COIN, 100)
    assert on_offer(closed) == ["Axe ×2", "9 coins", "Rapier"]

    scar = aftermath.keep(closed.fight, closed["Bandit 3"].id, "Scar")
    assert party.carries(scar) == ["axe"]


def test_gear_taken_from_a_prisoner_is_on_offer_again_if_that_is_reversed(party, bandit):
    seat = party.running([party.ana], [bandit])
    seat.play(Mark(seat["Bandit"].id, Status.SURRENDERED))
    seat.play(Close())
    form = form_of(seat)
    data = {form.loot_rows[0].target.name: "stash", form.name_fields[0].name: "Scar"}
    seat.post("spoils", seen=form.initial["seen"], coin_target="stash", **data)
    assert on_offer(seat) == []

    ledger.reverse(party.campaign.ledger.get(), "marta")
    assert (party.holds(None), on_offer(seat)) == ([], ["Axe"])


@pytest.mark.parametrize(("system", "key"), [("3d6", "kevlar"), ("megazoria", "buckler")])
def test_armour_that_was_in_a_fight_is_known_by_any_name(db, system, key):
    party = Party(system)
    guard = party.character("Guard", [key], kind="template")
    seat = party.running([party.ana], [guard])
    seat.play(Mark(seat["Guard"].id, Status.DEAD))
    seat.play(Close())
    party.edit(party.gm, guard, [])
    item = party.campaign.items.get(key=key)
    item.name = "Relic"
    item.save()

    assert usages(party.campaign, [item])[0].encounters == [seat.fight.encounter]
    assert on_offer(seat) == ["Relic"]


def test_armour_in_an_older_fight_is_found_by_its_name_and_is_no_edit(party, monkeypatch):
    guard = party.character("Guard", ["kevlar"], kind="template")
    with monkeypatch.context() as patch:
        frozen = Armour.frozen
        patch.setattr(Armour, "frozen", lambda item: replace(frozen(item), key=""))
        seat = party.running([party.ana], [guard])
    assert (seat["Guard"].sheet.armour.key, edited_sheets(seat.fight)) == ("", {})

    seat.play(Mark(seat["Guard"].id, Status.DEAD))
    seat.play(Close())
    assert on_offer(seat) == ["Industrial kevlar"]


def test_a_form_sent_after_the_fight_was_reopened_does_nothing(party, closed):
    data = everything(closed)
    closed.post("undo")

    assert closed.post("spoils", **data).url == closed.url
    assert party.holds(None) == []


@pytest.mark.parametrize(
    ("system", "own", "gear"), [("megazoria", "claws", "Helmet"), ("3d6", "terror", "Axe")]
)
def test_claws_and_psychic_powers_are_not_among_the_spoils(db, system, own, gear):
    party = Party(system)
    ghoul = party.character("Ghoul", [own, gear.lower()], kind="template")
    seat = party.running([party.ana], [ghoul])
    seat.play(Mark(seat["Ghoul"].id, Status.DEAD))
    seat.play(Close())

    assert [row.label for row in form_of(seat).loot_rows] == [gear]


def test_a_grenade_that_went_off_is_not_among_the_spoils(party):
    grenade = "fragmentation-grenade"
    foes = [party.character("Sapper", [grenade], kind="template")]
    seat = party.running(
        [party.ana], [*foes, party.character("Chief", [grenade], kind="npc")], copies=3
    )
    for name in "Sapper 1", "Chief":
        seat.play(Correct(seat[name].id, Health(exploded=((grenade, 1),))))
    for name in "Sapper 1", "Sapper 2", "Sapper 3", "Chief":
        seat.play(Mark(seat[name].id, Status.DEAD))
    seat.play(Close())

    assert [row.label for row in form_of(seat).loot_rows] == ["Fragmentation grenade ×2"]
