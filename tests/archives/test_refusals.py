import gzip
from base64 import b64encode
from datetime import timedelta
from random import Random
from uuid import uuid4

import pytest
import zstandard
from django.db import DatabaseError

from characters.models import Campaign, Membership
from combat.models import Entry
from megazoria import archives
from megazoria.archives import container, importing, records
from megazoria.hosting.handler import body_limit
from tests.archives.saga import first, imported, repacked
from tests.table import client_for


def refusal(archive):
    before = Campaign.objects.count()
    with pytest.raises(archives.ArchiveRefused) as refused:
        imported(archive)
    assert Campaign.objects.count() == before
    return str(refused.value)


def test_other_files_are_not_archives(db):
    texts = b"", b"name,physical\n", b"[" * 100_000, b'{"format": "other", "version": 1}\n'
    for text in texts:
        assert "isn't a campaign archive" in refusal(text)
        assert "isn't a campaign archive" in refusal(gzip.compress(text))


def test_an_archive_cut_anywhere_is_cut_short(archive):
    for length in [*range(2, len(archive), 97), len(archive) - 1]:
        assert "cut short" in refusal(archive[:length])
    text = gzip.decompress(archive)
    assert "cut short" in refusal(gzip.compress(text[: text.rindex(b'{"sha256"')]))


def test_a_flipped_bit_is_noticed(archive):
    chance, gzip_header = Random(1), 10
    for _ in range(60):
        damaged = bytearray(archive)
        damaged[chance.randrange(gzip_header, len(archive))] ^= 1 << chance.randrange(8)
        assert refusal(bytes(damaged))


def test_an_edit_is_noticed(archive):
    edited = gzip.decompress(archive).replace(b"Outlaw", b"Pirate")

    assert "altered" in refusal(gzip.compress(edited))
    assert "altered" in refusal(archive + b"and more")


def test_a_newer_archive_asks_for_an_upgrade_whatever_else_it_holds(lines):
    assert "newer version" in refusal(
        repacked([lines[0] | {"version": records.VERSION + 1}, {"is": "new"}])
    )
    first(lines, "entry")["format"] += 1
    assert "newer version" in refusal(repacked(lines))


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("MAX_PACKED", 1000, "An archive takes up to"),
        ("MAX_UNPACKED", 20_000, "Unpacked"),
        ("MAX_LINE", 500, "Unpacked"),
        ("MAX_LINES", 50, "Unpacked"),
        ("MAX_RECORDS", container.MAX_RECORDS | {"character": 3}, "3 lines of the kind “char"),
    ],
)
def test_past_a_limit_nothing_goes_in_or_out(archive, monkeypatch, limit, value, reason):
    monkeypatch.setattr(container, limit, value)

    assert reason in refusal(archive)
    with pytest.raises(archives.ArchiveRefused, match=reason):
        archives.export_campaign(Campaign.objects.get())


def test_the_largest_archive_can_be_uploaded():
    with_files = {"headers": [(b"content-type", b"multipart/form-data")]}
    assert body_limit(with_files | {"path": "/import-campaign/"}) > container.MAX_PACKED
    assert body_limit(with_files | {"path": "/accounts/login/"}) == 64 * 2**20


def test_a_small_file_that_unpacks_without_end_is_refused(lines):
    header = gzip.compress(b'{"format": "megazoria-campaign", "version": 1}\n')
    megabyte = gzip.compress(b" " * 2**20)

    assert "Unpacked" in refusal(header + megabyte * 10_000)


def test_history_that_unpacks_without_end_is_refused_before_it_is_checked(lines, monkeypatch):
    def block(text):
        return {"is": "history", "zstd": b64encode(zstandard.compress(text)).decode()}

    assert "zstd" in refusal(repacked([*lines, block(b"\n" * 100 * 2**20)]))
    assert "can't be played" in refusal(repacked([*lines, {"is": "history", "zstd": "AAAA"}]))
    monkeypatch.setattr(container, "MAX_UNPACKED", 10 * 2**20)
    assert "Unpacked" in refusal(repacked([*lines, *[block(b" " * 2**20)] * 11]))


def test_an_import_that_was_killed_is_out_of_sight_and_later_cleared_away(archive, monkeypatch):
    def die(**fields):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Membership.objects, "create", die)
        patch.setattr(importing, "_delete", lambda campaign: None)
        with pytest.raises(SystemExit):
            imported(archive, gm="marta")
    left = Campaign.objects.get(importing=True)
    marta = client_for(Membership.objects.get(is_gm=True).user)
    assert marta.get(left.get_absolute_url()).status_code == 404

    imported(archive)
    assert Campaign.objects.filter(pk=left.pk).exists(), "it might still be under way"
    Campaign.objects.filter(imported__isnull=False).update(imported=left.imported - timedelta(2))
    imported(archive)
    assert list(Campaign.objects.values_list("importing", flat=True)) == [False] * 3


