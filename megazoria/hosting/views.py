from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.accounts.views import repeat_sender
from characters.members.forms import SignUpForm
from characters.models import User
from characters.web.throttle import rate_limited
from megazoria.hosting import health, owner


@never_cache
@rate_limited
@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    form = SignUpForm(
        request.POST if request.method == "POST" else None,
        instance=User(is_staff=True, is_superuser=True),
    )
    user = owner.create(form) if owner.is_usable(token) and form.is_valid() else None
    if user := user or repeat_sender(request, owner.owners()):
        login(request, user)
        return redirect("home")
    if not owner.is_usable(token):
        return render(request, "site/setup_spent.html", status=404)
    return render(request, "site/setup.html", {"form": form})


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if problem := health.problem():
        return HttpResponse(f"{problem}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
