"""Gaining and losing a HD or a point of to-hit."""

from campaign.forms.fields import Choice, Row, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import Check
from campaign.rules.refusal import RefusalError
from campaign.rules.words import signed
from characters.forms import ALIVE
from characters.models import Advance, Boast, Character
from characters.rules import advancement


@action(
    "Grant an advance",
    REFEREES,
    needs="advances",
    hero=Row(Character, "Hero", ALIVE),
    kind=Choice("Advance", {"hd": "+1 HD", "to-hit": "+1 to hit"}),
    source=Words("From", 100),
)
def grant_advance(play: Play, hero: Character, kind: str, source: str) -> None:
    """For a tomb, a prize or a god's gift."""
    gain(play, hero, kind, source)


def require_room(hero: Character, hit_dice: int) -> None:
    if hero.hd + hit_dice > advancement.MOST_HD:
        raise RefusalError(f"A hero can have at most {advancement.MOST_HD} HD.")


def gain(play: Play, hero: Character, kind: str, source: str, boast: Boast | None = None) -> None:
    before, check, rose = hero.vigour, None, None
    if kind == Advance.Kind.TO_HIT:
        hero.attack += 1
        text = f"{hero}'s to-hit bonus rose to {signed(hero.to_hit)}."
    else:
        require_room(hero, 1)
        rule = play.game.ruled(advancement.LEAST_GAIN)
        total, hero.vigour = advancement.gain_hit_die(play.dice, before, rule, f"{hero}: Hit Dice")
        check = Check(total, needs=f"over {before.max_hp}, or else +2")
        risen = (
            f", and is now {hero.tier}"
            if hero.tier != advancement.tier(before.hd) and play.campaign.ruleset.offers("legends")
            else ""
        )
        rose = Deed.of(hero, "rose", what=hero.tier) if risen else None
        text = f"{hero} rose to {hero.hd} HD{risen}. Maximum HP went from {before.max_hp} to {hero.max_hp}."
    hero.save()
    gained = hero.max_hp - before.max_hp
    Advance.objects.create(
        campaign=play.campaign, hero=hero, kind=kind, hp=gained, source=source, boast=boast, day=play.game.day
    )
    play.tell(EVERYONE, "advance", text, about=[hero, boast], check=check, topic="hit-dice", did=rose)


def take_back(play: Play, hero: Character, boast: Boast) -> None:
    """Everything that the boast gave goes together."""
    advances = boast.advances.filter(lost=False)
    for advance in advances:
        if advance.kind == Advance.Kind.TO_HIT:
            hero.attack -= 1
        else:
            hero.vigour = advancement.lose_hit_die(hero.vigour, advance.hp, play.game.ruled(advancement.LOST_HIT_DIE))
    hero.save()
    if advances.update(lost=True):
        text = f"{hero} is back to {hero.hd} HD, {hero.hp} of {hero.max_hp} HP and {signed(hero.to_hit)} to hit."
        play.tell(EVERYONE, "advance", text, about=[hero, boast], topic="boasts")
