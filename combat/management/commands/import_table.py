from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from combat.tables.commands import TableCommand
from combat.tables.spreadsheets import FileRefused, Import, Table


class Command(TableCommand):
    help = "Read one table of a campaign from a CSV or XLSX file: all of it, or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=COLUMN",
            help="say which column an unknown heading is, such as Defence=physical",
        )

    def handle(self, *, slug: str, table: str, file: Path, **options: Any) -> None:
        opened = self.open_table(slug, table)
        importing = Import(opened, dict(_choice(opened, each) for each in options["column"]))
        try:
            with file.open("rb") as content:
                importing.check(content)
            importing.save()
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        except FileRefused as refusal:
            lines = [_("Nothing was imported."), *refusal.problems]
            raise CommandError("\n".join(lines)) from refusal
        for warning in importing.warnings:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(importing.summary)


def _choice(table: Table, option: str) -> tuple[str, str]:
    """Return the heading and the field that one --column names."""
    heading, _equals, column = option.rpartition("=")
    field = table.columns.field_for(column)
    if not (heading and field):
        names = ", ".join(each.heading for each in table.columns.values())
        raise CommandError(
            _("Write --column HEADING=COLUMN, with one of these columns: %(names)s.")
            % {"names": names}
        )
    return heading, field
