from dataclasses import asdict

from campaign.models import Campaign
from campaign.play.context import Play
from characters.models import Hireling, Holder, Language, Price
from characters.rules.goods import shipped_goods
from characters.rules.languages import shipped_tongues
from characters.rules.wages import shipped_hirelings


def copy_lists(campaign: Campaign) -> None:
    goods, tongues = shipped_goods(campaign.rules), shipped_tongues(campaign.rules)
    Price.objects.bulk_create(Price(campaign=campaign, origin=goods[good], **asdict(good)) for good in goods)
    Language.objects.bulk_create(Language(campaign=campaign, origin=tongues[each], **asdict(each)) for each in tongues)
    Hireling.objects.bulk_create(Hireling(campaign=campaign, **row) for row in shipped_hirelings(campaign.rules))


def open_hoard(play: Play) -> None:
    Holder.objects.create(campaign=play.campaign, name="the common hoard", kind=Holder.Kind.HOARD)
