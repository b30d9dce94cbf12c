from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from characters.models import Campaign
from megazoria.archives import container
from tests.archives.saga import contents
from tests.table import client_for


def upload(user, content, **options):
    file = SimpleUploadedFile("saga.megazoria", content)
    return client_for(user).post("/import-campaign/", {"archive": file}, **options)


def run(*arguments):
    said = StringIO()
    call_command(*map(str, arguments), stdout=said)
    return said.getvalue()


def test_a_gm_downloads_from_the_hub_and_anyone_imports_from_their_campaigns(table):
    gm = client_for(table.gm)
    assert f"{table.url}export/" in gm.get(table.url).text
    assert "/import-campaign/" in client_for(table.outsider).get("/").text

    download = gm.get(f"{table.url}export/")
    assert download["Content-Disposition"].startswith('attachment; filename="saga-20')
    landed = upload(table.outsider, download.content, follow=True)

    assert landed.redirect_chain == [("/campaigns/saga-2/", 302)]
    assert "The campaign is imported" in landed.text
    assert contents(Campaign.objects.get(slug="saga-2")) == contents(table.campaign)


def test_a_refused_upload_says_why_in_the_readers_language(table):
    page = upload(table.gm, b"not this", headers={"Accept-Language": "es"})

    assert "Esto no es un archivo de campaña." in page.text
    assert page.text.partition("<main")[2].count("Importar una campaña") == 1
    assert 'enctype="multipart/form-data"' in page.text
    assert Campaign.objects.count() == 1


def test_a_campaign_too_large_to_import_is_not_exported(table, monkeypatch):
    monkeypatch.setattr(container, "MAX_LINES", 5)

    assert (
        "too large to export" in client_for(table.gm).get(f"{table.url}export/", follow=True).text
    )


def test_the_commands_move_a_campaign(table, tmp_path):
    file = tmp_path / "saga.megazoria"
    run("export_campaign", "saga", file)
    table.character("Newcomer")
    run("export_campaign", "saga", file)

    assert "/campaigns/saga-2/" in run("import_campaign", file, "--gm", "OLGA")
    assert contents(table.outsider.memberships.get(is_gm=True).campaign) == contents(table.campaign)
    assert list(tmp_path.iterdir()) == [file]


def test_the_commands_say_what_is_wrong(table, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Mine")
    mistakes = [
        (("export_campaign", "nowhere", tmp_path / "a"), "no campaign “nowhere”"),
        (("export_campaign", "saga", tmp_path / "no" / "a"), "No such file"),
        (("export_campaign", "saga", notes), "left alone"),
        (("import_campaign", notes, "--gm", "nobody"), "no account “nobody”"),
        (("import_campaign", tmp_path / "a", "--gm", "olga"), "No such file"),
        (("import_campaign", notes, "--gm", "olga"), "isn't a campaign archive"),
    ]
    for arguments, reason in mistakes:
        with pytest.raises(CommandError, match=reason):
            run(*arguments)
    assert notes.read_text() == "Mine"
