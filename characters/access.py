"""Every permission: who gets into a campaign, and what they may do there."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.crypto import constant_time_compare

from characters.models import Campaign, Character, JournalPage, PageVersion, User

View = Callable[..., HttpResponseBase]

SCREEN_COOKIE = "table_screen"

# One of four queries in plain SQL, which together save a sixth of an action.
_CAMPAIGN_OF_MEMBER = """
    SELECT campaign.*, member.is_gm
    FROM characters_campaign campaign
    JOIN characters_membership member ON member.campaign_id = campaign.id
    WHERE campaign.slug = %s AND member.user_id = %s
"""


@dataclass(frozen=True)
class Viewer:
    """Someone looking at a campaign. Equal viewers are shown the same pages.

    A viewer with only a campaign is the table screen, which sees what every player may see.
    """

    campaign: Campaign
    is_gm: bool = False
    # The `uid`s of their characters.
    characters: frozenset[str] = frozenset()
    user: User | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return self.user.get_username() if self.user else ""

    @property
    def may_type_dice(self) -> bool:
        return self.is_gm or self.campaign.players_type_dice

    def may_act_for(self, character_uid: str) -> bool:
        return self.is_gm or (self.campaign.players_act and character_uid in self.characters)

    def may_manage(self, character: Character) -> bool:
        """Whether they may read a sheet's private notes and history, and roll its checks."""
        return self.is_gm or str(character.uid) in self.characters

    def may_edit(self, character: Character) -> bool:
        open_to_player = not (character.locked or character.archived)
        return self.is_gm or (self.may_manage(character) and open_to_player)

    def may_rebuild(self, character: Character) -> bool:
        """Whether they may set its levels and give it any equipment, with no raise or purchase."""
        return self.is_gm or (character.opened and self.may_edit(character))

    def may_read(self, character: Character) -> bool:
        if self.is_gm or character.kind == Character.Kind.PLAYER:
            return True
        return character.kind == Character.Kind.NPC and character.reveal == Character.Reveal.FULL

    def may_see_pack(self, character: Character) -> bool:
        """Whether they may see a character's purse, pack and experience. An NPC's are secret."""
        kind = character.kind
        return kind == Character.Kind.PLAYER or (self.is_gm and kind == Character.Kind.NPC)

    def may_use_pack(self, character: Character) -> bool:
        """Whether they may give, buy and ask for raises. A locked sheet doesn't stop that."""
        return self.is_gm or (self.may_manage(character) and not character.archived)

    @property
    def may_use_stash(self) -> bool:
        return self.is_gm or bool(self.characters)

    def known_characters(self) -> QuerySet[Character]:
        """The characters whose names this viewer may see."""
        characters = self.campaign.characters.all()
        if self.is_gm:
            return characters
        revealed = Q(kind=Character.Kind.NPC) & ~Q(reveal=Character.Reveal.HIDDEN)
        return characters.filter(Q(kind=Character.Kind.PLAYER) | revealed)

    def living_party(self) -> QuerySet[Character]:
        party = self.campaign.characters.filter(kind=Character.Kind.PLAYER)
        return party.filter(archived=False, dead=False)

    def unplayed_characters(self) -> QuerySet[Character]:
        """The living player characters that a GM could give to someone."""
        return self.living_party().filter(owner=None)

    @property
    def readable_sheets(self) -> Q:
        """The condition that picks the characters for whom `may_read` is true."""
        revealed = Q(kind=Character.Kind.NPC, reveal=Character.Reveal.FULL)
        return Q() if self.is_gm else Q(kind=Character.Kind.PLAYER) | revealed

    def readable_pages(self) -> QuerySet[JournalPage]:
        pages, audience = self.campaign.pages.all(), JournalPage.Audience
        if self.is_gm:
            return pages
        allowed = Q(audience=audience.ALL)
        if self.user:
            chosen = JournalPage.readers.through.objects.filter(user=self.user.pk)
            allowed |= Q(audience=audience.CHOSEN, pk__in=chosen.values("journalpage"))
            allowed |= Q(owner=self.user.pk)
        return pages.filter(allowed)

    def may_manage_page(self, page: JournalPage) -> bool:
        """Whether they may share or delete it."""
        return self.is_gm or (self.user is not None and page.owner_id == self.user.pk)

    def may_edit_page(self, page: JournalPage) -> bool:
        """Whether they may edit a page, given that they may read it."""
        return self.may_manage_page(page) or (page.readers_edit and self.user is not None)

    def readable_versions(self, page: JournalPage) -> QuerySet[PageVersion]:
        """Return the versions of a page that they may read.

        A player gets only those they saved: another may hold what wasn't yet marked secret.
        """
        versions = page.versions.all()
        if self.is_gm:
            return versions
        return versions.filter(editor=self.user) if self.user else versions.none()


