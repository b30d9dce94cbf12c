from django.urls import path

from combat.preparing.views import creature, encounters, forecast, preparing, verdict

encounter = [
    path("preparing/events/", preparing.events, name="preparing-events"),
    path("picker/", preparing.offers, name="picker"),
    path("verdict/", verdict.show, {"template": "verdict"}, name="verdict"),
    path("verdict/line/", verdict.show, {"template": "verdict_line"}, name="verdict-line"),
    path("forecast/", forecast.show, name="forecast"),
    path("edit/", encounters.edit, name="edit-encounter"),
    path("discard/", encounters.discard, name="discard-encounter"),
]

character = [path("creature/", creature.edit, name="edit-creature")]

campaign = [
    path("encounters/", encounters.index, name="encounters"),
    path("encounters/new/", encounters.create, name="new-encounter"),
    path("characters/new/creature/", creature.edit, name="new-creature"),
    path("characters/new/creature/measure/", creature.measure, name="measure-creature"),
]
