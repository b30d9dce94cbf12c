"""A site as an earlier release left it, started under this version."""

import os
from zipfile import ZipFile

import pytest

from megazoria.hosting.backups import MEMBER
from tests.archives import test_later_releases as later
from tests.archives.test_first_release import CHECK_THE_SITE, FOLDER, OUTLINES
from tests.site.harness import POSTGRES, temporary_site
from tests.site.visitor import Visitor
from tests.soaking import length
from tests.table import PASSWORD

# A release's migrations never change, so they build its tables on PostgreSQL.
COPY_TO_POSTGRESQL = """
from django.conf import settings
from megazoria.hosting import copying
from megazoria.hosting.schema import Schema
with copying.attached(settings.DATA_DIR / "megazoria.sqlite3") as file:
    Schema().build_like(Schema(file))
    copying._replace_rows(Schema().models(), source=file, target="default")
"""
KILLED = """
import os, signal
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_migrate
from megazoria.hosting import backups
from tests.soaking import length

def die(*args, **kwargs):
    print("Killed now", flush=True)
    os.kill(os.getpid(), signal.SIGKILL)

record = MigrationRecorder.record_applied
def die_before_recording_the_journal(self, app, name):
    return die() if name == "0007_journal_and_portraits" else record(self, app, name)

{}
call_command("serve", "--port=0")
"""
MOMENTS = (
    "backups._zip = die",
    "MigrationRecorder.record_applied = die_before_recording_the_journal",
    "post_migrate.connect(die)",
)


def as_left_by(release, site):
    with ZipFile(release / "backup.zip") as backup:
        backup.extract(MEMBER, site.folder)
    if POSTGRES:
        site.python(COPY_TO_POSTGRESQL)
    return site


@pytest.fixture
def old_site(new_site):
    return as_left_by(FOLDER, new_site)


@pytest.mark.parametrize("release", later.RELEASES, ids=lambda folder: folder.name)
def test_a_later_releases_database_is_upgraded_whole_and_keeps_its_secrets(new_site, release):
    with as_left_by(release, new_site).serve():
        pass
    new_site.python(later.CHECK_THE_SITE.format(str(release / "outlines.json")))
    new_site.python("from tests.archives.releases import assert_journals_read as check; check()")


def every_row(site):
    tables = site.sql(
        "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        if POSTGRES
        else "SELECT name FROM sqlite_master WHERE type = 'table'"
    )
    return {table: sorted(site.sql(f"SELECT * FROM {table}"), key=repr) for (table,) in tables}


@pytest.mark.soak
@pytest.mark.skipif(os.name != "posix", reason="Needs signals.")
def test_it_is_unchanged_by_killed_upgrades_and_then_backed_up_and_played_on(old_site, tmp_path):
    before = every_row(old_site)
    for moment in length(MOMENTS[1:2], MOMENTS):
        assert "Killed now" in old_site.refuse("shell", "--command", KILLED.format(moment))
        assert every_row(old_site) == before

    with old_site.serve() as server, Visitor(server.url) as gm:
        gm.sign_in("marta", PASSWORD)
        assert all(f"/campaigns/{slug}/" in gm.get("/").text for slug in OUTLINES)
        kept = max((old_site.folder / "backups").glob("before-upgrade-*.zip"))
        assert str(kept) in server.output
    old_site.python(CHECK_THE_SITE)

    with temporary_site(tmp_path / "kept", postgres=None) as copy, ZipFile(kept) as backup:
        backup.extract(MEMBER, copy.folder)
        for table in "django_migrations", "combat_entry", "characters_character":
            assert len(copy.sql(f"SELECT * FROM {table}")) == len(before[table])
