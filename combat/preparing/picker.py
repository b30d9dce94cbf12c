"""Who can be added to a fight: the campaign's own characters, and the ready ones."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.safestring import SafeString

from characters.access import Viewer
from characters.models import Character
from characters.models.picture import picture_url
from characters.pictures.portraits import face_html
from characters.text import search_words, searchable
from combat.campaign import recruiting
from combat.campaign.emblems import emblem_named, usual_emblem
from combat.campaign.game import game_of
from combat.encounters.fight import Fight
from combat.preparing import measures
from combat.rules.scene import Casting
from combat.rules.seam import Entrant

# Of the campaign's own heroes, and again of its foes. A search finds the rest.
MOST_LISTED = 20


class Offer(NamedTuple):
    """A row of the picker. Its `key` is a character's `uid`, or a ready character's key."""

    key: str
    uid: str
    entrant: Entrant
    kind: str
    face: SafeString
    # Only a ready character has this.
    about: str = ""

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def is_hero(self) -> bool:
        return self.kind == Character.Kind.PLAYER


def _face(character: Character, entrant: Entrant) -> SafeString:
    picture_id = character.portrait_id
    url = picture_url(character.campaign, picture_id, thumbnail=True) if picture_id else ""
    return face_html(entrant.name, character.emblem or usual_emblem(entrant.sheet), url)


def ready_offers(viewer: Viewer) -> list[Offer]:
    """List the ready characters. Those that the campaign has copied are as their sheets say."""
    campaign = viewer.campaign
    cast, entrants = game_of(campaign).system.cast.characters(), recruiting.entrants(campaign)[0]
    own = {e.uid: e for e in campaign.characters.filter(uid__in=map(recruiting.uid_of, cast))}
    offers = []
    for key, ready in cast.items():
        uid, entrant = recruiting.uid_of(key), entrants[key]
        kind = Character.Kind.PLAYER if ready.is_hero else Character.Kind.TEMPLATE
        character = own.get(uid) or Character(kind=kind, emblem=emblem_named(key))
        face = _face(character, entrant)
        offers.append(Offer(key, str(uid), entrant, character.kind, face, str(ready.about)))
    return offers


def listing(viewer: Viewer, fight: Fight, query: str, chosen: Collection[str]) -> dict[str, Any]:
    """Return the context of the picker's list: those who match, and those already `chosen`.

    Nobody changes place on being added, but for heroes, who leave the list.
    """
    game, words = game_of(viewer.campaign), search_words(query)
    present = {role.character for role in fight.scene.roles if role.casting is not Casting.COPY}
    ready = ready_offers(viewer)
    free = viewer.campaign.characters.filter(archived=False).prefetch_related("carried")
    named = Q(*(Q(folded_name__contains=word) for word in words))
    heroes = free.filter(kind=Character.Kind.PLAYER).exclude(uid__in=present)
    foes = free.exclude(kind=Character.Kind.PLAYER).exclude(uid__in=[each.uid for each in ready])
    offers: list[Offer] = []
    left_out = 0

    def offer(character: Character) -> Offer:
        entrant, uid = game.entrant(character), str(character.uid)
        return Offer(uid, uid, entrant, character.kind, _face(character, entrant))

    for group in heroes, foes:
        first = list(group.filter(named)[:MOST_LISTED])
        if len(first) == MOST_LISTED:
            left_out += group.filter(named).count() - MOST_LISTED
        offers += map(offer, dict.fromkeys([*first, *group.filter(uid__in=chosen)]))
    listed = {each.uid for each in offers} | present
    for each in sorted(ready, key=lambda each: each.is_hero):
        matches = all(word in searchable(f"{each.name} {each.about}") for word in words)
        if each.uid not in listed and (matches or each.uid in chosen):
            offers.append(each)
    measured = {each.key: each.entrant for each in offers if not each.is_hero}
    party, tables = measures.party_of(viewer, fight), recruiting.entrants(viewer.campaign)[1]
    return {
        "offers": offers,
        "left_out": left_out,
        "present": present,
        "copies": Counter(role.character for role in fight.scene.roles if role.number),
        "measures": measures.measure(viewer, party, measured, tables, fight.encounter.pk),
    }
