from django.urls import path

from combat.preparing.views import encounters, forecast, threats

encounter = [
    path("forecast/", forecast.show, name="forecast"),
    path("forecast/sweep/", forecast.sweep, name="sweep"),
    path("threats/", threats.show, name="threats"),
    path("edit/", encounters.edit, name="edit-encounter"),
    path("discard/", encounters.discard, name="discard-encounter"),
]

campaign = [
    path("encounters/", encounters.index, name="encounters"),
    path("encounters/new/", encounters.create, name="new-encounter"),
]
