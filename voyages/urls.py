from django.urls import path

from voyages import views

urlpatterns = [
    path("voyage/", views.voyage, name="voyage"),
    path("voyage/ship/", views.helm, name="helm"),
    path("voyage/plan/", views.plan, name="plan"),
    path("hex/", views.hex_page, name="hex"),
    path("take-up/", views.take_up, name="take-up"),
    path("larder/", views.larder, name="larder"),
    path("ships/", views.ships, name="ships"),
    path("sea-fight/", views.sea_fight, name="sea-fight"),
]
