from django.urls import path

from combat.checks.views import calls, checks

campaign = [
    path("calls/", calls.poll, name="calls"),
    path("checks/", checks.show, name="checks"),
    path("checks/events/", checks.events, name="checks-events"),
    path("checks/new/", checks.ask, name="ask-check"),
    path("checks/<int:check_id>/finish/", checks.finish, name="finish-check"),
    path("checks/rolls/<int:roll_id>/", checks.roll, name="roll-check"),
    path("checks/rolls/<int:roll_id>/take-back/", checks.take_back, name="take-back-roll"),
    path("dice/", checks.roll_plain, name="roll-dice"),
    path("dice/<int:plain_id>/take-back/", checks.take_back_plain, name="take-back-dice"),
]
