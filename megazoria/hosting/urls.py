from django.urls import path

from megazoria.hosting import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("setup/<token>/", views.setup, name="setup"),
]
