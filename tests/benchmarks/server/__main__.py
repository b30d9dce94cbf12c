import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from tests.benchmarks.report import report
from tests.site.harness import PASSWORD, POSTGRES, temporary_site

SETTINGS = "tests.benchmarks.server.settings"


def main(names):
    with TemporaryDirectory() as folder, temporary_site(Path(folder, "site")) as site:
        # Memory and speed are those of a server that starts as any other does.
        site.forks = False
        site.env["DJANGO_SETTINGS_MODULE"] = SETTINGS
        # This process builds the data, in the same database as the servers that it starts.
        os.environ.update(site.env)
        django.setup()
        from megazoria.demo import create_demo
        from tests.benchmarks.server import club, field, forecast, importing, pages, tapping

        call_command("migrate", verbosity=0)
        create_demo(PASSWORD)
        measures = {
            "actions": pages.actions,
            "tactics": pages.tactics,
            "field": field.moves,
            "dragging": field.dragging,
            "tapping": tapping.taps,
            "importing": importing.play_meanwhile,
            "hub": pages.hub,
            "forecast": forecast.play_meanwhile,
            "weight": pages.weight,
            "club": club.convention if POSTGRES else club.evening,
        }
        return report(*(partial(measures[name], site) for name in names or measures))


sys.exit(main(sys.argv[1:]))
