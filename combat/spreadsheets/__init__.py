"""Equipment and rosters, in and out of CSV and XLSX files."""

from characters.access import Viewer
from combat.spreadsheets.equipment import EquipmentResource
from combat.spreadsheets.reading import Refused
from combat.spreadsheets.resources import Plan, TableResource
from combat.spreadsheets.roster import RosterResource
from combat.spreadsheets.writing import FORMATS
from combat.systems import SYSTEMS

__all__ = ["FORMATS", "ROSTER", "Plan", "Refused", "TableResource", "resource_for", "table_names"]

ROSTER = "characters"


def table_names(viewer: Viewer) -> list[str]:
    return [*SYSTEMS[viewer.campaign.system].items, ROSTER]


def resource_for(viewer: Viewer, table: str) -> TableResource:
    """Good for one import or export."""
    return RosterResource(viewer) if table == ROSTER else EquipmentResource(viewer, table)
