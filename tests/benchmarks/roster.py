"""The speed of importing a roster against its targets: `python -m tests.benchmarks.roster`.

Each figure is the best CPU time of several tries, from the file's bytes to the saved characters.
"""

import os
import sys
import time
from io import BytesIO

import django
from django.core.management import call_command

from tests.benchmarks.report import Row, report

CHARACTERS = 500
CATALOGUE = 4_900
TRIES = 5
# By system: the table of weapons, a header and a row for it, and what each character carries.
SYSTEMS = {
    "3d6": ("melee_weapons", "name,size,cutting", "small,yes", ["sword", "kevlar"]),
    "megazoria": ("weapons", "name,grip,faces", "5,1-6 slash 2", ["sword", "buckler", "helmet"]),
}


def roster(system):
    from characters.access import Viewer
    from characters.models import Campaign
    from combat import spreadsheets
    from tests.table import Table

    def open_table(slug, name):
        return spreadsheets.open_table(Viewer(Campaign.objects.get(slug=slug), is_gm=True), name)

    def load(slug, name, content):
        started = time.process_time()
        importing = spreadsheets.Import(open_table(slug, name))
        importing.check(BytesIO(content))
        importing.save()
        return time.process_time() - started, len(importing.changes)

    weapons, header, figures, gear = SYSTEMS[system]
    stock, large = (Table(system=system, slug=f"{system}-{size}") for size in ("stock", "large"))
    rows = (f"Blade {number},{figures}" for number in range(CATALOGUE))
    load(large.campaign.slug, weapons, "\n".join([header, *rows]).encode())
    for number in range(CHARACTERS):
        kind = ("player", "npc", "template")[number % 3]
        stock.character(f"Guard {number}", gear, ["knife"], kind=kind, notes="Keeps the gate.")
    content = spreadsheets.FORMATS["csv"].write(
        open_table(f"{system}-stock", "characters").export()
    )

    times = {stock: [], large: []}
    for _ in range(TRIES):
        for table, taken in times.items():
            table.campaign.characters.all().delete()
            # So that the equipment is read from the database again.
            table.campaign.touch()
            seconds, count = load(table.campaign.slug, "characters", content)
            assert count == CHARACTERS
            taken.append(seconds)
    few, many = map(min, times.values())
    yield Row(f"Import {CHARACTERS} characters, {system}", "under 2 s", f"{few:.2f} s", few < 2)
    measured = f"{many:.2f} s: {many / few:.2f} ×"
    yield Row(f"The same, with {CATALOGUE} more weapons", "1.5 ×", measured, many <= 1.5 * few)


def main():
    # The real settings, on a data folder that is thrown away.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    call_command("migrate", verbosity=0)
    return report(lambda: (row for system in SYSTEMS for row in roster(system)))


if __name__ == "__main__":
    sys.exit(main())
