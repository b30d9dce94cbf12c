"""An archive that imports can't break a page, whatever was done to it."""

import json
from copy import deepcopy
from random import Random

import pytest
from django.db import transaction

from characters.models.formats import digest_of
from combat.encounters.fight import Fight
from megazoria import archives
from tests.archives.saga import imported, lines_of, repacked, seat_a_player
from tests.soaking import length
from tests.table import client_for

EDITS = length(6, 25)
# How many more it may try, until one has been accepted and one refused.
OVERTIME = 20
ODD = [None, True, 0, -1, 1, 2, 7, 2**31, 10**30, 0.5, 1e308, "", " ", "%(x)s", "é" * 99, [], {}]


def places(value):
    """Every container and key under a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def edit(lines, chance):
    """Change one value. Returns its line, and what was done."""
    kind = chance.choice(
        ["campaign", "item", "character", "sheet_entry", "snapshot", *["entry"] * 5]
    )
    candidates = [line for line in lines if line.get("is") == kind]
    line = chance.choice([chance.choice(candidates), candidates[-1]])
    holder, key = chance.choice(list(places(line)))
    # What stands under the same key elsewhere is the likeliest to get past the checks.
    alike = [other[at] for other, at in places(candidates) if at == key]
    match chance.randrange(5):
        case 0:
            del holder[key]
            return line, f"deleted {key}"
        case 1 if isinstance(holder, list):
            holder.append(deepcopy(holder[key]))
        case 1 | 2:
            holder[key] = deepcopy(chance.choice(alike))
        case _:
            holder[key] = deepcopy(chance.choice(ODD))
    return line, f"{key} = {holder[key]!r}"


def with_true_digests(lines):
    text = json.dumps(lines)
    for line in lines:
        if line.get("is") == "snapshot" and isinstance(line.get("digest"), str) and line["digest"]:
            text = text.replace(json.dumps(line["digest"]), f'"{digest_of(line.get("data"))}"')
    return json.loads(text)


def use(campaign, line):
    """Open what shows that kind of line, and play on from it."""
    gm = client_for(campaign.memberships.get().user)
    player, hub = client_for(seat_a_player(campaign)), campaign.get_absolute_url()
    paths = [hub]
    if line["is"] in ("campaign", "item"):
        paths += [f"{hub}rules/", f"{hub}characters/new/npc/", f"{hub}characters/cards/"]
    if line["is"] in ("character", "sheet_entry"):
        sheet = campaign.characters.get(uid=line.get("uid") or line["character"]).get_absolute_url()
        paths += [sheet, f"{sheet}edit/"]
    for path in paths:
        assert gm.get(path).status_code == 200
    for encounter in campaign.encounters.all() if line["is"] != "sheet_entry" else ():
        board = encounter.get_absolute_url()
        assert player.get(f"{board}log.md").status_code in (200, 404)
        assert player.get(board).status_code in (200, 404)
        assert gm.get(f"{board}log.md").status_code == 200
        for action in "auto", "undo", "undo":
            seq = Fight.load(campaign, encounter.pk).seq
            assert gm.post(f"{board}{action}/", {"seq": seq, "span": "round"}).status_code < 500


@pytest.mark.soak
def test_an_edited_archive_is_refused_or_works(campaign):
    # One fight keeps it quick.
    campaign.encounters.exclude(phase="running").delete()
    original, fates = json.dumps(lines_of(archives.export_campaign(campaign))), set()
    for seed in range(EDITS + OVERTIME):
        if seed >= EDITS and fates == {"accepted", "refused"}:
            break
        lines = json.loads(original)
        line, done = edit(lines, Random(seed))
        archive = repacked(with_true_digests(lines))
        with transaction.atomic():
            try:
                copy = imported(archive)
            except archives.ArchiveRefused:
                fates.add("refused")
                continue
            fates.add("accepted")
            print(f"Seed {seed}, in a {line['is']}: {done}")
            use(copy, line)
            transaction.set_rollback(True)
    assert fates == {"accepted", "refused"}
