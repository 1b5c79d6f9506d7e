from django.urls import path

from voyages import views

urlpatterns = [
    path("voyage/", views.voyage, name="voyage"),
    path("voyage/history/", views.history, name="history"),
]
