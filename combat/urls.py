from django.urls import path

from combat import odds_view, views

urlpatterns = [
    path("fight/", views.fight, name="fight"),
    path("fight/odds/", odds_view.odds, name="odds"),
    path("fight/deadly/", views.deadly, name="deadly"),
]
