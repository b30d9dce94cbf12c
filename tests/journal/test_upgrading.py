"""What release 1.1 stored, in a database or an archive, hides as much and leads where it did."""

from importlib import import_module
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from characters.access import Viewer
from characters.journal import html, linking, upgrading
from characters.models import PageVersion
from megazoria.archives.exporting import export_campaign
from megazoria.archives.importing import import_campaign
from tests.journal.writing import viewer_of, write

pytestmark = pytest.mark.postgres

# The last mark opened a passage then, and closes one now.
NESTED = "[[Ana]]\n:::gm\na\n:::gm\nb\n:::\nc\n:::\nSECRET"


def moved(table):
    return import_campaign(BytesIO(export_campaign(table.campaign)), table.gm)


@pytest.mark.parametrize("is_archive", [False, True])
def test_old_texts_are_upgraded(table, is_archive):
    gm = viewer_of(table, table.gm)
    table.character("Ana", notes="[[Night]] %%SECRET%%")
    write(gm, "Night", NESTED, "all")
    write(gm, "Ana")
    for rows in PageVersion.objects, *(e.rows(gm.campaign) for e in linking.HOLDERS.values()):
        rows.update(bindings=None)
    gm.campaign.characters.update(words="night secret")

    if is_archive:
        campaign = moved(table)
    else:
        campaign = gm.campaign
        upgrading.upgrade_all("default")
    # Renamed without a chance to bind anything.
    campaign.pages.filter(name="Ana").update(name="Dossier")
    campaign.characters.update(name="Bea")
    night, dossier = campaign.pages.order_by("pk")
    ana, gm, player = campaign.characters.get(), Viewer(campaign, is_gm=True), Viewer(campaign)

    for row in night, night.versions.get():
        link = f'<p><a href="{ana.get_absolute_url()}">Ana</a></p>\n'
        assert html.of_field(player, row, "text") == link
        assert dossier.get_absolute_url() in html.of_field(gm, row, "text")
    assert list(linking.pages_linking_to(player, ana)) == [night]
    assert (night.words, ana.words) == ("ana", "night")
    assert "secret" in night.secret_words


@pytest.mark.parametrize("is_archive", [False, True])
def test_names_that_now_fold_alike_are_both_kept(table, is_archive):
    table.character("No 1")
    rows = table.campaign.characters
    rows.filter(pk=table.character("Other").pk).update(name="№ 1", folded_name="No 1")

    if is_archive:
        rows = moved(table).characters
    else:
        migration = import_module("combat.migrations.0012_keys_and_folded_names")
        migration.fold_again(apps, SimpleNamespace(connection=connection))

    assert set(rows.values_list("name", "folded_name")) == {
        ("No 1", "no 1"),
        ("№ 1 (2)", "no 1 (2)"),
    }
