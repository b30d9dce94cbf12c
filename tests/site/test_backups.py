import errno
import json
import os
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from zipfile import ZipFile

import pytest

from megazoria.hosting.backups import MEMBER
from megazoria.hosting.scratch import PREFIX, replacing
from tests.site.harness import POSTGRES, temporary_site
from tests.site.test_faults import HALF_ACTIONS
from tests.site.visitor import Visitor

sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="Damages a SQLite file.")
RENAME = "UPDATE characters_campaign SET name = 'Changed'"
NAMES = "SELECT DISTINCT name FROM characters_campaign ORDER BY name"
FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('combat', '9999_new', '2030-01-01')"
)


def contents(site):
    return json.loads(site.run("dumpdata", "--all"))


def altered(backup, statement):
    with ZipFile(backup) as archive:
        database = archive.extract(MEMBER, backup.parent)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement)
    with ZipFile(file := backup.with_name("altered.zip"), "w") as archive:
        archive.write(database, MEMBER)
    return file


@pytest.fixture(scope="session")
def demo_backup(demo_template, tmp_path_factory):
    demo_template.run("backup", file := tmp_path_factory.mktemp("backup") / "backup.zip")
    return file


@pytest.fixture(scope="session")
def demo_contents(demo_template):
    return contents(demo_template)


@pytest.fixture
def backup(demo_backup, tmp_path):
    """A backup of `site` as it starts."""
    return shutil.copy(demo_backup, tmp_path / "backup.zip")


def test_restoring_brings_everything_back_and_keeps_what_it_replaces(site, backup, demo_contents):
    site.sql(RENAME)
    output = site.run("restore", backup)
    assert contents(site) == demo_contents

    [kept] = (site.folder / "backups").iterdir()
    assert str(kept) in output
    site.run("restore", kept)
    assert site.sql(NAMES) == [("Changed",)]


def test_a_backup_taken_during_play_holds_whole_actions(site, empty_site, tmp_path):
    with site.serve() as server, Visitor(server.url) as gm, ThreadPoolExecutor() as pool:
        board = gm.sign_in().find_board()
        first = seq = gm.play(board, gm.seq(board))
        backing_up = pool.submit(site.run, "backup", tmp_path / "backup.zip")
        while not backing_up.done():
            seq = gm.play(board, seq)
        backing_up.result()
    empty_site.run("restore", tmp_path / "backup.zip")
    assert empty_site.sql(HALF_ACTIONS) == []
    with empty_site.serve() as server, Visitor(server.url) as gm:
        restored = gm.sign_in().seq(board)
        assert first < restored <= seq
        assert gm.play(board, restored) == restored + 1


def test_a_bad_file_is_refused_and_changes_nothing(site, backup, tmp_path):
    site.sql(RENAME)
    whole = backup.read_bytes()
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 0x10]) + whole[middle + 1 :]
    for content in (whole[:middle], flipped):
        (tmp_path / "bad.zip").write_bytes(content)
        assert "is damaged" in site.refuse("restore", tmp_path / "bad.zip")
    assert "is damaged" in site.refuse("restore", altered(backup, "DELETE FROM characters_user"))
    assert "newer version" in site.refuse("restore", altered(backup, FROM_THE_FUTURE))
    assert "No such file" in site.refuse("restore", tmp_path / "missing.zip")
    assert site.sql(NAMES) == [("Changed",)]


def test_a_backup_that_was_unzipped_is_named_as_such_and_restores_once_zipped(
    site, backup, demo_contents, tmp_path
):
    folder = tmp_path / "Downloads" / "site"
    shutil.unpack_archive(backup, folder)
    site.sql(RENAME)
    for unzipped in (folder, folder / "megazoria.sqlite3"):
        assert "has been unzipped" in site.refuse("restore", unzipped)
    site.run("restore", shutil.make_archive(tmp_path / "again", "zip", folder.parent))
    assert contents(site) == demo_contents


def test_restoring_under_a_live_server_is_refused(site, backup, tmp_path):
    with site.serve() as server, Visitor(server.url) as guest:
        guest.get("/healthz")
        assert "Stop it first" in site.refuse("restore", backup)
        if POSTGRES:
            elsewhere = {"MEGAZORIA_DATA_DIR": str(tmp_path / "elsewhere")}
            assert "Stop it first" in site.refuse("restore", backup, **elsewhere)


@sqlite_only
def test_a_site_too_damaged_to_read_is_restored_and_its_file_kept(site, backup):
    names = site.sql(NAMES)
    (site.folder / "megazoria.sqlite3").write_bytes(b"scratched" * 1000)
    assert "Can't use the database" in site.refuse("serve", "--port=0")
    site.run("restore", backup)
    assert site.sql(NAMES) == names
    [kept] = (site.folder / "backups").glob("damaged-*.sqlite3")
    assert kept.read_bytes().startswith(b"scratched")


def test_a_backup_replaces_an_earlier_one_but_no_other_file(site, backup, new_site):
    site.run("backup", backup)
    assert "left alone" in site.refuse("backup", site.folder / "secret-key")
    assert "no site" in new_site.refuse("backup", backup)


