"""What each release since the first wrote must always open. Never regenerate its fixtures."""

import json
import tomllib

import pytest

from characters.access import Viewer
from combat.tables.spreadsheets import Import, open_table
from tests.archives.releases import assert_whole
from tests.archives.saga import imported, open_every_page
from tests.site.harness import ROOT, temporary_site

RELEASES = sorted((ROOT / "tests" / "fixtures").glob("[0-9]*"))
CHECK_THE_SITE = """
import json
from pathlib import Path
from characters.models import Campaign
from tests.archives.releases import assert_whole

for slug, released in json.loads(Path({!r}).read_bytes()).items():
    assert_whole(Campaign.objects.get(slug=slug), released)
"""


def test_this_version_is_recorded_once_it_is_released():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    is_released = f"## {version} (not yet" not in (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert (version in [folder.name for folder in RELEASES]) == is_released


@pytest.mark.soak
@pytest.mark.parametrize(
    "archive",
    [file for folder in RELEASES for file in sorted(folder.glob("*.megazoria"))],
    ids=lambda file: f"{file.parent.name}-{file.stem}",
)
def test_its_archives_and_spreadsheets_import_whole(db, archive):
    campaign = imported(archive.read_bytes())
    files = sorted(archive.parent.glob(f"{archive.stem}.*.*"))
    assert files
    for file in files:
        importing = Import(open_table(Viewer(campaign, is_gm=True), file.name.split(".")[1]))
        with file.open("rb") as content:
            importing.check(content)
        assert importing.rows
        assert importing.changes == []
    open_every_page(campaign)
    outlines = json.loads(archive.with_name("outlines.json").read_bytes())
    assert_whole(campaign, outlines[archive.stem])


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_its_backup_restores_whole(tmp_path, folder):
    with temporary_site(tmp_path / "site") as site:
        site.run("restore", folder / "backup.zip")
        site.python(CHECK_THE_SITE.format(str(folder / "outlines.json")))
