from django.urls import path

from combat.field import views

encounter = [
    path("move/", views.move, name="move"),
    path("field/", views.show, name="field"),
    path("field/odds/", views.odds, name="field-odds"),
    path("field/tools/", views.tools, name="field-tools"),
    path("field/picture/", views.picture, name="field-picture"),
]
