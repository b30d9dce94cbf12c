from django.urls import include, path
from django.views.i18n import set_language

from combat.tables.admin import gm_site
from megazoria.admin import owner_site
from megazoria.archives import views as archives
from megazoria.hosting import views as hosting
from megazoria.hub import campaigns, manifest
from megazoria.hub import views as hub
from megazoria.search.views import search

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("manifest.webmanifest", manifest.show, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("new-campaign/", campaigns.create, name="new-campaign"),
    path("import-campaign/", archives.import_, name="import-campaign"),
    path("campaigns/<slug:slug>/", hub.show, name="hub"),
    path("campaigns/<slug:slug>/events/", hub.events, name="hub-events"),
    path("campaigns/<slug:slug>/rest/", hub.heal_party, name="heal-party"),
    path("campaigns/<slug:slug>/settings/", campaigns.configure, name="campaign-settings"),
    path("campaigns/<slug:slug>/note/", campaigns.write_note, name="campaign-note"),
    path("campaigns/<slug:slug>/export/", archives.export, name="export-campaign"),
    path("campaigns/<slug:slug>/search/", search, name="search"),
    path("campaigns/<slug:slug>/", include("characters.journal.urls")),
    path("gm/", gm_site.urls),
    path("admin/", owner_site.urls),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
    path("healthz", hosting.healthz, name="healthz"),
    path("setup/<token>/", hosting.setup, name="setup"),
]
