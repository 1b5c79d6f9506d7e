"""What effects do by themselves: the HP that they give or take as time passes, and ending."""

from collections.abc import Collection, Iterable

from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.calendar import DAY
from campaign.rules.dice import UNTOLD, Cause, Check, Modifier, net
from campaign.rules.words import listed
from characters.actions.effects import end_effects, remove
from characters.models import Character
from characters.models.bearers import FIGHTING, HP_CHANGERS, Bearer, bearers_in
from characters.models.effects import Effect, effects_in
from characters.rules import durations
from characters.rules.effects import HP_A_DAY, HP_A_ROUND
from characters.rules.states import ASLEEP


def take_their_toll(play: Play, until: int, only: Iterable[Effect] | None = None) -> None:
    """For all the time that is about to pass, at once."""
    lying, now = effects_in(play.campaign.pk), play.game.time
    ends = {effect.uid: effect.end for effect in (lying if only is None else only) if _moves_hp(effect)}
    if not ends:
        return
    fighting = {uid for find in FIGHTING for uid in find(play.campaign.pk)}
    for bearer in (each for each in bearers_in(play.campaign.pk) if each.kind in HP_CHANGERS):
        burden = lying.on(*bearer.under)
        rates = {HP_A_DAY: durations.dawns_within}
        if bearer.uid not in fighting:
            rates[HP_A_ROUND] = durations.rounds_within
        tolls = [
            Modifier(cause, value * times(end, now, until))
            for key, times in rates.items()
            for cause, value in burden.modifiers(key)
            if (end := ends.get(Cause.of(cause).source))
        ]
        if net(tolls):
            HP_CHANGERS[bearer.kind](play, bearer, [toll for toll in tolls if toll.value])


def change_a_hero(play: Play, bearer: Bearer, tolls: list[Modifier]) -> None:
    """It never takes a hero below 0, so nobody dies unasked."""
    hero = Character.objects.get(uid=bearer.uid)
    before = hero.hp
    hero.change_hp(max(net(tolls), -max(before, 0)))
    hero.save()
    now = f"{hero.hp} of {hero.max_hp}, and down" if hero.down else f"{hero.hp} of {hero.max_hp}"
    tell_of_toll(play, bearer, tolls, hero.hp - before, now)


def tell_of_toll(play: Play, bearer: Bearer, tolls: list[Modifier], hp: int, now: str, secret: bool = False) -> None:
    if not hp:
        return
    deed = f"{bearer.name} {'regained' if hp > 0 else 'lost'} {abs(hp)} HP"
    causes = [Cause.of(toll.name) for toll in tolls]
    if not secret:
        # With an untold cause among them, naming the others would show that they do not add up.
        shown = [] if UNTOLD in causes else causes
        named = listed(dict.fromkeys(cause.lower() if cause.hidden else cause for cause in shown))
        play.tell(EVERYONE, "wound", f"{deed} ({named}): {now}." if named else f"{deed}: {now}.", about=[bearer])
    if secret or any(cause.hidden for cause in causes):
        text = f"{deed} ({listed(dict.fromkeys(cause.truly for cause in causes))}): {now}."
        play.tell(REFEREE, "effect", text, about=[bearer], routine=not secret)


def days_of_wasting(play: Play, hero: Character, days: int) -> int:
    """Of those about to pass. Nobody heals on a day when an effect takes HP."""
    now = play.game.time
    taking = {Cause.of(cause).source for cause, value in hero.effects.modifiers(HP_A_DAY) if value < 0}
    ends = (effect.end for effect in effects_in(play.campaign.pk) if effect.uid in taking)
    return max((durations.dawns_within(end, now, now + days * DAY) for end in ends), default=0)


def end_what_has_run_out(play: Play) -> None:
    now = play.game.time
    _end(play, [effect for effect in effects_in(play.campaign.pk) if effect.has_run_out(now)])


def end_with_the_fight(play: Play, fighters: Iterable[str]) -> None:
    """What lay on the fighters who have no sheet goes with them, unsaid. What is counted in rounds runs its course."""
    lying = effects_in(play.campaign.pk)
    for effect in lying.borne_by(fighters):
        remove(play, effect)
    brief = [effect for effect in lying if effect.ends_by == durations.ROUNDS]
    take_their_toll(play, max((effect.ends_at or 0 for effect in brief), default=0), brief)
    _end(play, [effect for effect in lying if effect.ends_by in (durations.FIGHT, durations.ROUNDS)])


def spend(play: Play, check: Check) -> None:
    """End whatever lasted until the next roll, and has changed this one."""
    if sources := {Cause.of(modifier.name).source for modifier in check.modifiers} - {""}:
        lying = effects_in(play.campaign.pk)
        end_effects(play, [each for each in lying if each.uid in sources and each.ends_by == durations.ROLL])


def wake(play: Play, sleepers: Collection[str]) -> None:
    """Being hurt ends a sleep."""
    lying = effects_in(play.campaign.pk).borne_by(sleepers)
    end_effects(play, [effect for effect in lying if effect.has(ASLEEP)])


def turn_hostile(play: Play, attackers: Collection[str]) -> None:
    lying = effects_in(play.campaign.pk).borne_by(attackers)
    end_effects(play, [effect for effect in lying if effect.ends_by == durations.ATTACK])


def _moves_hp(effect: Effect) -> bool:
    return any(change.key in (HP_A_ROUND, HP_A_DAY) for change in effect.changes)


def _end(play: Play, ended: list[Effect]) -> None:
    """Nothing is said of the dead, or of a ship that has gone."""
    there = {bearer.uid for bearer in bearers_in(play.campaign.pk)} if ended else set()
    for effect in (each for each in ended if each.bearer not in there):
        remove(play, effect)
    end_effects(play, [effect for effect in ended if effect.bearer in there])
