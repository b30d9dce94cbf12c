"""Where a search looks. `SOURCES` lists the places.

A source gets the viewer, the search's folded words, and the slice of its results that is wanted.
It must match only text that this viewer may read: a hit alone would give a secret away.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import ExpressionWrapper, F, Q
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.models import Campaign, Character
from characters.models.names import FoldedNameField
from characters.prose.document import read
from characters.text import distinct_words, searchable
from combat.campaign import narration
from combat.campaign.game import game_of
from combat.encounters.visibility import visible_encounters
from combat.inventory.goods import Goods
from combat.inventory.queries.equipment import visible_items
from combat.lib.caches import lru_cache_by
from combat.lib.text import Text
from combat.models.default_names import translated
from megazoria.search.matching import has_all, matching, words_near

ALWAYS = Q()


class Match(NamedTuple):
    name: str
    url: str
    kind: Text = ""
    # All that the viewer may read of it. Only a snippet is shown.
    text: str = ""


def characters(viewer: Viewer, words: Sequence[str], wanted: slice) -> Iterator[Match]:
    columns = {"folded_name": ALWAYS, "words": viewer.readable_sheets}
    if viewer.is_gm:
        columns |= dict.fromkeys(
            ["secret_words", "private_words", "private_secret_words", "gm_words"], ALWAYS
        )
    elif viewer.characters:
        columns["private_words"] = Q(uid__in=viewer.characters)
    rows = matching(viewer.known_characters(), words, columns, "archived", "sort_key", "pk")
    shown = "campaign", "uid", "name", "kind", "reveal", "archived"
    for character in rows.only(*shown, "notes", "private_notes", "gm_notes")[wanted]:
        notes = {
            "notes": viewer.may_read(character),
            "private_notes": viewer.may_manage(character),
            "gm_notes": viewer.is_gm,
        }
        text = words_near(viewer, words, *(getattr(character, n) for n in notes if notes[n]))
        yield Match(character.name, _url_of(viewer, character), character.get_kind_display(), text)


def _url_of(viewer: Viewer, character: Character) -> str:
    """Their sheet or, for someone who only knows their name, their tile."""
    if viewer.may_read(character):
        return character.get_absolute_url()
    query = {"q": character.name} | ({"archived": "on"} if character.archived else {})
    return f"{reverse('characters', args=[viewer.campaign.slug])}?{urlencode(query)}"


def pages(viewer: Viewer, words: Sequence[str], wanted: slice) -> Iterator[Match]:
    columns = dict.fromkeys(["folded_name", "words"] + ["secret_words"] * viewer.is_gm, ALWAYS)
    # The ids first, or the database would carry every matching page's text through its sort.
    rows = matching(viewer.readable_pages(), words, columns, "-updated", "-pk")
    ids = list(rows.values_list("pk", flat=True)[wanted])
    found = viewer.campaign.pages.only("campaign", "name", "kind", "text").in_bulk(ids)
    for page in (found[id] for id in ids if id in found):
        text = words_near(viewer, words, page.text)
        yield Match(page.name, page.get_absolute_url(), page.get_kind_display(), text)


def encounters(viewer: Viewer, words: Sequence[str], wanted: slice) -> Iterator[Match]:
    columns = {"folded_name": ALWAYS} | ({"gm_words": ALWAYS} if viewer.is_gm else {})
    rows = visible_encounters(viewer)
    # A default name is shown in the reader's language.
    numbered = rows.filter(name__regex=r" [0-9]+$").values_list("pk", "name")
    shown = [id for id, name in numbered if has_all(searchable(translated(name)), words)]
    found = matching(rows, words, columns, "-pk", also=Q(pk__in=shown))
    for each in found[wanted]:
        notes = words_near(viewer, words, each.gm_notes) if viewer.is_gm else ""
        yield Match(each.title, each.get_absolute_url(), each.get_phase_display(), notes)


def equipment(viewer: Viewer, words: Sequence[str], wanted: slice) -> Iterator[Match]:
    game = game_of(viewer.campaign)
    named = _items_named(viewer.campaign, words)
    if kinds := {type(game.items[id]) for id in named}:
        found = [item for item in visible_items(viewer, *kinds) if item.pk in named]
        rules = reverse("rules", args=[viewer.campaign.slug])
        topics = game.system.reference(game.tables)
        anchors = {kind: topic.anchor for topic in topics for kind in topic.items}
        for item in found[wanted]:
            url = f"{rules}#{anchors.get(type(item), '')}"
            yield Match(named[item.pk], url, capfirst(item._meta.verbose_name or ""))


def _items_named(campaign: Campaign, words: Sequence[str]) -> dict[int, str]:
    """The names shown for the items that have the words there or in their stored name, by id."""
    return {id: name for id, name, text in _item_names(campaign) if has_all(text, words)}


@lru_cache_by(lambda campaign: (campaign.pk, campaign.revision, get_language()), 32)
def _item_names(campaign: Campaign) -> list[tuple[int, str, str]]:
    game = game_of(campaign)
    names = {item: narration.stock_name(item.name, game.system) for item in game.items.values()}
    return [(item.pk, name, distinct_words(f"{name} {item.name}")) for item, name in names.items()]


def packs(viewer: Viewer, words: Sequence[str], wanted: slice) -> Iterator[Match]:
    campaign, held = viewer.campaign, viewer.campaign.holdings.exclude(key="")
    if not viewer.is_gm:
        held = held.exclude(character__kind=Character.Kind.NPC)
    # A thing's key is its folded name.
    held = held.alias(folded=ExpressionWrapper(F("key"), FoldedNameField()))
    is_thing = Q(*(Q(folded__contains=word) for word in words), item=None)
    found = held.filter(is_thing | Q(item__in=_items_named(campaign, words))).order_by("pk")
    columns = "kind", "key", "name", "item__name", "quantity", "character", "character__name"
    for kind, key, name, item, quantity, owner_id, owner in found.values_list(*columns)[wanted]:
        url = reverse("packs", args=[campaign.slug]) + (f"?character={owner_id}" if owner else "")
        counted = Goods(kind, key, item or name).counted(quantity, campaign)
        yield Match(counted, url, owner or _("The stash"))


def rules(viewer: Viewer, words: Sequence[str], wanted: slice) -> Iterator[Match]:
    yield from [hit for hit, text in _topics(viewer.campaign) if has_all(text, words)][wanted]


# With `_item_names`, saves a seventh of a search.
@lru_cache_by(lambda campaign: (campaign.pk, campaign.revision, get_language()), 32)
def _topics(campaign: Campaign) -> list[tuple[Match, str]]:
    """Each section of the rules reference, with its folded text."""
    game, url = game_of(campaign), reverse("rules", args=[campaign.slug])
    hits = [
        Match(
            str(topic.title), f"{url}#{topic.anchor}", "", " ".join(str(t) for _o, t in topic.rules)
        )
        for topic in game.system.reference(game.tables)
    ]
    return [(hit, distinct_words(f"{hit.name} {hit.text}")) for hit in hits]


def campaign(viewer: Viewer, words: Sequence[str], wanted: slice) -> Iterator[Match]:
    campaign = viewer.campaign
    texts = [campaign.description] + [campaign.gm_notes] * viewer.is_gm
    shown = " ".join(read(text).for_reader(is_gm=viewer.is_gm).words for text in texts)
    if not wanted.start and has_all(shown, words):
        yield Match(
            campaign.name, campaign.get_absolute_url(), "", words_near(viewer, words, *texts)
        )


SOURCES = {
    "characters": (_("Characters"), characters),
    "pages": (_("Journal"), pages),
    "encounters": (_("Encounters"), encounters),
    "equipment": (_("Equipment"), equipment),
    "packs": (_("Packs"), packs),
    "rules": (_("Rules"), rules),
    "campaign": (_("Campaign"), campaign),
}
