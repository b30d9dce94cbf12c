"""What one request takes, from sending it to the end of its answer."""

import json
from functools import partial
from io import BytesIO

import httpx
from PIL import Image

from tests.benchmarks.versions import SYSTEMS, in_turns


def fights(versions):
    """For each system, its campaign of fights in each version."""
    tables = [version.tables(*(f"fights-{system}" for system in SYSTEMS)) for version in versions]
    return zip(SYSTEMS, zip(*tables, strict=True), strict=True)


def actions(versions):
    for system, tables in fights(versions):
        for work, measure, times in (
            ("Auto, 10 Plain fighters", partial(_auto, "Ten", 6), 20),
            ("Auto, 10 Deadly fighters on a field", partial(_auto, "Field", 6), 20),
            ("a move on that field", _moves, 10),
            ("a round of 100 Deadly fighters", partial(_auto, "Hundred", 1, span="round"), 7),
        ):
            yield f"{system}: {work}", "ms", in_turns(tables, measure, times)


def _auto(name, steps, table, **fields):
    board = table.boards[name]
    first = table.gm.seq(board)
    for seq in range(first, first + steps):
        if (elapsed := table.gm.act(board, seq, **fields)) is None:
            break
        yield elapsed
    table.gm.undo_to(board, first)


def _moves(table):
    board = table.boards["Field"]
    field = json.loads(table.gm.get(f"{board}field/?format=json")[1])
    for seq, fighter in enumerate(field["fighters"][:6], start=field["seq"]):
        to = {"x": fighter["x"], "y": fighter["y"] + 1}
        yield table.gm.act(board, seq, "move", fighter=fighter["id"], **to)
    table.gm.undo_to(board, field["seq"])


def pages(versions):
    tables = [version.tables("long")[0] for version in versions]
    for work, path in {
        "the hub": lambda table: table.hub,
        "a sheet": lambda table: table.sheet,
        "a sheet's form": lambda table: f"{table.sheet}edit/",
        "the journal": lambda table: f"{table.hub}journal/",
        "search for a word on every page": lambda table: f"{table.hub}search/?q=cesol",
        "search for a word that is nowhere": lambda table: f"{table.hub}search/?q=salamander",
    }.items():
        yield f"A long campaign: {work}", "ms", in_turns(tables, partial(_open, path), 30)


def _open(path, table):
    yield table.gm.get(path(table))[0]


def uploads(versions):
    photo = BytesIO()
    Image.effect_mandelbrot((8160, 6120), (-2, -1, 1, 1), 8).convert("RGB").save(photo, "JPEG")
    form = httpx.Request("POST", "/", files={"file": ("photo.jpg", photo.getvalue())})
    body, headers = form.read(), {"Content-Type": form.headers["Content-Type"]}

    def upload(table):
        elapsed, status, _ = table.gm.send(f"{table.hub}pictures/", body, headers)
        assert status == 302
        yield elapsed

    tables = [version.tables("fights-3d6")[0] for version in versions]
    yield "Uploading a photo of 50 megapixels", "ms", in_turns(tables, upload, 3)
