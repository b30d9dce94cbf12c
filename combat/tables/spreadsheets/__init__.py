"""Import and export a campaign's equipment and characters as CSV and XLSX files.

An import goes through `files` (bytes to lines), `layout` (lines to rows), `cells` (text to values)
and `importing`, which checks each row with the form that edits the same thing.
"""

from characters.access import Viewer
from combat.campaign.systems import SYSTEMS
from combat.tables.spreadsheets.equipment import EquipmentTable
from combat.tables.spreadsheets.files import FileRefused
from combat.tables.spreadsheets.importing import Import
from combat.tables.spreadsheets.roster import RosterTable
from combat.tables.spreadsheets.tables import Table
from combat.tables.spreadsheets.writing import FORMATS

__all__ = ["FORMATS", "ROSTER", "FileRefused", "Import", "Table", "open_table", "table_names"]

ROSTER = "characters"


def table_names(viewer: Viewer) -> list[str]:
    return [*SYSTEMS[viewer.campaign.system].items, ROSTER]


def open_table(viewer: Viewer, name: str) -> Table:
    """Return the table as it is now, for one import or export."""
    return RosterTable(viewer) if name == ROSTER else EquipmentTable(viewer, name)
