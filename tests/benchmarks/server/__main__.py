import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from tests.benchmarks.report import report
from tests.site.harness import PASSWORD, Site

SETTINGS = "tests.benchmarks.server.settings"


def main(names):
    with TemporaryDirectory(prefix="megazoria-bench-") as folder:
        site = Site(Path(folder, "site"))
        site.env["DJANGO_SETTINGS_MODULE"] = SETTINGS
        # This process builds the data, in the same database as the servers that it starts.
        os.environ.update(site.env)
        django.setup()
        from megazoria.demo import create_demo
        from tests.benchmarks.server import club, field, forecast, pages

        call_command("migrate", verbosity=0)
        create_demo(PASSWORD)
        measures = {
            "actions": pages.actions,
            "tactics": pages.tactics,
            "field": field.moves,
            "dragging": field.dragging,
            "hub": pages.hub,
            "forecast": forecast.play_meanwhile,
            "weight": pages.weight,
            "club": club.evening,
        }
        return report(*(partial(measures[name], site) for name in names or measures))


sys.exit(main(sys.argv[1:]))
