from argparse import ArgumentParser
from pathlib import Path

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Campaign
from combat.tables import spreadsheets


class TableCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the campaign, as in its address")
        parser.add_argument("table", metavar="TABLE", help="such as armours or characters")
        parser.add_argument("file", metavar="FILE", type=Path, help="ending in .csv or .xlsx")

    def open_table(self, slug: str, table: str) -> spreadsheets.Table:
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            raise CommandError(_("There is no campaign “%(slug)s”.") % {"slug": slug})
        viewer = Viewer(campaign, is_gm=True)
        if table not in (names := spreadsheets.table_names(viewer)):
            raise CommandError(
                _("This campaign has no table “%(table)s”. It has: %(names)s.")
                % {"table": table, "names": ", ".join(names)}
            )
        return spreadsheets.open_table(viewer, table)
