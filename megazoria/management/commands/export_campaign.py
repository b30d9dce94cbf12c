from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from characters.models import Campaign
from megazoria import archives


class Command(BaseCommand):
    help = "Write one campaign to an archive, which import_campaign reads on any site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="as in /campaigns/SLUG/")
        parser.add_argument("file", type=Path, metavar="FILE", help="where to write it")

    def handle(self, *, slug: str, file: Path, **options: Any) -> None:
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            raise CommandError(_("There is no campaign “%(slug)s”.") % {"slug": slug})
        try:
            archives.save(archives.export_campaign(campaign), file)
        except archives.ArchiveRefused as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        self.stdout.write(_("The campaign is saved in %(file)s") % {"file": file})
