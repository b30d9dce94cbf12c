"""What is easy to forget after changing a model or a string."""

import subprocess

import polib
from django.core.management import call_command

from tests.catalogue import CATALOGUE, ROOT, extracted, unfinished
from tests.programs import require


def strings(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def test_no_model_change_lacks_a_migration(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_no_string_is_untranslated_or_fuzzy():
    assert unfinished(polib.pofile(ROOT / CATALOGUE)) == []


def test_the_catalogue_has_exactly_the_strings_in_the_code():
    require("xgettext")
    in_one_only = strings(extracted()) ^ strings(polib.pofile(ROOT / CATALOGUE))
    assert not in_one_only, "Run: make messages"


def test_translations_keep_their_placeholders(tmp_path):
    command = [require("msgfmt"), "--check-format", "-o", tmp_path / "django.mo", ROOT / CATALOGUE]
    assert subprocess.run(command, capture_output=True, text=True).stderr == ""
