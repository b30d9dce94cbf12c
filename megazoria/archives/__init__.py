"""One campaign in one file, to keep or to move to another site. See docs/formats.md."""

from megazoria.archives.container import SUFFIX, save
from megazoria.archives.exporting import export_campaign
from megazoria.archives.importing import import_campaign
from megazoria.archives.refusals import ArchiveRefused

__all__ = ["SUFFIX", "ArchiveRefused", "export_campaign", "import_campaign", "save"]