def test_a_failed_write_leaves_nothing(archive, monkeypatch):
    def fail(**fields):
        raise DatabaseError

    entries = Entry.objects.count()
    monkeypatch.setattr(Membership.objects, "create", fail)
    with pytest.raises(DatabaseError):
        imported(archive)

    assert (Campaign.objects.count(), Entry.objects.count()) == (1, entries)


def last(lines):
    return first(reversed(lines), "entry")


def role(lines, index=0):
    return last(lines)["scene"]["roles"][index]


def fighter(lines):
    return last(lines)["scene"]["state"]["fighters"][0]


def headline(lines):
    return last(lines)["events"][0]["headline"]


def sheet_snapshot(lines):
    return next(each for each in lines if "digest" in each and each["kind"] == "sheet")


def the(kind, **having):
    return lambda lines: first(lines, kind, **having)


EDITS = [
    (the("campaign"), {"system": "d20"}, "system"),
    (the("campaign"), {"language": "tlh"}, "tlh"),
    (the("campaign"), {"tables": {}}, "missing required field"),
    (the("campaign"), {"name": "a\0b"}, "NUL"),
    (the("campaign"), {"time": "0001-01-01T00:00:00+10:00"}, "time"),
    (the("campaign"), {"screen_token": "mine"}, "unknown field"),
    (the("item"), {"values": {"campaign_id": 1}}, "values"),
    (the("item"), {"values": {"size": "huge"}}, "huge"),
    (the("item"), {"values": {"size": "small"}}, "at least one kind"),
    (the("character"), {"name": "SANCHA"}, "name"),
    (the("character"), {"name": "x" * 81}, "length <= 80"),
    (the("character"), {"stats": {"life": 0}}, "life"),
    (the("character"), {"health": {"life_lost": -1}}, "life_lost"),
    (the("character"), {"carried": [{"item": "?", "position": 0, "equipped": True}]}, "carried"),
    (the("sheet_entry"), {"events": []}, "events"),
    (the("sheet_entry"), {"character": str(uuid4())}, "character"),
    (the("encounter"), {"before_closing": {}}, "before_closing"),
    (sheet_snapshot, {"data": {"life": 99}}, "digest"),
    (last, {"seq": 99}, "seq"),
    (last, {"to_undo": 99}, "to_undo"),
    (last, {"to_redo": 1}, "to_redo"),
    (last, {"kind": "play"}, "subject"),
    (lambda lines: last(lines)["scene"], {"tables": "0" * 16}, "digest"),
    (lambda lines: last(lines)["scene"], {"phase": "prepared"}, "phase"),
    (lambda lines: last(lines)["scene"]["state"], {"round": 2**31}, "round"),
    (role, {"id": 7}, "roles"),
    (role, {"character": "someone"}, "UUID"),
    (lambda lines: role(lines, -1), {"number": -1}, "number"),
    (fighter, {"side": 2}, "side"),
    (fighter, {"initiative": None}, "state"),
    (headline, {"key": "no.such.step"}, "no.such.step"),
    (headline, {"key": "round", "args": {}}, "events: round"),
    (headline, {"key": "round", "args": {"round": {"type": "term", "key": "?"}}}, "events: round"),
]


def test_an_edit_that_would_break_something_is_refused_despite_a_right_checksum(lines):
    assert imported(repacked(lines))
    for find, change, reason in EDITS:
        part = find(lines)
        original = dict(part)
        part.update(change)
        assert reason in refusal(repacked(lines)), change
        part.clear()
        part.update(original)


def test_lines_out_of_place_are_refused(lines):
    header, campaign, entry = lines[0], lines[1], first(lines, "entry")
    running = lines[max(n for n, line in enumerate(lines) if line.get("is") == "encounter") :]

    assert "campaign" in refusal(repacked([header]))
    assert "order" in refusal(repacked([header, campaign, campaign]))
    assert "order" in refusal(repacked([header, campaign, entry]))
    assert "order" in refusal(repacked([*lines, first(lines, "character")]))
    assert "entries" in refusal(repacked([*lines, running[0]]))
    assert "key" in refusal(repacked([*lines, first(lines, "item")]))
    assert "character" in refusal(repacked([*lines, *running])), "in two fights at once"


def test_a_line_that_the_database_takes_only_once_is_refused_when_repeated(lines):
    for kind in "picture", "page", "raise_request", "snapshot":
        place = lines.index(first(lines, kind))
        assert "unique" in refusal(repacked([*lines[: place + 1], *lines[place:]])).lower(), kind
