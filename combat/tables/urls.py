from django.urls import path

from combat.tables import views

campaign = [
    path("rules/", views.rules, name="rules"),
]
