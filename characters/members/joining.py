"""Following an invite, and waiting for a character afterwards."""

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Viewer, member_view
from characters.accounts.views import repeat_sender
from characters.members.forms import SignUpForm, player_characters
from characters.models import Campaign, Invite, Membership, User
from characters.web.throttle import rate_limited


@require_http_methods(["GET", "POST"])
@never_cache
@rate_limited
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite = Invite.objects.select_related("campaign", "character").filter(token=token).first()
    if invite is None:
        return _lapsed(request)
    if isinstance(request.user, User):
        return _join_signed_in(request, invite, request.user)
    return _sign_up(request, invite)


@require_safe
@never_cache
@member_view
def given_character(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What a player with no character polls: a link to theirs, or 204 while they have none."""
    own = player_characters(viewer.campaign).filter(uid__in=viewer.characters).first()
    if own is None:
        return HttpResponse(status=204)
    return render(request, "members/welcome.html#given", {"own": own})


def _join_signed_in(request: HttpRequest, invite: Invite, user: User) -> HttpResponse:
    memberships = invite.campaign.memberships.filter(user=user)
    member = memberships.first()
    if member and member.is_gm:
        if not invite.is_usable:
            return redirect(invite.campaign)
        return render(request, "members/join_as_gm.html", {"invite": invite})
    if invite.is_usable and (member is None or invite.free_character):
        if request.method != "POST":
            return render(request, "members/join.html", {"invite": invite})
        with transaction.atomic():
            if _lock_if_usable(invite):
                _accept(request, invite, user)
    return _land(invite, user) if memberships.exists() else _lapsed(request)


def _sign_up(request: HttpRequest, invite: Invite) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    user = _create_member(request, invite, form) if invite.is_usable and form.is_valid() else None
    user = user or repeat_sender(
        request, User.objects.filter(memberships__campaign=invite.campaign)
    )
    if user:
        login(request, user)
        return _land(invite, user)
    if not invite.is_usable:
        return _lapsed(request)
    return render(request, "members/join.html", {"invite": invite, "form": form})


def _create_member(request: HttpRequest, invite: Invite, form: SignUpForm) -> User | None:
    """Make the new member's account.

    Return None if a simultaneous request has taken the invite or the name.
    """
    # Hashing the password is slow, so it is done before taking the lock.
    user = form.save(commit=False)
    with transaction.atomic():
        if not (_lock_if_usable(invite) and form.save_if_name_is_free()):
            return None
        _accept(request, invite, user)
    return user


def _lock_if_usable(invite: Invite) -> bool:
    """Make those who join one campaign take turns, and read the invite again."""
    Campaign.objects.select_for_update(no_key=True).filter(pk=invite.campaign_id).first()
    invite.used = not Invite.objects.usable().filter(pk=invite.pk).exists()
    return invite.is_usable


def _accept(request: HttpRequest, invite: Invite, user: User) -> None:
    Membership.objects.get_or_create(campaign=invite.campaign, user=user)
    if invite.character_id is None:
        return
    free = player_characters(invite.campaign).filter(pk=invite.character_id, owner=None)
    if not free.update(owner=user):
        messages.warning(request, _("The character that this invite was for is no longer free."))
    Invite.objects.filter(pk=invite.pk).update(used=True)


def _land(invite: Invite, user: User) -> HttpResponse:
    """Send a member to the invite's character or another of theirs, or on to make one."""
    theirs = player_characters(invite.campaign).filter(owner=user)
    if own := theirs.filter(pk=invite.character_id or 0).first() or theirs.first():
        return redirect(own)
    return redirect("new-hero", invite.campaign.slug)


def _lapsed(request: HttpRequest) -> HttpResponse:
    return render(request, "members/join_lapsed.html", status=404)
