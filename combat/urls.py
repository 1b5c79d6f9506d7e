from django.urls import path

from combat import views

urlpatterns = [
    path("fight/", views.fight, name="fight"),
    path("fight/deadly/", views.deadly, name="deadly"),
]
