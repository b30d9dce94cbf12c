from django.urls import URLPattern, URLResolver, include, path

from combat.board.views import board, odds, play, screen
from combat.calculator import views as calculator
from combat.checks.views import calls, checks
from combat.days import views as days
from combat.field import views as field
from combat.inventory.views import aftermath, experience, ledger, packs
from combat.preparing.views import encounters, forecast, threats
from combat.sheets.views import roster, sheet
from combat.tables import views as reference

encounter = [
    path("", board.show, name="board"),
    path("events/", board.events, name="board-events"),
    path("preview/", board.preview, name="preview"),
    path("log/", board.older, name="log"),
    path("log/<int:seq>/<int:position>/", board.arithmetic, name="arithmetic"),
    path("log.md", board.download, name="download-log"),
    path("auto/", play.auto, name="auto"),
    path("undo/", play.undo, name="undo"),
    path("redo/", play.redo, name="redo"),
    path("act/<slug:name>/", play.act, name="act"),
    path("odds/<slug:name>/", odds.preview, name="odds"),
    path("move/", field.move, name="move"),
    path("field/", field.show, name="field"),
    path("field/odds/", field.odds, name="field-odds"),
    path("field/tools/", field.tools, name="field-tools"),
    path("field/picture/", field.picture, name="field-picture"),
    path("forecast/", forecast.show, name="forecast"),
    path("forecast/sweep/", forecast.sweep, name="sweep"),
    path("threats/", threats.show, name="threats"),
    path("summary/", aftermath.summary, name="summary"),
    path("spoils/", aftermath.hand_out, name="spoils"),
    path("spoils/settle/", aftermath.settle, name="settle-spoils"),
    path("fighter/", play.fighter_tools, name="fighter"),
    path("edit/", encounters.edit, name="edit-encounter"),
    path("discard/", encounters.discard, name="discard-encounter"),
]

character = [
    path("", sheet.show, name="sheet"),
    path("events/", sheet.events, name="sheet-events"),
    path("equip/", sheet.equip, name="equip"),
    path("check/", sheet.check, name="check"),
    path("heal/", sheet.heal, name="heal"),
    path("pack/give/", packs.give, name="give"),
    path("pack/add/", packs.add, name="add-to-pack"),
    path("pack/buy/", packs.buy, name="buy"),
    path("experience/", experience.show, name="experience"),
    path("experience/events/", experience.events, name="experience-events"),
    path("experience/duels/", experience.duels, name="raise-odds"),
    path("experience/ask/", experience.ask, name="ask-raise"),
    path("experience/answer/", experience.answer, name="answer-raise"),
    path("experience/withdraw/", experience.withdraw, name="withdraw-raise"),
    path("edit/", roster.edit, name="edit-character"),
    path("duplicate/", roster.duplicate, name="duplicate-character"),
    path("archive/", roster.archive, name="archive-character"),
]

campaign: list[URLPattern | URLResolver] = [
    path("rules/", reference.rules, name="rules"),
    path("days/", days.show, name="days"),
    path("days/undo/", days.undo, name="undo-days"),
    path("calls/", calls.poll, name="calls"),
    path("checks/", checks.show, name="checks"),
    path("checks/events/", checks.events, name="checks-events"),
    path("checks/new/", checks.ask, name="ask-check"),
    path("checks/<int:check_id>/finish/", checks.finish, name="finish-check"),
    path("checks/rolls/<int:roll_id>/", checks.roll, name="roll-check"),
    path("checks/rolls/<int:roll_id>/take-back/", checks.take_back, name="take-back-roll"),
    path("dice/", checks.roll_plain, name="roll-dice"),
    path("dice/<int:plain_id>/take-back/", checks.take_back_plain, name="take-back-dice"),
    path("encounters/", encounters.index, name="encounters"),
    path("encounters/new/", encounters.create, name="new-encounter"),
    path("encounters/<int:encounter_id>/", include(encounter)),
    path("packs/", packs.index, name="packs"),
    path("packs/events/", packs.events, name="packs-events"),
    path("stash/take/", packs.take, name="take"),
    path("stash/add/", packs.add_to_stash, name="add-to-stash"),
    path("award/", experience.award, name="award"),
    path("ledger/", ledger.index, name="ledger"),
    path("ledger/events/", ledger.events, name="ledger-events"),
    path("ledger/<int:entry_id>/reverse/", ledger.reverse, name="reverse"),
    path("characters/", roster.index, name="characters"),
    path("characters/cards/", roster.cards, name="cards"),
    path("characters/new/<slug:kind>/", roster.create, name="new-character"),
    path("characters/<int:character_id>/", include(character)),
]

urlpatterns = [
    path("campaigns/<slug:slug>/", include(campaign)),
    path("calculator/", calculator.index, name="calculator"),
    path("calculator/<slug:system>/<slug:name>/", calculator.calculate, name="calculate"),
    path("screen/<slug:token>/", screen.show, name="screen"),
    path("screen/<slug:token>/events/", screen.events, name="screen-events"),
]
