from django.urls import path

from characters import views

urlpatterns = [
    path("sheet/", views.my_hero, name="my-hero"),
    path("heroes/", views.heroes, name="heroes"),
    path("heroes/<uid:uid>/", views.hero, name="hero"),
    path("heroes/<uid:uid>/details/", views.hero_details, name="hero-details"),
    path("heroes/<uid:uid>/shop/", views.shop, name="shop"),
    path("boasts/", views.boasts, name="boasts"),
    path("ransoms/", views.ransoms, name="ransoms"),
    path("holdings/", views.holdings, name="holdings"),
]
