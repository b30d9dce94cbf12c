"""Following an invite."""

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.forms import SignUpForm, player_characters
from characters.models import Character, Invite, Membership, User
from characters.throttle import rate_limited


@require_http_methods(["GET", "POST"])
@never_cache
@rate_limited
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite = Invite.objects.usable().filter(token=token).first()
    if invite is None:
        return _lapsed(request)
    posted = request.method == "POST"
    signed_in = request.user if isinstance(request.user, User) else None
    form = None if signed_in else SignUpForm(request.POST if posted else None)
    if not posted or (form and not form.is_valid()):
        return render(request, "characters/join.html", {"invite": invite, "form": form})

    # Hashing the password is slow, so it is done before taking the lock.
    user = form.save(commit=False) if form else signed_in
    assert user is not None
    with transaction.atomic():
        if not Invite.objects.select_for_update().filter(pk=invite.pk):
            return _lapsed(request)
        if form:
            user.save()
        _accept(invite, user)
    if form:
        login(request, user)
    return _land(request, invite, user)


def _accept(invite: Invite, user: User) -> None:
    Membership.objects.get_or_create(campaign=invite.campaign, user=user)
    if invite.character_id:
        Character.objects.filter(pk=invite.character_id, owner=None).update(owner=user)
        invite.campaign.touch()
        invite.delete()


def _land(request: HttpRequest, invite: Invite, user: User) -> HttpResponse:
    campaign = invite.campaign
    if own := player_characters(campaign).filter(owner=user).first():
        return redirect(own)
    messages.success(
        request,
        _("Welcome to %(campaign)s. Make your character, or wait for the GM to give you one.")
        % {"campaign": campaign.name},
    )
    return redirect("new-character", campaign.slug, Character.Kind.PLAYER)


def _lapsed(request: HttpRequest) -> HttpResponse:
    return render(request, "characters/join_lapsed.html", status=404)