def test_serve_backs_up_before_it_migrates_and_that_backup_restores(site, empty_site):
    site.run("migrate", "sessions", "zero")
    with site.serve() as server:
        [kept] = (site.folder / "backups").glob("before-upgrade-*.zip")
        assert str(kept) in server.output
    with pytest.raises(sqlite3.OperationalError, match="no such table"):
        altered(kept, "SELECT * FROM django_session")
    empty_site.run("restore", kept)
    assert empty_site.sql(NAMES) == site.sql(NAMES)
    assert empty_site.sql("SELECT * FROM django_session") == []


def test_serve_refuses_data_from_a_newer_version(site):
    site.sql(FROM_THE_FUTURE)
    assert "newer version" in site.refuse("serve", "--port=0")


def test_a_site_moves_from_sqlite_to_postgresql_in_mid_fight(postgres, new_site, tmp_path):
    with temporary_site(tmp_path / "old", postgres=None) as old:
        with old.serve("--demo") as server, Visitor(server.url) as gm:
            board = gm.sign_in().find_board()
            seq = gm.play(board, gm.seq(board))
        old.run("backup", tmp_path / "move.zip")
        new_site.run("restore", tmp_path / "move.zip")
        assert contents(new_site) == contents(old)
    with new_site.serve() as server, Visitor(server.url) as gm:
        assert gm.sign_in().play(board, seq) == seq + 1


def zero_root_page(site):
    [(page,)] = site.sql("SELECT rootpage FROM sqlite_master WHERE name = 'combat_entry'")
    [(size,)] = site.sql("PRAGMA page_size")
    with (site.folder / "megazoria.sqlite3").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def orphan_rows(site):
    site.sql("DELETE FROM characters_user")


@sqlite_only
@pytest.mark.parametrize("damage", [zero_root_page, orphan_rows])
def test_a_damaged_site_replaces_no_backup_and_is_kept_aside_by_a_restore(
    site, backup, demo_contents, damage
):
    good = backup.read_bytes()
    damage(site)
    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    damaged = (site.folder / "megazoria.sqlite3").read_bytes()

    assert "database is damaged" in site.refuse("backup", backup)
    assert backup.read_bytes() == good
    assert "database is damaged" in site.refuse("serve", "--port=0")

    output = site.run("restore", backup)
    assert contents(site) == demo_contents
    [kept] = (site.folder / "backups").iterdir()
    assert str(kept) in output
    assert kept.read_bytes() == damaged


def test_a_zip_that_does_not_read_back_replaces_no_backup(site, backup):
    good = backup.read_bytes()
    faulty_disk = (
        "import zipfile; from django.core.management import execute_from_command_line as run\n"
        "write = zipfile.ZipFile.write\n"
        "def scratch(self, *names):\n"
        "    write(self, *names); self.fp.seek(1000); self.fp.write(bytes(100))\n"
        "zipfile.ZipFile.write = scratch\n"
        f"run(['megazoria', 'backup', {str(backup)!r}])"
    )
    assert os.strerror(errno.EIO) in site.refuse("shell", "--command", faulty_disk)
    assert backup.read_bytes() == good


def kill_while_copying(site, number, *command):
    """Run the command, and signal it once it has a whole copy of the database on disk."""
    site.refuse(
        "shell",
        "--command",
        "import os; from django.core.management import call_command\n"
        "from megazoria.hosting import backups\n"
        f"backups._first_fault = lambda alias: os.kill(os.getpid(), {int(number)})\n"
        f"call_command(*{list(map(str, command))})",
    )


@pytest.mark.skipif(os.name != "posix", reason="Needs signals.")
def test_a_killed_backup_or_restore_leaves_nothing_for_good(site, backup, tmp_path):
    def leftovers():
        return list(tmp_path.rglob(f"{PREFIX}*"))

    (monday := tmp_path / "monday").mkdir()
    kill_while_copying(site, signal.SIGTERM, "backup", monday / "site.zip")
    assert leftovers() == []

    kill_while_copying(site, signal.SIGKILL, "backup", monday / "site.zip")
    assert list(monday.rglob(MEMBER))
    site.run("backup", backup)
    assert leftovers() == []
    assert list(monday.iterdir()) == []

    kill_while_copying(site, signal.SIGKILL, "restore", backup)
    assert leftovers()
    with site.serve():
        assert leftovers() == []


def test_a_file_is_replaced_only_by_a_finished_draft_and_a_draft_in_use_is_spared(tmp_path):
    file = tmp_path / "notes"
    with replacing(file) as draft:
        draft.write_text("first")
        with suppress(InterruptedError), replacing(file) as other:
            other.write_text("half")
            raise InterruptedError
        assert not file.exists()
    assert file.read_text() == "first"
    assert list(tmp_path.iterdir()) == [file]


BINARY_COLUMN = """
from django.db import connection, connections, models
from megazoria.hosting import copying

class Blob(models.Model):
    data = models.BinaryField(null=True)
    class Meta:
        app_label = "megazoria"

values = [bytes(range(256)), b"", None]
with copying.attached({file!r}) as file:
    for alias in ("default", file):
        with connections[alias].schema_editor() as editor:
            editor.create_model(Blob)
    Blob.objects.bulk_create(Blob(data=value) for value in values)
    for source, target in (("default", file), (file, "default")):
        copying._replace_rows([Blob], source, target)
        assert [blob.data for blob in Blob.objects.using(target).order_by("pk")] == values
"""


def test_binary_columns_are_copied_to_and_from_postgresql(postgres, new_site, tmp_path):
    new_site.python(BINARY_COLUMN.format(file=str(tmp_path / "copy.sqlite3")))
