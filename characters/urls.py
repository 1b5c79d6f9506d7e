from django.urls import path

from characters.views import affairs, heroes, magic

urlpatterns = [
    path("sheet/", heroes.my_hero, name="my-hero"),
    path("heroes/", heroes.heroes, name="heroes"),
    path("heroes/<uid:uid>/", heroes.hero, name="hero"),
    path("heroes/<uid:uid>/details/", heroes.hero_details, name="hero-details"),
    path("heroes/<uid:uid>/shop/", heroes.shop, name="shop"),
    path("boasts/", heroes.boasts, name="boasts"),
    path("ransoms/", heroes.ransoms, name="ransoms"),
    path("holdings/", heroes.holdings, name="holdings"),
    path("holdings/<uid:uid>/", affairs.ledger, name="ledger"),
    path("trade/", affairs.trade, name="trade"),
    path("followers/", affairs.followers, name="followers"),
    path("funerals/", affairs.funerals, name="funerals"),
    path("mysteries/", affairs.mysteries, name="mysteries"),
    path("rumours/", affairs.rumours, name="rumours"),
    path("magic/", magic.magic, name="magic"),
    path("magic/relics/<uid:uid>/", magic.relic, name="relic"),
    path("notebook/", affairs.notebook, name="notebook"),
    path("notebook/<uid:uid>/", affairs.acquaintance, name="acquaintance"),
]
