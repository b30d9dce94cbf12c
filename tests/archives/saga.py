"""A campaign with some of everything in it, and ways to look at all of it."""

import gzip
import hashlib
import json
from base64 import b64decode
from io import BytesIO

import zstandard
from django.apps import apps
from django.test import Client

from characters.access import Viewer
from characters.models import Campaign, Character, Membership, User
from characters.pictures.storing import add_picture
from combat import operations
from combat.encounters.fight import Fight
from combat.models import Encounter, SheetEntry
from combat.operations import sheets
from combat.rules.playing import Auto
from combat.rules.scene import Reveal
from combat.rules.staging import AddReminder, Disclose, Note, Strike
from combat.rules.steps import Event, Term, Who, step
from megazoria import archives, demo
from tests.building import built_once
from tests.pictures.samples import upload
from tests.soaking import length, some
from tests.table import account, client_for

DEMOS = list(demo.CAMPAIGNS)
# Each model that an archive carries, and the way from it to its campaign.
CARRIED = {
    "campaign": "pk",
    "character": "campaign",
    "carried": "character__campaign",
    "sheetentry": "character__campaign",
    "checkroll": "group__campaign",
    "entry": "encounter__campaign",
    "snapshot": "encounter__campaign",
    "participant": "encounter__campaign",
    "pageversion": "page__campaign",
    "pagelink": "page__campaign",
    "pagepicture": "page__campaign",
    "raiserequest": "character__campaign",
    "keptcopy": "encounter__campaign",
    "recap": "encounter__campaign",
    "picturefile": "picture__campaign",
}
LEFT_BEHIND = {"user", "membership", "invite", "submission", "showing"}
SITE_BOUND = {"id", "item_ptr", "campaign", "slug", "revision", "screen_token", "owner", "imported"}
SITE_BOUND |= {"uploader", "editor", "former_readers"}


@built_once
def saga(slug):
    """A demo campaign, after edits, undos and a redo, with a fight in each phase."""
    demo.CAMPAIGNS[slug](slug, account("marta"), account("pau"))
    campaign = Campaign.objects.get(slug=slug)
    campaign.players_type_dice, campaign.screen_token = False, "the-screen-token"
    campaign.new_stock_dismissed = True
    campaign.save()
    campaign.characters.filter(kind=Character.Kind.PLAYER).update(locked=True)
    Character.objects.create(campaign=campaign, name="Ñ \\u0000 🐺", kind="npc", archived=True)
    face = add_picture(Viewer(campaign, is_gm=True, user=account("marta")), upload("Face.png"))
    campaign.characters.filter(kind=Character.Kind.NPC).update(portrait=face)
    item = campaign.items.first()
    item.name, item.archived = "Renamed", True
    item.save()
    for character in campaign.characters.all()[:2]:
        headline = step("sheet.edited", fighter=Who(1, character.name), fields=(Term("notes"),))
        sheets.record(character, "pau", Event(headline))

    fight = fight_in(campaign, Encounter.Phase.RUNNING)
    foe = [role.id for role in fight.scene.roles if role.reveal is not Reveal.HIDDEN][-1]
    for action in AddReminder(foe, "Blinded", 9), Disclose(foe, Reveal.HIDDEN), Strike(foe):
        fight = operations.play(fight, fight.seq, "marta", action)
    for action in Note("Not yet", secret=True), *[Auto()] * 5:
        fight = operations.play(fight, fight.seq, "marta", action, entered={"span": ["step"]})
    for reverse in operations.undo, operations.undo, operations.undo, operations.redo:
        fight = reverse(fight, fight.seq, "marta")
    return campaign


def fight_in(campaign, phase):
    campaign.refresh_from_db()
    return Fight.load(campaign, campaign.encounters.get(phase=phase).pk)


def contents(campaign):
    """Every row and column, found from the models and not from the archive's own list of them."""
    models = [m for app in ("characters", "combat") for m in apps.get_app_config(app).get_models()]
    return {
        name: sorted(
            json.dumps(_columns(row), sort_keys=True, default=str)
            for row in _with_relations(model).filter(**{CARRIED.get(name, "campaign"): campaign.pk})
        )
        for model in models
        if (name := model._meta.model_name) not in LEFT_BEHIND and not model._meta.proxy
    }


