from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from megazoria.hosting.backups import restore


class Command(BaseCommand):
    help = "Replace the whole site with a backup, keeping a copy of what it replaces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file made by backup")

    def handle(self, *, file: Path, **options: Any) -> None:
        kept = restore(file)
        self.stdout.write(_("The site is restored from %(file)s") % {"file": file})
        if kept:
            self.stdout.write(_("What it replaced is kept in %(file)s") % {"file": kept})
