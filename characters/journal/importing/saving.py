"""Making pages of an upload's notes, for the GMs only.

A page's key is a digest of its file's path, and a picture's of its bytes. So a second import finds
what the first made, even if it was renamed since, and finishes one that was cut short.
"""

import re
from collections import defaultdict
from functools import cache, partial
from hashlib import sha256
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import adventures, linking, things, writing
from characters.journal.bindings import Text
from characters.journal.importing import notes
from characters.journal.importing.files import Files
from characters.journal.importing.notes import Note, Paths
from characters.models import JournalPage, PageLink, PagePicture, PageVersion
from characters.pictures.storing import add_picture
from characters.prose.links import Link
from characters.signals import campaign_changed
from characters.text import folded
from characters.web.transactions import short_transaction

Kind = JournalPage.Kind
# In one transaction: few enough that their parsing is still remembered when they are saved.
BATCH, BATCH_TEXT = 10, 300_000


class Import:
    """Call `run`. Whatever isn't imported is added to the files' `left_out`."""

    def __init__(self, gm: Viewer, files: Files) -> None:
        self.gm, self.campaign, self.files = gm, gm.campaign, files
        self.pages: list[JournalPage] = []
        self.new_pictures = 0
        # Whether the journal had a page for any of the notes.
        self.met_before = False
        self._picture_paths = Paths(files.pictures)
        self._picture_key = cache(self._stored_picture)
        self._unused = dict.fromkeys(files.pictures)
        # The key of each note's page, new or not, by the note's path.
        self._keys: dict[str, str] = {}
        # The key of each adventure's page, by its folded name.
        self._adventures: dict[str, str] = {}

    def run(self) -> None:
        """Raises ValidationError, having saved nothing, if the journal has no room for it."""
        read = self._read()
        known = self._known(read)
        writing.require_room(
            self.campaign,
            pages=len(read) - len(known),
            size=sum(2 * len(note.text.encode()) for note in read if note.path not in known),
        )
        self._keys = {note.path: known.get(note.path) or _page_key(note) for note in read}
        self.met_before = bool(known)
        stored = adventures.of_campaign(self.campaign).reverse()
        self._adventures = {folded(page.name): page.key for page in stored} | {
            folded(note.name): self._keys[note.path]
            for note in read
            if note.details.get("kind") == Kind.ADVENTURE
        }
        paths, batch = Paths(self._keys), list[JournalPage]()
        for note in read:
            text = notes.rewritten(note, partial(self._picture, note))
            if note.path in known:
                self._leave_as_it_is(note, text)
            elif page := self._page(note, text, paths):
                batch.append(page)
            if len(batch) == BATCH or sum(len(page.text) for page in batch) > BATCH_TEXT:
                self._save(batch)
                batch = []
        self._save(batch)
        for name in linking.awaited(self.campaign, [page.name for page in self.pages]):
            with short_transaction():
                self.campaign.lock()
                linking.bind_waiting(self.campaign, [name])
        for path in self._unused:
            self._leave_out(path, _("No note shows this picture."))
        campaign_changed.send(JournalPage, campaign_id=self.campaign.pk)

    def _leave_out(self, path: str, reason: str) -> None:
        self.files.left_out[reason].append(path)

    def _read(self) -> list[Note]:
        read = []
        for path, content in self.files.notes.items():
            try:
                read.append(notes.read(path, content()))
            except ValidationError as error:
                self._leave_out(path, error.messages[0])
        return read

    def _known(self, read: list[Note]) -> dict[str, str]:
        """The keys of the pages that these notes have already, by the notes' paths.

        That is the page that an import made of it or, failing that, another of its name.
        """
        rows = self.campaign.pages.order_by("pk")
        pages = list(rows.values_list("key", "folded_name", "owner", "author"))
        own, stored = {_page_key(note): note for note in read}, {page[0] for page in pages}
        known = {note.path: key for key, note in own.items() if key in stored}
        by_name = defaultdict(list)
        for key, name, owner, author in pages:
            if key not in own:
                # A player's page is the same only as a download of it.
                by_name[name, author if owner else None].append(key)
        for note in (each for each in read if each.path not in known):
            name = folded(note.name)
            if keys := by_name[name, note.details.get("author")] or by_name[name, None]:
                known[note.path] = keys.pop(0)
        return known

    def _leave_as_it_is(self, note: Note, text: str) -> None:
        is_same = self.campaign.pages.filter(key=self._keys[note.path], text=text).exists()
        differs = _("The journal has this page with another text, which is kept as it is.")
        self._leave_out(note.path, _("Already in the journal.") if is_same else differs)

    def _page(self, note: Note, text: str, paths: Paths) -> JournalPage | None:
        """The note's new page, which isn't saved yet, or None if it is left out."""
        page = writing.new_page(self.gm, key=self._keys[note.path], name=note.name)
        try:
            page.text = writing.checked(self.gm, page, text)
        except ValidationError as error:
            self._leave_out(note.path, error.messages[0])
            return None
        for name in note.details.keys() & {"kind", "date", "author"}:
            setattr(page, name, note.details[name])
        page.adventure = self._adventures.get(folded(note.details.get("adventure", "")), "")
        page.position = note.details.get("scene", 0)
        linked = Text(page.text).leading_to(partial(self._reference, paths, note))
        page.bindings = writing.bound(self.gm, linked)
        return page

    def _picture(self, note: Note, address: str) -> str | None:
        path = self._picture_paths.find(address, note)
        return self._picture_key(path) if path else None

    def _stored_picture(self, path: str) -> str | None:
        """Store a picture unless the campaign has it, and return its key."""
        del self._unused[path]
        try:
            content = self.files.pictures[path]()
            # The journal's download names each picture by its key.
            named = re.fullmatch(r"pictures/([0-9a-f]{12})\.webp", path)
            key = named[1] if named else sha256(content).hexdigest()[:12]
            if not self.campaign.pictures.filter(key=key).exists():
                add_picture(self.gm, ContentFile(content, PurePosixPath(path).name), key)
                self.new_pictures += 1
        except ValidationError as error:
            self._leave_out(path, error.messages[0])
            return None
        return key

    def _reference(self, paths: Paths, note: Note, link: Link) -> str | None:
        """What a link means if it names one of the notes, whatever that note's page is called."""
        path = paths.find(link.address, note) or paths.find(link.path, note)
        return path and things.reference_to(JournalPage(key=self._keys[path]))

    def _save(self, batch: list[JournalPage]) -> None:
        rows = {page.key: writing.index(page) for page in batch}
        versions = {page.key: writing.version_of(self.gm, page) for page in batch}
        for page in batch:
            page.size = writing.size_of(page, [versions[page.key]])
        with short_transaction():
            self.campaign.lock()
            # The same file may be being imported in another tab.
            taken = set(self.campaign.pages.filter(key__in=rows).values_list("key", flat=True))
            batch = [page for page in batch if page.key not in taken]
            JournalPage.objects.bulk_create(batch)
            PageVersion.objects.bulk_create(versions[page.key] for page in batch)
            PageLink.objects.bulk_create(row for page in batch for row in rows[page.key][0])
            PagePicture.objects.bulk_create(row for page in batch for row in rows[page.key][1])
        self.pages += batch


def _page_key(note: Note) -> str:
    return sha256(note.path.encode(errors="replace")).hexdigest()[:12]
