"""The last word on any fighter: conditions, HP and fate."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from characters.rules.armour import LIMBS, Injury, Location
from combat.actions import harm
from combat.actions.melee import melee
from combat.forms import BEGUN, OwnFighter, fighting_band
from combat.models import Band, Fight, Fighter
from combat.models.combatant import CONDITIONS

FOE = Q(band__hero=None, band__hidden=False, band__fight__state__in=(Fight.State.PLANNED, Fight.State.FIGHTING))


@action("Mark a condition", PLAYERS, fighter=OwnFighter(), condition=Choice("Condition", CONDITIONS))
def toggle_condition(play: Play, fighter: Fighter, condition: str) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        on = condition not in one
        if not play.member.is_referee and not (condition == "mounted" or (condition == "prone" and on)):
            raise PermissionDenied("That is for the referee to say.")
        one.mark(condition, on)
        fray.tell(f"{one} is {'' if on else 'no longer '}{condition}.", one, routine=True)


@action(
    "Change a foe's HP",
    REFEREES,
    fighter=Row(Fighter, "Who", FOE),
    way=Choice("Way", ["lose", "regain"]),
    amount=Number("HP", 1, 999, default=1),
)
def change_foe_hp(play: Play, fighter: Fighter, way: str, amount: int) -> None:
    with melee(play, Fight.State.PLANNED, Fight.State.FIGHTING) as fray:
        if not (one := fray.field.find(fighter)):
            raise RefusalError(f"{fighter} is in a plan that is waiting.")
        if one.is_god or one.state == "dead":
            raise RefusalError(f"{one} has no HP to change.")
        if way == "lose" and amount >= one.body.hp and fray.field.fight.state == Fight.State.PLANNED:
            raise RefusalError(f"{one} must begin with at least 1 HP.")
        if way == "regain":
            one.body.hp += amount
            if one.body.hp > one.body.max_hp:
                play.tell(REFEREE, "blow", f"That is more than {one}'s {one.body.max_hp} HP, so its full HP rises.")
                one.body.max_hp = one.body.hp
        elif fell := harm.hurt(fray, one, amount):
            fray.tell(f"{fell[0]}.")
        play.tell(REFEREE, "blow", f"{one} has {one.body.hp} of {one.body.max_hp} HP.", routine=True)


@action(
    "Correct a foe's wound",
    REFEREES,
    needs="locations",
    fighter=Row(Fighter, "Who", FOE & BEGUN),
    limb=Choice("Limb", {limb.value: limb.words for limb in LIMBS}),
    wound=Choice("Wound", ["whole", *Injury]),
)
def correct_foe_wound(play: Play, fighter: Fighter, limb: str, wound: str) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        one.body.wounds = {at: was for at, was in {**one.body.wounds, limb: wound}.items() if was != "whole"}
        fray.tell(f"The referee ruled {one}'s {Location(limb).words} {wound}.", routine=True)


@action(
    "Settle a fighter's fate",
    REFEREES,
    fighter=Row(Fighter, "Who", BEGUN),
    fate=Choice("Fate", {"dead": "Slain", "out": "Out cold", "standing": "Up again"}),
)
def settle_fighter(play: Play, fighter: Fighter, fate: str) -> None:
    """For slaying the unaware, confirming a dying hero's death, or sparing a foe who fell."""
    with melee(play, Fight.State.FIGHTING, Fight.State.OVER) as fray:
        one = fray.field.find(fighter)
        if not one or one.state in (fate, "captive") or (one.hero and one.state == "dead"):
            raise RefusalError(f"{fighter} is {one.state if one else 'in an earlier fight'}.")
        if one.hero and fate == "dead":
            play.confirm(f"Is {one} dead?", "Dead")
            fray.deaths.append((one.hero, f"in {fray.field.fight}."))
        one.fighter.state, one.fighter.dies_after, one.fighter.stable = fate, None, True
        if one.hero and fate == "standing":
            one.hero.change_hp(max(1 - one.hero.hp, 0))
        elif not one.is_god and fate != "out":
            one.body.hp = 0 if fate == "dead" else max(one.body.hp, 1)
        deed = {"dead": "was slain", "out": "lies senseless", "standing": "is in the fight again"}[fate]
        fray.tell(f"{one} {deed}.", one, routine=bool(fray.deaths))


@action("Fell some of a band", REFEREES, band=fighting_band(), count=Number("How many", 1, 100, default=1))
def fell_some(play: Play, band: Band, count: int) -> None:
    """Who a phalanx's lost HD were, or the victims of anything else that needs no dice."""
    with melee(play) as fray:
        standing = [one for one in fray.field.standing(band) if not (one.hero or one.is_god)]
        if count > len(standing):
            raise RefusalError(f"Only {len(standing)} of {band} can be felled.")
        for one in standing[-count:]:
            harm.hurt(fray, one, one.body.hp)
        fray.tell(f"{band}: {counted(count, 'falls', 'fall')}.")


@action("Say whether a fight is on deck", REFEREES, needs="footing", afloat=Flag("Missiles are at −2"))
def set_footing(play: Play, afloat: bool) -> None:
    with melee(play) as fray:
        fray.field.fight.afloat = afloat
        fray.tell(f"Missiles are {'now' if afloat else 'no longer'} at −2 for a moving deck.", routine=True)
