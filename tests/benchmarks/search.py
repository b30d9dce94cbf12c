"""A search against the bare view: `python -m tests.benchmarks.search`.

It runs on PostgreSQL if DATABASE_URL names one, as `python -m tests.postgres` does.
"""

import os
import sys
from itertools import accumulate
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import django
from django.core.management import call_command
from django.db import connection, transaction

from tests.benchmarks.report import report
from tests.site.harness import PASSWORD, temporary_site

PAGES, CHARACTERS, LOADS = 2_000, 500, 30
PAGE_WORDS, PASSAGE_WORDS, NOTES_WORDS = 400, 40, 60
SYLLABLES = ["ba", "ce", "dí", "fo", "gu", "la", "me", "ña", "or", "pi", "ran", "sol", "té", "ur"]


class Prose:
    """Made-up words, of which the nth commonest is n times rarer than the first, as in speech."""

    def __init__(self):
        self.chance = Random(1)
        made = ("".join(self.chance.choices(SYLLABLES, k=2 + n % 3)) for n in range(30_000))
        self.words = list(dict.fromkeys(made))
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def __call__(self, length):
        return " ".join(self.chance.choices(self.words, cum_weights=self.weights, k=length))


def searches(site):
    from characters.access import everyone_in
    from megazoria.demo import create_demo
    from tests.benchmarks.server.client import Client
    from tests.benchmarks.server.data import Club
    from tests.benchmarks.server.pages import ratio
    from tests.journal import write

    create_demo(PASSWORD)
    club, prose = Club("demo-3d6"), Prose()
    with transaction.atomic():
        player = club.seat_player().owner
        viewers = everyone_in(club.grow(CHARACTERS - 1, 20))
        for character in club.campaign.characters.all():
            character.notes, character.gm_notes = prose(NOTES_WORDS), prose(NOTES_WORDS)
            character.reveal = "full"
            character.save()
        for number in range(PAGES):
            text = f"{prose(PAGE_WORDS)}\n\n:::gm\n{prose(PASSAGE_WORDS)}\n:::"
            write(viewers[club.gm.pk], prose(3), text, "all" if number % 4 else "gms")
    queries = {
        "a common word": prose.words[0],
        "two rare words": " ".join(prose.words[500:502]),
        "a word that is nowhere": "salamander",
    }
    with site.serve() as server:
        for who, user in ("GM", club.gm), ("player", player):
            client = Client(server, user)
            for name, query in queries.items():
                path = f"{club.campaign.get_absolute_url()}search/?{urlencode({'q': query})}"
                loads = [
                    (client.timed("GET", path)[0], client.post("/bare/")[0]) for _ in range(LOADS)
                ]
                work = f"{connection.vendor}, {who}: {name}"
                yield ratio(work, "a bare view", *zip(*loads, strict=True), 10)


def main():
    with TemporaryDirectory() as folder, temporary_site(Path(folder, "site")) as site:
        site.env["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.server.settings"
        # This process builds the data, in the same database as the server that it starts.
        os.environ.update(site.env)
        django.setup()
        call_command("migrate", verbosity=0)
        return report(lambda: searches(site))


if __name__ == "__main__":
    sys.exit(main())
