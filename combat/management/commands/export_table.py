from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from combat.tables.commands import TableCommand
from combat.tables.spreadsheets import FORMATS


class Command(TableCommand):
    help = "Write one table of a campaign to a CSV or XLSX file."

    def handle(self, *, slug: str, table: str, file: Path, **options: Any) -> None:
        format = FORMATS.get(file.suffix.lower().removeprefix("."))
        if format is None:
            raise CommandError(_("The file's name must end in .csv or .xlsx."))
        rows = self.open_table(slug, table).export()
        try:
            file.write_bytes(format.write(rows))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        done = _("Rows written to %(file)s: %(count)s.")
        self.stdout.write(done % {"file": file, "count": len(rows) - 1})
