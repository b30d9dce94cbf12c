from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from combat.tables.admin import gm_site
from megazoria.admin import owner_site
from megazoria.archives import views as archives
from megazoria.hosting import views as hosting
from megazoria.hub import campaigns, manifest
from megazoria.hub import views as hub
from megazoria.hub.forms import CampaignForm, NoteForm
from megazoria.search.views import search

campaign: list[URLPattern | URLResolver] = [
    path("", hub.show, name="hub"),
    path("events/", hub.events, name="hub-events"),
    path("rest/", hub.heal_party, name="heal-party"),
    path("settings/", campaigns.edit, {"kind": CampaignForm}, name="campaign-settings"),
    path("note/", campaigns.edit, {"kind": NoteForm}, name="campaign-note"),
    path("export/", archives.export, name="export-campaign"),
    path("search/", search, name="search"),
    path("", include("characters.journal.urls")),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("manifest.webmanifest", manifest.show, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("new-campaign/", campaigns.create, name="new-campaign"),
    path("import-campaign/", archives.import_, name="import-campaign"),
    path("campaigns/<slug:slug>/", include(campaign)),
    path("gm/", gm_site.urls),
    path("admin/", owner_site.urls),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
    path("healthz", hosting.healthz, name="healthz"),
    path("setup/<token>/", hosting.setup, name="setup"),
]
