"""Finding relics, changing them, and telling the players what they are."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.models.named import called
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_traits, write_traits
from campaign.rules.words import is_a_name, lowered, sentence, some, the
from characters.actions import prices, stock
from characters.actions.gains import gained
from characters.actions.holdings import require_in_play
from characters.actions.ruleset import coinage_in, rules_in
from characters.forms import IN_PLAY, AmountOrBlank, OwnHero, OwnItem
from characters.models import Character, Holder, Item, ReadyRelic, Relic, Spell
from characters.models.relics import Particulars
from characters.rules import money, relics
from characters.rules.armour import slots_for
from characters.rules.goods import Good

FOR_SALE = Q(asking__isnull=False)


@action(
    "Bring a relic into play",
    REFEREES,
    needs="magic",
    then="relic",
    ready=Row(ReadyRelic, "Relic", required=False),
    name=Words("True name", 60, required=False),
    looks=Words("Name until identified", 60, required=False),
    like=Words("Counts as", required=False),
    holder=Row(Holder, "Found by", IN_PLAY, required=False),
    asking=AmountOrBlank("Price, if for sale"),
)
def find_relic(
    play: Play, ready: ReadyRelic | None, name: str, looks: str, like: str, holder: Holder | None, asking: int | None
) -> Relic:
    """With a price it goes to the shop, and to nobody's hands."""
    if not (ready or name):
        raise RefusalError("Choose a relic from the list, or name one.")
    if asking is None and not holder:
        raise RefusalError("Say who finds it, or give it a price.")
    relic = Relic(campaign=play.campaign, **ready.particulars() if ready else {})
    good = _like(play, like or (ready.like if ready else ""))
    relic.name = name or relic.name
    relic.looks = looks or relic.looks or good.name[:60]
    if not relic.looks:
        raise RefusalError("Give it a name until it is identified, or say what it counts as.")
    if ready and ready.worth:
        good = replace(good, price=money.read_amount(ready.worth, coinage_in(play).unit, coinage_in(play)))
    good = _as_shown(replace(good, like=good.name, relic=relic.uid, note=""), relic)
    if holder and asking is None:
        stock.receive(play, holder, good, good.bundle, "Found or given")
        did = gained(play, holder, some(good.name, good.bundle), 0, "relic", how=relic.description)
        _tell(play, sentence(f"{holder} gained {did.what}. {relic.description}"), holder, did)
    else:
        relic.asking, relic.good = asking, asdict(good)
        price = coinage_in(play).price(asking) if asking else "nothing"
        _tell(play, f"On offer for {price}: {good.name}. {relic.description}")
    relic.save()
    return relic


@action("Make a relic of an item", REFEREES, needs="magic", then="relic", item=OwnItem())
def make_relic(play: Play, item: Item) -> Relic:
    """The players see no change until the referee makes one that shows."""
    require_in_play(item)
    if item.relic:
        raise RefusalError(f"{item} is a relic already.")
    magic = "magic" in read_traits(item.traits)
    relic = Relic.objects.create(campaign=play.campaign, name=item.name[:60], looks=item.name[:60], magic=magic)
    item.relic, item.like = relic.uid, item.like or item.name
    item.save()
    play.tell(REFEREE, "gear", f"{item}, of {item.holder}, is now a relic.", routine=True)
    return relic


def _particulars() -> dict[str, Any]:
    fields = forms.fields_for_model(Particulars)
    for name, field in fields.items():
        if isinstance(field, forms.CharField):
            fields[name] = Words(str(field.label), field.max_length or 0, required=field.required)
    for name in ("description", "lore", "secret"):
        fields[name].widget = forms.Textarea({"rows": 3, **fields[name].widget.attrs})
    fields["charges"] = Number("Charges", 0, 999, required=False)
    return fields


@action("Change a relic", REFEREES, needs="magic", relic=Row(Relic, "Relic"), **_particulars())
def change_relic(play: Play, relic: Relic, **particulars: Any) -> None:
    before, was_shown = _as_the_players_know_it(play, relic), relic.shown
    for name, value in particulars.items():
        setattr(relic, name, value)
    _check(play, relic)
    relic.save()
    _show(relic, rename=relic.shown != was_shown)
    if _as_the_players_know_it(play, relic) == before:
        play.tell(REFEREE, "gear", f"{relic} was changed, in ways that the players cannot see.", routine=True)
    else:
        play.tell(EVERYONE, "gear", f"The referee changed what is known of {relic.shown}.", routine=True)


