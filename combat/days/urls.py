from django.urls import path

from combat.days import views

campaign = [
    path("days/", views.show, name="days"),
    path("days/undo/", views.undo, name="undo-days"),
]
