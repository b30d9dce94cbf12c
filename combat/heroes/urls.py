from django.urls import path

from combat.heroes import views

campaign = [path("characters/new/hero/", views.create, name="new-hero")]
