"""A text as the Markdown that one viewer may have, and their edit of it put back into the whole."""

from collections import defaultdict, deque
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal.bindings import Text
from characters.journal.things import Thing
from characters.models import JournalPage
from characters.models import journal as limits
from characters.prose import document, links, passages, revising
from characters.prose.links import Link
from characters.text import folded, searchable

Rewriter = Callable[[Link, Thing | None], str]


def for_viewer(viewer: Viewer, text: Text, rewrite: Rewriter | None = None) -> str:
    """All of it for a GM. `rewrite` is given each link that the viewer may see whole."""
    if viewer.is_gm and not rewrite:
        return text.markdown
    written = iter(_written(viewer, text, rewrite))
    pieces = links.replaced(text.markdown, lambda link: next(written))
    return "".join(pieces) if viewer.is_gm else passages.cut(pieces)[0]


def with_edit(viewer: Viewer, text: Text, edited: str) -> str:
    """The whole text after this viewer's edit of `for_viewer`. Raises ValidationError."""
    if viewer.is_gm:
        return edited
    shown = for_viewer(viewer, text)
    if edited.strip() == shown.strip():
        return text.markdown
    if marked := passages.secrets(edited):
        raise ValidationError(
            _("“%(mark)s” starts a passage that only a GM can write. Take it out."),
            params={"mark": marked[0].strip().partition("\n")[0][:12]},
        )
    whole = revising.with_secrets_of(text.markdown, _with_names(viewer, text, shown, edited))
    if whole is None:
        raise ValidationError(_("This change can’t be saved as it is. Ask a GM to make it."))
    return whole


def require_readable(markdown: str) -> None:
    """Raise ValidationError if it would cost too much to show."""
    read = document.read(markdown)
    if len(read.links) > limits.MAX_LINKS:
        raise ValidationError(
            _("A text can have up to %(limit)s links."), params={"limit": limits.MAX_LINKS}
        )
    if read.is_too_complex:
        raise ValidationError(
            _(
                "This has too much formatting to show: table cells, links, or lists within lists. "
                "Simplify it, or split it."
            )
        )


def secret_headings(viewer: Viewer, text: Text, targets: list[Thing | None]) -> set[Link]:
    """The links whose label hides a heading that this viewer can't read."""
    pairs = zip(text.document.links, targets, strict=True)
    doubtful = [(link, to) for link, to in pairs if link.label and link.heading]
    if viewer.is_gm or not doubtful:
        return set()
    ids = {to.id for _link, to in doubtful if to and to.kind.model is JournalPage}
    words = dict(viewer.campaign.pages.filter(pk__in=ids).values_list("pk", "words"))

    def is_readable(link: Link, to: Thing | None) -> bool:
        if to and to.folded_name == folded(link.address):
            return True
        known = words.get(to.id, "") if to else text.document.open.words
        return all(word in known for word in searchable(link.heading).split())

    return {link for link, to in doubtful if not is_readable(link, to)}


def _written(viewer: Viewer, text: Text, rewrite: Rewriter | None = None) -> list[str]:
    """Each link as the viewer gets it. A player gets a label alone, unless they know the name."""
    own = text.document.links
    if not (rewrite or any(link.label for link in own)):
        return [link.written for link in own]
    targets = text.targets(viewer)
    hidden = secret_headings(viewer, text, targets)

    def written(link: Link, target: Thing | None) -> str:
        names = folded(link.path), folded(link.address)
        is_known = link not in hidden and (target.folded_name if target else "") in names
        if link.label and link.is_to_thing and not (viewer.is_gm or is_known):
            link = link._replace(written=f"[[{link.label}]]", address=link.label, label="")
        return rewrite(link, target) if rewrite else link.written

    return list(map(written, own, targets))


def _with_names(viewer: Viewer, text: Text, shown: str, edited: str) -> str:
    """Return `edited` with each link that was shown as a label alone made whole again."""
    originals: dict[str, deque[str]] = defaultdict(deque)
    for link, written in zip(text.document.links, _written(viewer, text), strict=True):
        if not link.secret:
            originals[written].append(link.written)
    before, after = links.links_in(shown), links.links_in(edited)
    wholes = [(originals[link.written] or deque([link.written])).popleft() for link in before]
    places = iter(links.paired(*([(e.written, e.line) for e in own] for own in (before, after))))

    def whole(link: Link) -> str:
        place = next(places)
        return link.written if place is None else wholes[place]

    return "".join(links.replaced(edited, whole))
