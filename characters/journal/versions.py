"""Which earlier texts of a page would give away what has become GM-only since."""

from itertools import pairwise

from characters.access import Viewer
from characters.models import JournalPage, PageVersion
from characters.prose import revising


def readable(viewer: Viewer, page: JournalPage) -> list[PageVersion]:
    """The newest first. A player gets none that shows what a GM has hidden since."""
    allowed = viewer.readable_versions(page).order_by("-pk")
    if viewer.is_gm:
        return list(allowed.defer("text", "bindings"))
    own = set(allowed.values_list("pk", flat=True))
    history = list(page.versions.filter(pk__gte=min(own)).order_by("-pk")) if own else []
    found = [version for version in history[:1] if version.pk in own]
    hidden: set[revising.Line] = set()
    for later, version in pairwise(history):
        hidden |= revising.newly_hidden(version.text, later.text)
        if version.pk in own and not revising.shown_by(version.text, page.text, hidden):
            found.append(version)
    return found


def would_reveal(page: JournalPage, version: PageVersion) -> bool:
    """Whether restoring it whole would let players read what a later version made GM-only."""
    later = page.versions.filter(pk__gt=version.pk).values_list("text", flat=True)
    secret = {line for text in later.iterator(5) for line in revising.secret_lines(text)}
    return bool(revising.shown_by(version.text, page.text, secret))
