from django.urls import path

from combat.board.views import board, odds, play, screen, turn

encounter = [
    path("", board.show, name="board"),
    path("events/", board.events, name="board-events"),
    path("preview/", board.preview, name="preview"),
    path("notes/", board.notes, name="board-notes"),
    path("log/", board.older, name="log"),
    path("log/<int:seq>/<int:position>/", board.arithmetic, name="arithmetic"),
    path("log.md", board.download, name="download-log"),
    path("auto/", play.auto, name="auto"),
    path("undo/", play.undo, name="undo"),
    path("redo/", play.redo, name="redo"),
    path("saved/", play.saved, name="saved"),
    path("act/<slug:name>/", play.act, name="act"),
    path("odds/<slug:name>/", odds.preview, name="odds"),
    path("fighter/", play.fighter_tools, name="fighter"),
    path("cue/", screen.cue, name="cue"),
]

campaign = [path("turn/", turn.show, name="turn")]

site = [
    path("screen/<slug:token>/", screen.show, name="screen"),
    path("screen/<slug:token>/events/", screen.events, name="screen-events"),
]