def _with_relations(model):
    fields = (each for each in model._meta.fields if each.name not in SITE_BOUND)
    return model.objects.prefetch_related(*(each.name for each in fields if each.is_relation))


def _columns(row):
    """A related row stands as its name."""
    names = (field.name for field in row._meta.fields if field.name not in SITE_BOUND)
    return {name: getattr(row, name) for name in names}


def outline(campaign):
    """What must be found in a campaign by any later release, however that stores it."""
    fights = Fight.load_all(campaign, list(campaign.encounters.values_list("pk", flat=True)))
    return {
        "name": campaign.name,
        "items": campaign.items.count(),
        "sheet entries": SheetEntry.objects.filter(character__campaign=campaign).count(),
        "characters": {
            each.name: ", ".join(row.item.name for row in each.carried.all())
            for each in campaign.characters.all()
        },
        "encounters": {
            fight.encounter.name: {
                "phase": fight.scene.phase.value,
                "round": fight.scene.state.round,
                "entries": fight.encounter.entries.count(),
                "fighters": {
                    each.name: fight.system.health_word(each, fight.scene.tables)
                    for each in fight.scene.state.fighters
                },
            }
            for fight in fights
        },
    }


def imported(archive, gm="nerea"):
    return archives.import_campaign(BytesIO(archive), account(gm))


def lines_of(archive):
    """All but the checksum, with each block of history opened as docs/formats.md says."""
    lines = []
    for line in map(json.loads, gzip.decompress(archive).splitlines()[:-1]):
        if line.get("is") == "history":
            lines += map(json.loads, zstandard.decompress(b64decode(line["zstd"])).splitlines())
        else:
            lines.append(line)
    return lines


def repacked(lines):
    """As someone would who followed docs/formats.md."""
    body = "".join(json.dumps(line) + "\n" for line in lines).encode()
    trailer = json.dumps({"sha256": hashlib.sha256(body).hexdigest()})
    return gzip.compress(body + trailer.encode() + b"\n", compresslevel=1)


def first(lines, kind, **having):
    return next(line for line in lines if line.get("is") == kind and having.items() <= line.items())


def seat_a_player(campaign):
    """Someone who plays all the player characters, and a table screen."""
    player = User.objects.get_or_create(username="lectora")[0]
    Membership.objects.get_or_create(campaign=campaign, user=player)
    campaign.characters.filter(kind=Character.Kind.PLAYER).update(owner=player)
    campaign.screen_token = f"screen-{campaign.pk}"
    campaign.save(update_fields=["screen_token"])
    return player


def _one_each(rows, field):
    return {getattr(row, field): row for row in rows}.values()


def open_every_page(campaign):
    """One of each kind, and in a soak every one."""
    characters, encounters = campaign.characters.order_by("pk"), campaign.encounters.order_by("pk")
    player = client_for(seat_a_player(campaign))
    gm = client_for(campaign.memberships.filter(is_gm=True).first().user)
    hub = campaign.get_absolute_url()
    shared = [hub, *(f"{hub}{page}/" for page in ("characters", "encounters", "rules", "journal"))]
    private = [f"{hub}{page}/" for page in ("characters/cards", "settings", "members", "export")]
    shared.append(f"{hub}checks/")
    private += [f"{hub}days/", f"{hub}checks/new/"]
    for page in some(campaign.pages.order_by("pk"), 3):
        (shared if page.audience == "all" else private).append(page.get_absolute_url())
    for character in length(_one_each(characters, "kind"), characters):
        sheet = character.get_absolute_url()
        (shared if character.kind == Character.Kind.PLAYER else private).append(sheet)
        private.append(f"{sheet}edit/")
    for encounter in length(_one_each(encounters, "phase"), encounters):
        board = encounter.get_absolute_url()
        pages = private if encounter.phase == Encounter.Phase.PREPARED else shared
        pages += [board, f"{board}log/", f"{board}log.md"]
        roles = Fight.load(campaign, encounter.pk).scene.roles
        private += [f"{board}fighter/?fighter={role.id}" for role in some(roles, 1)]
    for client, paths in (gm, shared + private), (player, shared):
        for path in paths:
            assert client.get(path).status_code == 200, path
    assert Client().get(f"/screen/{campaign.screen_token}/").status_code == 200
