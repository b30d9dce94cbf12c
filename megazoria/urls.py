from django.urls import include, path
from django.views.i18n import set_language

from megazoria.views import campaigns, hub

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("language/", set_language, name="set_language"),
    path("new-campaign/", campaigns.create, name="new-campaign"),
    path("campaigns/<slug:slug>/", hub.show, name="hub"),
    path("campaigns/<slug:slug>/events/", hub.events, name="hub-events"),
    path("campaigns/<slug:slug>/settings/", campaigns.configure, name="campaign-settings"),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
    path("", include("megazoria.hosting.urls")),
]