@action(
    "Identify a relic",
    REFEREES,
    needs="magic",
    relic=Row(Relic, "Relic"),
    facet=Choice("Tell", {"all": "All but its secret", **relics.FACETS}),
)
def identify_relic(play: Play, relic: Relic, facet: str) -> None:
    new = [each for each in (relics.IDENTIFIED if facet == "all" else [facet]) if each not in relic.known]
    if not new:
        raise RefusalError("The players know that already.")
    was_shown = relic.shown
    relic.known = [*relic.known, *new]
    relic.save()
    _show(relic, rename=relic.shown != was_shown)
    told = {
        relics.NAME: f"It is {relic.name}. {relic.lore}" if relic.name != was_shown else relic.lore,
        relics.POWERS: relic.powers(rules_in(play).read_changes(relic.modifiers)) or "It has no powers.",
        relics.CURSE: "Once taken up, it cannot be put down." if relic.cursed else "It bears no curse.",
        relics.SECRET: relic.secret,
    }
    _tell(
        play,
        " ".join(
            [
                f"The company learnt more of {was_shown if is_a_name(was_shown) else the(was_shown)}.",
                *(told[each].strip() for each in new),
            ]
        ),
    )


@action("Put a relic on, or take it off", PLAYERS, needs="magic", item=OwnItem(), on=Flag("On"))
def wear_relic(play: Play, item: Item, on: bool) -> None:
    """For a ring or a cloak, which takes no place that armour does."""
    relic, holder = Relic.objects.filter(uid=item.relic, wearable=True).first(), item.holder
    if not relic or holder.kind != Holder.Kind.HERO or slots_for(item.good):
        raise RefusalError(f"{item} cannot be worn like that.")
    if relic.is_in_use(item) == on:
        raise RefusalError(f"{holder} is {'already' if on else 'not'} wearing it.")
    stock.require_free(play, item)
    item.rely_on()
    relic.worn_by = holder.uid if on else ""
    relic.save()
    text = f"{holder} {'put on' if on else 'took off'} the {lowered(item.name)}."
    play.tell(EVERYONE, "gear", text, about=[holder.character], routine=True)


@action("Buy a relic", PLAYERS, needs="magic", hero=OwnHero(), relic=Row(Relic, "Relic", FOR_SALE))
def buy_relic(play: Play, hero: Character, relic: Relic) -> None:
    good = _as_shown(Good(**relic.good or {}), relic)
    paid = stock.pay(play, hero.holder, relic.asking or 0, f"Bought {good.name}")
    stock.receive(play, hero.holder, good, good.bundle, "Bought")
    relic.asking = relic.good = None
    relic.save()
    _tell(play, f"{hero} bought {good.name}, for {paid or 'nothing'}.", hero.holder)


@action("Take a relic off sale", REFEREES, needs="magic", then="magic", relic=Row(Relic, "Relic", FOR_SALE))
def withdraw_relic(play: Play, relic: Relic) -> None:
    _tell(play, f"{relic.shown} is no longer for sale.")
    relic.delete()


def _like(play: Play, name: str) -> Good:
    if not name:
        return Good("")
    if not (good := prices.typed_good(play, name)) or prices.means_cattle(play, name):
        raise RefusalError(f"“{name}” is no item on this campaign's price list.")
    return good


def _check(play: Play, relic: Relic) -> None:
    rules_in(play).read_changes(relic.modifiers)
    if not (relic.looks or relics.NAME in relic.known):
        raise RefusalError("Say what it is called until it is identified, or the players would read its true name.")
    if relic.spell and not called(Spell.objects.filter(campaign=play.campaign), relic.spell):
        raise RefusalError(f"There is no spell called “{relic.spell}”.")
    if (relic.daily or relic.charges is not None) and not relic.spell:
        raise RefusalError("Charges and a daily use are for a spell. Say which it casts.")
    item = Item.objects.filter(relic=relic.uid, campaign=play.campaign).first()
    planned = Good(**relic.good) if relic.good else None
    good = item.good if item else planned
    if good and (relic.modifiers or relic.cursed) and not (relic.wearable or slots_for(good)):
        raise RefusalError("It is no weapon, shield or armour. Tick “Can be worn”, or its power would never count.")


def _as_shown(good: Good, relic: Relic) -> Good:
    traits = {name: value for name, value in read_traits(good.traits).items() if name != "magic"}
    return replace(good, name=relic.shown, traits=write_traits({**traits, "magic": 1} if relic.magic else traits))


def _show(relic: Relic, rename: bool) -> None:
    """A name that its owner gave it stays, until the name that it is known by changes."""
    for item in Item.objects.filter(campaign=relic.campaign_id, relic=relic.uid):
        shown = _as_shown(item.good, relic)
        item.name, item.traits = shown.name if rename else item.name, shown.traits
        item.save()


def _as_the_players_know_it(play: Play, relic: Relic) -> list[object]:
    facets = {
        relics.NAME: relic.lore,
        relics.POWERS: (relic.modifiers, relic.spell, relic.charges, relic.daily),
        relics.CURSE: relic.cursed,
        relics.SECRET: relic.secret,
    }
    rules = rules_in(play)
    changes = [change for change in rules.read_changes(relic.modifiers) if rules.shows(change)]
    return [
        relic.shown,
        relic.description,
        relic.magic,
        relic.wearable,
        changes,
        *(facets[each] for each in relic.known),
    ]


def _tell(play: Play, text: str, holder: Holder | None = None, did: Deed | None = None) -> None:
    play.tell(EVERYONE, "magic", " ".join(text.split()), about=[holder], topic="relics", did=did)
