from django.urls import path

from combat.checks import views

campaign = [
    path("calls/", views.poll, name="calls"),
    *views.ChecksPage.paths("checks/"),
    path("checks/new/", views.ask, name="ask-check"),
    path("checks/<int:check_id>/finish/", views.finish, name="finish-check"),
    path("checks/rolls/<int:roll_id>/", views.roll, name="roll-check"),
    path("checks/rolls/<int:roll_id>/take-back/", views.take_back, name="take-back-roll"),
    path("dice/", views.roll_plain, name="roll-dice"),
    path("dice/<int:plain_id>/take-back/", views.take_back_plain, name="take-back-dice"),
]
