"""The journal, to and from its records.

Accounts stay behind, so a page arrives with its people's names but with no owner and no chosen
readers. It can only lose readers on the way.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Model, Prefetch

from characters.journal import writing
from characters.models import Campaign, JournalPage, PageVersion, Picture
from characters.models.journal import MAX_JOURNAL_SIZE, MAX_PAGES, MAX_VERSIONS
from megazoria.archives import records
from megazoria.archives.refusals import expect

Contents = Iterable[tuple[int, records.AnyRecord]]


def exported(campaign: Campaign) -> Iterator[records.Record]:
    versions = Prefetch("versions", PageVersion.objects.order_by("pk"))
    pages = (
        campaign.pages.select_related("owner").prefetch_related("readers", versions).order_by("pk")
    )
    for page in pages.iterator(100):
        readers = sorted(map(str, page.readers.all())) if page.audience == "chosen" else []
        if page.owner and page.audience != JournalPage.Audience.ALL:
            readers.insert(0, page.owner.username)
        given: dict[str, Any] = {
            "time": page.updated,
            "former_readers": ", ".join(readers) or page.former_readers,
        }
        names = (name for name in records.Page.__struct_fields__ if name not in given)
        yield records.Page(**{name: getattr(page, name) for name in names} | given)
        for version in page.versions.all():
            yield records.Version(version.time, version.actor, version.text, version.bindings)


class CheckedPages:
    """What is remembered of the journal while it is checked, which is none of its text."""

    def __init__(self) -> None:
        self.sizes: dict[str, int] = {}
        self._last, self._versions, self._total = "", 0, 0

    def add(self, record: records.Page | records.Version, campaign: Campaign) -> None:
        if isinstance(record, records.Page):
            expect(record.key not in self.sizes, "key")
            page = _page(record, campaign)
            page.clean_fields(exclude={"campaign", "folded_name"})
            self._last, self._versions, self.sizes[record.key] = record.key, 0, 0
        else:
            self._versions += 1
            expect(self._last and self._versions <= MAX_VERSIONS, "version")
        size = len(record.text.encode())
        self.sizes[self._last] += writing.size_of_version(record) if self._versions else size
        self._total += size
        expect(
            len(self.sizes) <= MAX_PAGES and self._total <= MAX_JOURNAL_SIZE, "journal too large"
        )

    def rows(
        self, contents: Contents, campaign: Campaign, pictures: Mapping[str, Picture]
    ) -> Iterator[Model]:
        for _line, record in contents if self.sizes else ():
            if isinstance(record, records.Page):
                page = _page(record, campaign)
                page.size = self.sizes[page.key]
                links, used = writing.index(page, pictures)
                yield from (page, *links, *used)
            elif isinstance(record, records.Version):
                yield PageVersion(page=page, **record.fields())


def _page(record: records.Page, campaign: Campaign) -> JournalPage:
    return JournalPage(campaign=campaign, updated=record.time, **record.fields("time"))
