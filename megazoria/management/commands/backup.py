from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from megazoria.hosting.backups import back_up


class Command(BaseCommand):
    help = "Write the whole site to one file. It is safe while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as backup.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(_("The site is backed up in %(file)s") % {"file": file})
