from django.contrib.auth import views as auth
from django.urls import path, register_converter, reverse_lazy
from django.urls.converters import StringConverter

from campaign.forms.accounts import SignInForm
from campaign.views import accounts, campaigns, keeping, live_text, members, pages, pictures, play


class UidConverter(StringConverter):
    regex = "[a-z0-9]{1,20}"


register_converter(UidConverter, "uid")

site_pages = [
    path("", campaigns.campaigns, name="campaigns"),
    path("demo/", campaigns.add_demo, name="add-demo"),
    path("import/", keeping.import_campaign, name="import-campaign"),
    path("accounts/close/", accounts.close_account, name="close-account"),
    path("worker.js", campaigns.worker, name="worker"),
    path("healthz", campaigns.health, name="health"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/first/<slug:token>/", accounts.first_account, name="first-account"),
    path("accounts/login/", accounts.SignIn.as_view(form_class=SignInForm), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path(
        "accounts/password/",
        accounts.ChangePassword.as_view(success_url=reverse_lazy("campaigns")),
        name="change-password",
    ),
    path(
        "accounts/reset/<slug:uidb64>/<slug:token>/",
        accounts.ResetPassword.as_view(success_url=reverse_lazy("campaigns")),
        name="reset",
    ),
]

campaign_pages = [
    path("", pages.home, name="home"),
    path("table/", pages.referees_table, name="table"),
    path("search/", pages.search, name="search"),
    path("prepared/", pages.prepared, name="prepared"),
    path("tapped/", live_text.tapped, name="tapped"),
    path("names/", live_text.names, name="names"),
    path("pictures/", pictures.add_picture, name="add-picture"),
    path("pictures/<uid:uid>/", pictures.picture, name="picture"),
    path("calendar/", pages.calendar, name="calendar"),
    path("house-rules/", pages.house_rules, name="house-rules"),
    path("rules/", pages.rules, name="rules"),
    path("members/", members.members, name="members"),
    path("members/<uid:uid>/", members.reseat, name="reseat"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<uid:uid>/revoke/", members.revoke, name="revoke"),
    path("leave/", keeping.leave, name="leave"),
    path("keeping/", keeping.keeping, name="keeping"),
    path("keeping/export/", keeping.export, name="export"),
    path("keeping/archive/", keeping.archive, name="archive"),
    path("keeping/delete/", keeping.delete_campaign, name="delete-campaign"),
    path("view-as/", members.view_as, name="view-as"),
    path("own-dice/", members.own_dice, name="own-dice"),
    path("read/", members.mark_read, name="mark-read"),
    path("box/", live_text.box, name="box"),
    path("do/<slug:name>/", play.do, name="do"),
    path("answer/<uid:uid>/", play.answer, name="answer"),
    path("again/<uid:uid>/", play.again, name="again"),
    path("result/<uid:uid>/", play.result, name="result"),
    path("counter/", play.counter, name="counter"),
]
