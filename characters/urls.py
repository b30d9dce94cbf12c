from django.contrib.auth import views as auth
from django.urls import include, path

from characters.accounts import views as accounts
from characters.members import joining
from characters.members import views as members
from characters.pictures import portrait_views
from characters.pictures import views as pictures

member_urls = [
    path("", members.index, name="members"),
    path("assign/", members.assign, name="assign-character"),
    path("given/", joining.given_character, name="given-character"),
    path("screen/", members.screen_link, name="screen-link"),
    path("invites/<int:invite_id>/revoke/", members.revoke_invite, name="revoke-invite"),
    path("<int:member_id>/role/", members.set_role, name="member-role"),
    path("<int:member_id>/remove/", members.remove, name="remove-member"),
]

picture_urls = [
    path("", pictures.index, name="pictures"),
    path("<int:picture_id>/", pictures.show, name="picture"),
    path("<int:picture_id>/file", pictures.file, name="picture-file"),
    path("<int:picture_id>/thumbnail", pictures.file, {"column": "thumbnail"}, name="thumbnail"),
    path("<int:picture_id>/delete/", pictures.delete, name="delete-picture"),
]

urlpatterns = [
    path("accounts/login/", auth.LoginView.as_view(), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="password"),
    path("reset/<slug:token>/", accounts.reset_password, name="reset-password"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("campaigns/<slug:slug>/members/", include(member_urls)),
    path("campaigns/<slug:slug>/pictures/", include(picture_urls)),
    path(
        "campaigns/<slug:slug>/characters/<int:character_id>/portrait/",
        portrait_views.edit,
        name="portrait",
    ),
]
