from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from combat.management.tables import TableCommand
from combat.spreadsheets import Refused


class Command(TableCommand):
    help = "Read one table of a campaign from a CSV or XLSX file: all of it, or nothing."

    def handle(self, *, slug: str, table: str, file: Path, **options: Any) -> None:
        resource = self.resource(slug, table)
        try:
            with file.open("rb") as content:
                plan = resource.plan(content)
            resource.commit(plan)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        except Refused as refusal:
            lines = [_("Nothing was imported."), *refusal.problems]
            raise CommandError("\n".join(lines)) from refusal
        for warning in plan.warnings:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(plan.summary)
