"""Each feature lists its routes by what they are under: a campaign, a character or an encounter."""

from django.urls import URLPattern, URLResolver, include, path

from combat.board import urls as board
from combat.calculator import urls as calculator
from combat.checks import urls as checks
from combat.days import urls as days
from combat.field import urls as field
from combat.heroes import urls as heroes
from combat.inventory import urls as inventory
from combat.preparing import urls as preparing
from combat.sheets import urls as sheets
from combat.tables import urls as tables

encounter = [*board.encounter, *field.encounter, *inventory.encounter, *preparing.encounter]
character = [*inventory.character, *preparing.character, *sheets.character]
campaign: list[URLPattern | URLResolver] = [
    *board.campaign,
    *checks.campaign,
    *days.campaign,
    *heroes.campaign,
    *inventory.campaign,
    *preparing.campaign,
    *sheets.campaign,
    *tables.campaign,
    path("encounters/<int:encounter_id>/", include(encounter)),
    path("characters/<int:character_id>/", include(character)),
]

urlpatterns = [path("campaigns/<slug:slug>/", include(campaign)), *board.site, *calculator.site]
