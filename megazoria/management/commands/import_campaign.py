from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from characters.models import User
from megazoria import archives


class Command(BaseCommand):
    help = "Make a new campaign from an archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an exported campaign")
        parser.add_argument("--gm", required=True, metavar="USERNAME", help="who will run it")

    def handle(self, *, file: Path, gm: str, **options: Any) -> None:
        user = User.objects.named(gm)
        if user is None:
            raise CommandError(_("There is no account “%(name)s”.") % {"name": gm})
        try:
            with file.open("rb") as archive:
                campaign = archives.import_campaign(archive, user)
        except archives.ArchiveRefused as refusal:
            raise CommandError(f"{refusal} " + _("Nothing was imported.")) from refusal
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        self.stdout.write(
            _("The campaign is imported, at %(path)s") % {"path": campaign.get_absolute_url()}
        )
