"""What the first release wrote must always open. Never regenerate tests/fixtures/first-release."""

import json
from pathlib import Path

import pytest

from combat import operations, storage
from combat.models import Encounter, Entry
from combat.rules.playing import Auto
from tests.site.harness import temporary_site
from tests.site.visitor import Visitor
from tests.table import PASSWORD
from tests.web.archives.saga import fight_in, imported, open_every_page, outline

FOLDER = Path(__file__).parents[2] / "fixtures" / "first-release"
OUTLINES = json.loads((FOLDER / "outlines.json").read_text(encoding="utf-8"))


def assert_whole(campaign, slug):
    assert outline(campaign) == OUTLINES[slug]
    open_every_page(campaign)
    fight = fight_in(campaign, Encounter.Phase.RUNNING)
    for entry in Entry.objects.filter(encounter__campaign=campaign):
        scene = storage.load_scene(entry, fight.rules)
        assert fight.rules.is_valid(scene.state, scene.tables)

    fight = operations.redo(fight, fight.seq, "marta")
    fight = operations.play(fight, fight.seq, "marta", Auto())
    while fight.head.to_undo:
        fight = operations.undo(fight, fight.seq, "marta")
    closed = fight_in(campaign, Encounter.Phase.CLOSED)
    assert operations.undo(closed, closed.seq, "marta").scene.phase == Encounter.Phase.RUNNING


@pytest.mark.parametrize("slug", OUTLINES)
def test_its_archives_import_whole(db, slug):
    assert_whole(imported((FOLDER / f"{slug}.megazoria").read_bytes()), slug)


CHECK_THE_SITE = f"""
from django.conf import settings
from characters.models import Campaign
from {__name__} import OUTLINES, assert_whole
settings.ALLOWED_HOSTS.append("testserver")
for slug in OUTLINES:
    assert_whole(Campaign.objects.get(slug=slug), slug)
"""


def test_its_database_is_brought_up_to_date_whole(tmp_path):
    with temporary_site(tmp_path / "site") as site:
        site.run("restore", FOLDER / "backup.zip")
        site.python(CHECK_THE_SITE)

        with site.serve() as server, Visitor(server.url) as gm:
            gm.sign_in("marta", PASSWORD)
            assert all(f"/campaigns/{slug}/" in gm.get("/").text for slug in OUTLINES)
