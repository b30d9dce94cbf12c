from django.urls import URLPattern, URLResolver, include, path

from characters.journal.views import editing, importing, reading, scenes, showing

page = [
    path("", reading.show, name="page"),
    path("events/", reading.events, name="page-events"),
    path("edit/", editing.edit, name="edit-page"),
    path("delete/", editing.delete, name="delete-page"),
    path("versions/", editing.versions, name="page-versions"),
    path("versions/<int:version_id>/restore/", editing.restore, name="restore-version"),
    path("show/", showing.show_page, name="show-page"),
    path("scene/", scenes.change, name="change-scene"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("journal/", reading.index, name="journal"),
    path("journal/events/", reading.index_events, name="journal-events"),
    path("journal/download/", reading.download_all, name="download-journal"),
    path("journal/import/", importing.upload, name="import-journal"),
    path("journal/new/", editing.create, name="new-page"),
    path("journal/preview/", editing.preview, name="preview-page"),
    path("journal/preview/notes/", editing.preview_notes, name="preview-notes"),
    path("journal/pictures/", editing.choose_picture, name="choose-picture"),
    path("journal/<int:page_id>/", include(page)),
    path("pictures/<int:picture_id>/show/", showing.show_picture, name="show-picture"),
    path("shown/", showing.shown, name="shown"),
    path("shown/stop/", showing.stop, name="stop-showing"),
]
