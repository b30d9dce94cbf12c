"""Who may use each route. A new route or action fails the tests until it is listed here."""

from enum import IntEnum

from django.urls import URLResolver, get_resolver, resolve, reverse

from characters.accounts import password_links
from combat.systems import SYSTEMS
from megazoria.hosting import owner
from tests.table import account


class Rank(IntEnum):
    ANYONE = 0
    ACCOUNT = 1
    MEMBER = 2
    # Of the character that the route is about.
    OWNER = 3
    GM = 4


def ranked(**names):
    return {name: Rank[rank] for rank, listed in names.items() for name in listed.split()}


ROUTES = ranked(
    ANYONE="""login logout set_language healthz manifest calculator calculate
        join screen screen-events setup reset-password""",
    ACCOUNT="home password new-campaign import-campaign",
    MEMBER="""hub hub-events rules encounters board board-events saved
        log arithmetic download-log turn
        characters new-character new-hero given-character sheet sheet-events pictures
        journal journal-events page page-events new-page preview-page choose-picture
        shop shop-events share-stash packs packs-events take ledger ledger-events summary
        download-journal shown search field field-odds checks checks-events roll-dice calls""",
    OWNER="""equip check roll-check edit-character
        give add-to-pack buy sell reverse
        experience experience-events raise-odds ask-raise withdraw-raise
        picture picture-file thumbnail delete-picture portrait move
        edit-page delete-page page-versions restore-version""",
    GM="""campaign-settings campaign-note change-scene import-journal heal-party
        days undo-days ask-check finish-check take-back-roll take-back-dice
        preview-notes add-to-stash arrange-shop award answer-raise spoils settle-spoils
        export-campaign members assign-character screen-link revoke-invite
        member-role remove-member new-encounter edit-encounter discard-encounter preview auto undo
        redo board-notes cue fighter forecast
        preparing-events picker verdict verdict-line new-creature edit-creature measure-creature
        cards heal duplicate-character archive-character
        show-page show-picture stop-showing field-tools field-picture""",
)
# These two are ranked by the action that they name.
ACTION_ROUTES = ("act", "odds")
STAGING = ranked(
    OWNER="check walk head deed propose-stunt drop-stunt roller",
    GM="""add sides begin close take-in remove mark reveal side condition end-condition health
        listed-condition made-up-condition cover
        lineup entrance surprise stunt
        rename tactic strike note field remove-field place move-place remove-place backdrop scale
       """,
)
ACTIONS = {
    "3d6": STAGING | ranked(OWNER="attack aim reload stand pass weapon", GM="damage move"),
    "megazoria": STAGING
    | ranked(
        OWNER="declare roll evade all-in spend blow-dice",
        GM="roll-all mend mend-evasion initiative resolve ruling impose pair opener blow",
    ),
}
# Django's admin makes their routes, and guards each tree as one.
TREES = ("gm/", "admin/")


def patterns(entries=None, prefix=""):
    """Each pattern in the URL conf, with its whole path."""
    for entry in get_resolver().url_patterns if entries is None else entries:
        if isinstance(entry, URLResolver):
            yield from patterns(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry


def url_of(name, world, /, **chosen):
    """The route, about Ana and her fight unless something else is `chosen`."""
    system = world.campaign.system
    values = {
        "slug": lambda: world.campaign.slug,
        "encounter_id": lambda: world.seat.id,
        "character_id": lambda: (world.thug if name == "edit-creature" else world.ana).pk,
        "picture_id": lambda: world.sketch.pk,
        "page_id": lambda: (world.scene if name == "change-scene" else world.diary).pk,
        "version_id": lambda: world.diary.versions.filter(editor=world.player).earliest("pk").pk,
        "check_id": lambda: world.asked.pk,
        "roll_id": lambda: world.asked.rolls.get(character=world.ana).pk,
        "plain_id": lambda: world.rolled.pk,
        "entry_id": lambda: world.purchase.pk,
        "invite_id": lambda: world.invite.pk,
        "member_id": lambda: world.campaign.memberships.get(user=world.teammate).pk,
        "token": lambda: _token(name, world),
        "kind": lambda: "player",
        "seq": lambda: 1,
        "position": lambda: 0,
        "system": lambda: system,
        "name": lambda: next(iter(SYSTEMS[system].odds.calculators)),
    }
    kwargs = {key: chosen[key] if key in chosen else values[key]() for key in parameters(name)}
    return reverse(name, kwargs=kwargs)


def _token(name, world):
    match name:
        case "setup":
            return resolve(owner.new_link()).kwargs["token"]
        case "reset-password":
            return resolve(password_links.new_link(account("lost"))).kwargs["token"]
        case "join":
            return world.invite.token
    return world.campaign.screen_token


def parameters(name):
    return get_resolver().reverse_dict[name][0][0][1]
