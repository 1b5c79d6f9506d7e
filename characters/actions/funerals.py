"""The funeral, the tomb, the grave goods and the heir."""

from django.db.models import Q

from campaign.forms.fields import Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.house_rules import SEASON_DAYS
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed, some
from characters.actions import advances, creation, games, stock
from characters.forms import AmountOrBlank, OwnHero, OwnHolder, require_control
from characters.models import Advance, Character, Funeral, Holder
from characters.rules import money
from characters.rules.advancement import MOST_HD


@action(
    "Mourn someone with no sheet",
    REFEREES,
    needs="rites",
    name=Words("Name", 60),
    hd=Number("HD", 1, MOST_HD, default=1),
)
def mourn(play: Play, name: str, hd: int) -> None:
    funeral = Funeral.objects.create(campaign=play.campaign, name=name, hd=hd, day=play.game.day)
    _tell(play, funeral, f"The company mourns {name}.")


@action(
    "Hold a funeral",
    PLAYERS,
    needs="rites",
    funeral=Row(Funeral, "For", Q(held="", called_off=False)),
    holder=OwnHolder("Paid for by"),
    spend=AmountOrBlank("Spend, if more"),
    cairn=Flag("Only a cairn"),
)
def hold_funeral(play: Play, funeral: Funeral, holder: Holder, spend: int | None, cairn: bool) -> None:
    least = funeral.rites.funeral
    if spend is not None and spend < least and not cairn:
        raise RefusalError(f"A {funeral.tier} funeral costs at least {money.in_talents(least)}.")
    if cairn:
        funeral.held = "with only a cairn, as a peasant is"
        if spend:
            stock.pay(play, holder, spend, f"The cairn of {funeral}", cattle_too=True)
            funeral.held += f", costing {money.silver(spend)}"
    else:
        paid = stock.pay(play, holder, spend or least, f"The funeral of {funeral}", cattle_too=True, dear=not spend)
        funeral.held = f"with {funeral.tier} rites, costing {money.in_talents(paid.value)}"
    funeral.save()
    buried = Deed.of(funeral.hero, "buried", whom=funeral.name, how="cairn" if cairn else "")
    _tell(play, funeral, f"{funeral} was laid to rest {funeral.held}.", buried)


@action(
    "Build a tomb",
    PLAYERS,
    needs="rites",
    funeral=Row(Funeral, "For", Q(builder=None, called_off=False)),
    hero=OwnHero(label="Builder"),
    holder=OwnHolder("Paid for by"),
)
def build_tomb(play: Play, funeral: Funeral, hero: Character, holder: Holder) -> None:
    rites = funeral.rites
    if away := hero.why_away():
        raise RefusalError(f"{hero} is {away}, and cannot build a tomb.")
    advances.require_room(hero, 1)
    paid = stock.pay(play, holder, rites.tomb, f"The tomb of {funeral}", cattle_too=True, dear=True)
    if not funeral.hero and funeral.tier == "mundane":
        play.confirm(
            f"This buys a HD for {money.in_talents(rites.tomb)}. Does the table find {funeral} worthy of a tomb?",
            "Worthy",
        )
    funeral.builder, funeral.tomb_day = hero, play.game.day + rites.seasons * int(play.game.ruled(SEASON_DAYS))
    funeral.save()
    takes = f"It takes {counted(rites.seasons, 'season')}, until day {funeral.tomb_day}"
    text = f"{hero} began a tomb for {funeral}, for {money.in_talents(paid.value)}. {takes}."
    _tell(play, funeral, text, Deed.of(hero, "tomb", whom=funeral.name))


def finish_tombs(play: Play) -> None:
    building = Funeral.objects.filter(campaign=play.campaign, tomb_built=False, called_off=False)
    for funeral in building.filter(tomb_day__lte=play.game.day):
        funeral.tomb_built = True
        funeral.save()
        _tell(play, funeral, f"The tomb of {funeral} was finished on day {funeral.tomb_day}.")
        if funeral.builder and funeral.builder.state == Character.State.ALIVE and funeral.builder.hd < MOST_HD:
            advances.gain(play, funeral.builder, Advance.Kind.HIT_DIE, f"the tomb of {funeral}")


@action("Bury the dead's goods", PLAYERS, funeral=Row(Funeral, "With", Q(buried=False, hero__isnull=False)))
def bury_goods(play: Play, funeral: Funeral) -> None:
    if not funeral.hero:
        return
    holder, why = funeral.hero.holder, "Buried with the dead"
    items = list(holder.items.all())
    goods = listed([*holder.wealth.parts(), *(some(item.name, item.quantity) for item in items)]) or "nothing"
    play.confirm(f"Bury {goods} with {funeral}?", "Bury them")
    stock.add_wealth(play, holder, -holder.wealth, why)
    for item in items:
        stock.part_with(play, item, item.quantity, why)
    funeral.buried = True
    funeral.save()
    _tell(play, funeral, f"Buried with {funeral}: {goods}.")


@action(
    "Make a replacement hero",
    PLAYERS,
    then="hero",
    funeral=Row(Funeral, "For", Q(heir=None, hero__isnull=False)),
    name=Words("Name", 60, required=False),
    everything=Flag("Roll everything"),
)
def replace_hero(play: Play, funeral: Funeral, name: str, everything: bool) -> Character:
    """They start as anyone does, and bring no second ship."""
    require_control(play.member, funeral.hero)
    funeral.heir = heir = creation.new_hero(play, name, "", None, everything)
    heir.player = funeral.hero.player if funeral.hero else heir.player
    heir.save()
    funeral.save()
    _tell(play, funeral, f"{heir} takes the place of {funeral}.")
    return heir


def call_off(play: Play, funeral: Funeral) -> None:
    """For a hero who is back. Cattle not yet sacrificed are returned; what has been spent stays spent."""
    text = f"The funeral of {funeral} is called off."
    if funeral.builder and not funeral.tomb_built:
        text += f" {funeral.builder} leaves the tomb unfinished."
    _tell(play, funeral, text)
    if not funeral.games_held:
        for entrant in funeral.entrants.all():
            games.strike_off(play, entrant, f"{entrant} has no games to enter")
    funeral.called_off = True
    funeral.name = f"{funeral.hero}, who returned"[:60]
    funeral.hero = None  # they may die again
    funeral.save()


def _tell(play: Play, funeral: Funeral, text: str, did: Deed | None = None) -> None:
    play.tell(EVERYONE, "funeral", text, about=[funeral, funeral.hero], topic="funerals", did=did)
