"""Passwords: changing one, and replacing one that was forgotten."""

from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth import authenticate, login, views
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.accounts import password_links
from characters.models import User
from characters.web.throttle import rate_limited

PASSWORD_CHANGED = _("Your password has been changed.")


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = PASSWORD_CHANGED


def repeat_sender(
    request: HttpRequest, among: QuerySet[User], password_field: str = "password1"
) -> User | None:
    """The account that this same form has already set up, if it is being sent a second time.

    After a double click the browser drops the first answer, and its session cookie with it.
    The posted name and password are checked as in any sign-in, so the lockout applies.
    """
    name = User.normalize_username(request.POST.get("username", "").strip())
    password = request.POST.get(password_field)
    if not password or "\0" in name or not among.filter(username=name).exists():
        return None
    return authenticate(request, username=name, password=password)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    user = password_links.account_of(token)
    if user and password_links.is_usable(token, user):
        form = SetPasswordForm(user, request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return render(request, "accounts/reset_password.html", {"form": form})
        if _save_password(token, form.save(commit=False)):
            return _sign_in_with_new_password(request, user)
    if user and (user := repeat_sender(request, User.objects.filter(pk=user.pk), "new_password1")):
        return _sign_in_with_new_password(request, user)
    return render(request, "accounts/reset_password_lapsed.html", status=404)


@transaction.atomic
def _save_password(token: str, user: User) -> bool:
    """Save the new password. Return False if a simultaneous request has used the link."""
    User.objects.lock()
    if not password_links.is_usable(token, password_links.account_of(token)):
        return False
    user.save(update_fields=["password"])
    lift_lockout(username=user.caseless_name)
    return True


def _sign_in_with_new_password(request: HttpRequest, user: User) -> HttpResponse:
    login(request, user)
    messages.success(request, PASSWORD_CHANGED)
    return redirect("home")
