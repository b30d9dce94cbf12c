"""Plays a system's adventure as far as its ambush, so that every page has something on it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import adventures, writing
from characters.models import Campaign, Character, JournalPage, User
from combat import operations
from combat.campaign.game import create_campaign
from combat.checks import operations as checks
from combat.days import operations as days
from combat.encounters.fight import Fight
from combat.inventory.goods import COIN, OUTSIDE, STASH, Goods, Holder, Transfer
from combat.inventory.operations import experience, ledger, packs
from combat.rules import pool, three_d6
from combat.rules.orders import Recruit
from combat.rules.playing import Auto
from combat.rules.recovery import Regimen
from combat.rules.staging import Begin, Close
from megazoria.starters import starting

# In entries of its log.
LONGEST_SCUFFLE = 33


@dataclass(frozen=True)
class Evening:
    """What differs between the systems."""

    noticing: Any
    # Each hero's pay so far.
    advance: int
    bought: str
    # The statistic that the player asks to raise, and its new level.
    raised: tuple[str, int]


def _evening(system: str) -> Evening:
    if system == "3d6":
        noticing = three_d6.Trial(three_d6.Characteristic.INTUITION, 24, _("Perception"))
        return Evening(noticing, 400, "stun-grenade", ("intuition", 12))
    return Evening(pool.Trial("reflexes", 5, "perception"), 40, "greaves", ("skill-sword", 5))


def build(system: str, slug: str, gm_user: User, player: User) -> None:
    campaign = Campaign(slug=slug, system=system, name=slug, language=get_language() or "en")
    create_campaign(campaign, gm_user).memberships.create(user=player)
    gm, evening = Viewer(campaign, is_gm=True, user=gm_user), _evening(system)

    def play(fight: Fight, *actions: Any) -> Fight:
        for action in actions:
            fight = operations.play(fight, fight.seq, gm.name, action)
        return fight

    joining = starting.ready_heroes(campaign), Recruit(("rat",), party_side=0, copies=2)
    sides = _("The party"), _("Rats")
    scuffle = operations.prepare(campaign, gm.name, _("Rats in the salt store"), sides)
    scuffle = play(scuffle, *joining, Begin())
    while scuffle.choices.default and scuffle.seq < LONGEST_SCUFFLE:
        scuffle = play(scuffle, Auto())
    scuffle = play(scuffle, Close())
    party = list(gm.living_party().order_by("pk"))
    party[0].owner = player
    party[0].save(update_fields=["owner"])
    _fill_packs(gm, player, party, scuffle, evening)
    _roll_checks(gm, player, party, evening)
    days.let_pass(campaign, gm.name, days.Itinerary(3, Regimen.TRAVEL))
    ambush, _last = starting.start(gm)
    play(ambush, Begin())
    _write_up(gm)


def _fill_packs(
    gm: Viewer, player: User, party: list[Character], fight: Fight, evening: Evening
) -> None:
    campaign, encounter = gm.campaign, fight.encounter
    pay = [Transfer(COIN, evening.advance, OUTSIDE, Holder.pack(each)) for each in party]
    rope = Transfer(Goods.thing(_("Rope, 20 metres")), 1, OUTSIDE, Holder.pack(party[0]))
    ledger.record(campaign, gm.name, [*pay, rope], _("Savings, and an advance from Tomé"))
    found = [
        Transfer(COIN, 14, OUTSIDE, STASH),
        Transfer(Goods.thing(_("Lantern")), 1, OUTSIDE, STASH),
    ]
    awards = experience.awards(party, 18)
    for kind, moves in (ledger.Kind.SPOILS, found), (ledger.Kind.AWARD, awards):
        ledger.record(campaign, gm.name, moves, encounter.title, kind=kind, encounter=encounter)
    packs.buy(campaign, player.username, party[0], campaign.items.get(key=evening.bought), 1)
    experience.ask(campaign, player.username, party[0], *evening.raised, _("A night among rats"))


def _roll_checks(gm: Viewer, player: User, party: list[Character], evening: Evening) -> None:
    for reason, secret in (_("Who notices something?"), False), (_("Are they followed?"), True):
        check = checks.ask(gm, party, evening.noticing, reason, secret)
        checks.roll(gm, list(check.rolls.select_related("character").order_by("pk")))
    checks.roll_plain(gm, "d100", _("The weather"), secret=True)
    checks.roll_plain(Viewer(gm.campaign, user=player), "2d6+1", _("Dice at the inn"))


def _write_up(gm: Viewer) -> None:
    """Finish the first scene, and share what the players have seen in it."""
    campaign = gm.campaign
    adventure = starting.adventure_of(campaign)
    adventures.mark_played(adventures.scenes_of(adventure)[0], played=True)
    starting.import_pages(gm, Path(__file__).parent / campaign.system / campaign.language, {})
    kinds = JournalPage.Kind
    for page in campaign.pages.filter(kind__in=[kinds.SESSION, kinds.HANDOUT, kinds.PLACE]):
        page.audience = JournalPage.Audience.ALL
        writing.save_page(gm, page, page.text)
    campaign.name = adventure.name
    campaign.gm_notes = _(
        "We stopped as the ambush began. The whole story is in [[%(adventure)s]]."
    ) % {"adventure": adventure.name}
    campaign.save(update_fields=["name", "gm_notes"])
