from dataclasses import asdict

from django.apps import apps

from campaign.play.context import Play
from campaign.registry import Founding
from characters.models import Hireling, Holder, Language, Price, ReadyEffect
from characters.rules.effects import shipped_effects
from characters.rules.goods import shipped_goods
from characters.rules.languages import shipped_tongues
from characters.rules.rulesets import HERO_RULES
from characters.rules.wages import shipped_hirelings
from characters.shipped_magic import copy_magic


def copy_lists(founding: Founding) -> None:
    campaign, coinage = founding.campaign, HERO_RULES[founding.campaign.rules].coinage
    goods, tongues = shipped_goods(campaign.rules, coinage), shipped_tongues(campaign.rules)
    Price.objects.bulk_create(
        Price(campaign=campaign, key=good.name, origin=goods[good], **asdict(good)) for good in goods
    )
    Language.objects.bulk_create(Language(campaign=campaign, origin=tongues[each], **asdict(each)) for each in tongues)
    Hireling.objects.bulk_create(
        Hireling(campaign=campaign, **row) for row in shipped_hirelings(campaign.rules, coinage)
    )
    ReadyEffect.objects.bulk_create(ReadyEffect(campaign=campaign, **row) for row in shipped_effects(campaign.rules))
    copy_magic(campaign, apps.get_app_config("characters").get_model)


def open_hoard(play: Play) -> None:
    Holder.objects.create(campaign=play.campaign, name="the common hoard", kind=Holder.Kind.HOARD)
