from django.urls import path

from combat.sheets.views import roster, sheet

character = [
    *sheet.SheetPage.paths(""),
    path("equip/", sheet.equip, name="equip"),
    path("check/", sheet.check, name="check"),
    path("heal/", sheet.heal, name="heal"),
    path("edit/", roster.edit, name="edit-character"),
    path("duplicate/", roster.duplicate, name="duplicate-character"),
    path("archive/", roster.archive, name="archive-character"),
]

campaign = [
    path("characters/", roster.index, name="characters"),
    path("characters/cards/", roster.cards, name="cards"),
    path("characters/new/<slug:kind>/", roster.create, name="new-character"),
]