def _viewers(campaign: Campaign, is_gm: Mapping[User, bool]) -> dict[int, Viewer]:
    """A viewer for each of these members, by user id."""
    owned = defaultdict(set)
    if not all(is_gm.values()):
        party = Character.objects.filter(campaign=campaign.pk, kind=Character.Kind.PLAYER)
        for owner, uid in party.order_by().values_list("owner", "uid"):
            owned[owner].add(str(uid))
    return {
        user.pk: Viewer(campaign, gm, frozenset(() if gm else owned[user.pk]), user)
        for user, gm in is_gm.items()
    }


def everyone_in(campaign: Campaign) -> dict[int, Viewer]:
    """A viewer for each of the campaign's active members, by user id."""
    members = campaign.memberships.filter(user__is_active=True).select_related("user").order_by()
    return _viewers(campaign, {member.user: member.is_gm for member in members})


def previewed(viewer: Viewer, as_user: str) -> Viewer:
    """Return the viewer that a GM's `?as=USER_ID` asks for: that player, or the table screen."""
    if not (as_user and viewer.is_gm):
        return viewer
    players = viewer.campaign.memberships.filter(is_gm=False).select_related("user")
    chosen = {each.user: False for each in players if str(each.user_id) == as_user}
    return next(iter(_viewers(viewer.campaign, chosen).values()), Viewer(viewer.campaign))


def screen_viewer(token: str) -> Viewer:
    campaign = Campaign.objects.filter(screen_token=token).first() if token else None
    if campaign is None:
        raise Http404
    return Viewer(campaign)


def campaigns_run_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(memberships__user=user, memberships__is_gm=True)


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


def member_view(view: View) -> View:
    """Turn the URL's `slug` into a `Viewer`. To outsiders, the campaign doesn't exist."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        assert isinstance(request.user, User)
        for campaign in Campaign.objects.raw(_CAMPAIGN_OF_MEMBER, [slug, request.user.pk]):
            is_gm = bool(vars(campaign).pop("is_gm"))
            viewer = _viewers(campaign, {request.user: is_gm})[request.user.pk]
            if request.method == "GET":
                viewer = previewed(viewer, request.GET.get("as", ""))
            return view(request, viewer, **kwargs)
        raise Http404

    return checked


def remember_screen(response: HttpResponse, campaign: Campaign) -> HttpResponse:
    """Let the table screen's browser into the campaign's `member_or_screen_view`s.

    With the token in a cookie, a picture has one address for everyone, so HTML that is shared
    between players and the screen never holds the token.
    """
    response.set_cookie(
        SCREEN_COOKIE,
        campaign.screen_token,
        path=campaign.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def member_or_screen_view(view: View) -> View:
    """Let in members, and also a browser that has opened the table screen, as the screen."""
    for_members = member_view(view)

    @wraps(view)
    def checked(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        token = request.COOKIES.get(SCREEN_COOKIE)
        campaign = Campaign.objects.filter(slug=slug).first() if token else None
        if (
            campaign
            and constant_time_compare(token or "", campaign.screen_token)
            and not campaign.memberships.filter(user=request.user.pk or 0).exists()
        ):
            return view(request, Viewer(campaign), **kwargs)
        return for_members(request, slug, **kwargs)

    return checked


def gm_view(view: View) -> View:
    @member_view
    @wraps(view)
    def checked(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponseBase:
        require(viewer.is_gm)
        return view(request, viewer, **kwargs)

    return checked
