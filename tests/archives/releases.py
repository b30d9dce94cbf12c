"""The campaigns that each release leaves in `tests/fixtures/`, and what must be found in them."""

import json
import re
from hashlib import sha256
from random import Random

from django.apps import apps

from characters.access import Viewer
from characters.journal import html
from characters.models import JournalPage
from characters.pictures.storing import add_picture
from combat import operations
from combat.encounters import storage
from combat.encounters.fight import Fight
from combat.inventory.operations import aftermath
from combat.models import Encounter, Entry
from combat.rules.field import Backdrop
from combat.rules.placing import SetBackdrop
from combat.rules.playing import Auto
from combat.rules.staging import Begin, Close
from tests.archives.saga import CARRIED, DEMOS, contents, fight_in, outline, saga
from tests.pictures.samples import upload
from tests.table import account


def play_the_demos(folder):
    """Each ends in the middle of the fight that shows off its system's optional rules."""
    outlines, found = {}, []
    for slug in DEMOS:
        # With these dice no fight ends early.
        operations.chance.randint = Random(1).randint
        campaign = saga(slug)
        gm = Viewer(campaign, is_gm=True, user=account("marta"))
        fight = fight_in(campaign, Encounter.Phase.RUNNING)
        fight = operations.play(fight, fight.seq, "marta", Close())
        copy = next(each for each in fight.scene.state.fighters if each.name.endswith(" 2"))
        aftermath.keep(fight, copy.id, "The one who got away")
        aftermath.add_recap(gm, fight.encounter, "It was a **close** thing.")

        latest = campaign.encounters.filter(phase=Encounter.Phase.PREPARED).latest("pk")
        fight = Fight.load(campaign, latest.pk)
        backdrop = Backdrop(add_picture(gm, upload("Map.png")).key, 60.0, 40.0)
        for action in SetBackdrop(backdrop), Begin(), *[Auto()] * 3:
            fight = operations.play(fight, fight.seq, "marta", action)
        found.append(contents(campaign))
        outlines[slug] = full_outline(campaign)
    unused = [model for model in found[0] if not any(each[model] for each in found)]
    assert not unused, f"Add some of these to the campaigns: {unused}"
    text = json.dumps(outlines, indent=1, ensure_ascii=False)
    (folder / "outlines.json").write_text(text + "\n", encoding="utf-8")


def full_outline(campaign):
    """The outline of its fights and sheets, and of all that is kept between them."""

    def rows(model, *columns):
        found = apps.get_model(model).objects
        way = CARRIED.get(found.model._meta.model_name, "campaign")
        values = found.filter(**{way: campaign.pk}).values_list(*columns)
        return sorted(" | ".join(map(_brief, row)) for row in values)

    fights = Fight.load_all(campaign, list(campaign.encounters.values_list("pk", flat=True)))
    return outline(campaign) | {
        "pages": rows("characters.JournalPage", "name", "kind", "date", "text"),
        "versions": rows("characters.PageVersion", "page__name", "actor", "text"),
        "pictures": rows("characters.PictureFile", "picture__name", "data"),
        "portraits": rows("characters.Character", "name", "portrait__name"),
        "holdings": rows("combat.Holding", "character__name", "kind", "name", "quantity"),
        "ledger": rows("combat.LedgerRow", "giver_name", "taker_name", "name", "quantity"),
        "raises": rows("combat.RaiseRequest", "character__name", "statistic", "level", "cost"),
        "days": rows("combat.Interval", "days", "until"),
        "checks": rows("combat.CheckRoll", "group__reason", "character__name", "actor"),
        "dice": rows("combat.PlainRoll", "formula", "faces"),
        "recaps": rows("combat.Recap", "encounter__name", "text"),
        "kept": rows("combat.KeptCopy", "encounter__name", "character__name"),
        "fields": {each.encounter.name: _field(each.scene.state.field) for each in fights},
    }


def _brief(value):
    if isinstance(value, bytes | memoryview):
        return sha256(value).hexdigest()[:12]
    return str(value) if len(str(value)) < 80 else _brief(value.encode())


def _field(field):
    if field is None:
        return []
    return [
        bool(field.backdrop),
        *(each.name for each in field.places),
        *(f"{each.at.x} {each.at.y}" for each in field.tokens),
    ]


def assert_whole(campaign, released):
    """A later release may outline more than this one did."""
    today = full_outline(campaign)
    assert {part: today[part] for part in released} == released
    fight = fight_in(campaign, Encounter.Phase.RUNNING)
    for entry in Entry.objects.filter(encounter__campaign=campaign):
        scene = storage.load_scene(entry, fight.system)
        assert fight.rules.is_valid(scene.state, scene.tables)
    stored = fight.scene
    fight = operations.play(fight, fight.seq, "marta", Auto())
    fight = operations.undo(fight, fight.seq, "marta")
    assert fight.scene == stored
    while fight.head.to_undo:
        fight = operations.undo(fight, fight.seq, "marta")


def assert_journals_read():
    """Each old page's links still lead somewhere, and its secret passages reach only the GM."""
    links = secrets = 0
    for page in JournalPage.objects.all():
        gm, player = (
            html.of_field(Viewer(page.campaign, is_gm), page, "text") for is_gm in (True, False)
        )
        links += gm.count(f'href="{page.campaign.get_absolute_url()}')
        for passage in re.findall(r"(?m)^:::gm\s+(\w[\w ]{10})", page.text):
            assert passage in gm
            assert passage not in player
            secrets += 1
    assert links
    assert secrets
