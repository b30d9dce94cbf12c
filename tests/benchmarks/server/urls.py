"""The site, plus the bare view that actions are compared with."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import include, path
from django.utils import timezone


@login_required
def bare(request):
    request.user.last_login = timezone.now()
    request.user.save(update_fields=["last_login"])
    return HttpResponse("ok")


urlpatterns = [path("", include("megazoria.urls")), path("bare/", bare)]
