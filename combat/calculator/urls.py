from django.urls import path

from combat.calculator import views

site = [
    path("calculator/", views.index, name="calculator"),
    path("calculator/<slug:system>/<slug:name>/", views.calculate, name="calculate"),
]
