from django.urls import path

from combat.preparing.views import encounters, forecast

encounter = [
    path("forecast/", forecast.show, name="forecast"),
    path("edit/", encounters.edit, name="edit-encounter"),
    path("discard/", encounters.discard, name="discard-encounter"),
]

campaign = [
    path("encounters/", encounters.index, name="encounters"),
    path("encounters/new/", encounters.create, name="new-encounter"),
]
