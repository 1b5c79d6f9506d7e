"""Learning a spell, and coming by its means."""

from django.db.models import Q

from campaign.forms.fields import GONE, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from characters.actions import stock
from characters.actions.effects import end_effects, lay_on
from characters.actions.ruleset import rules_in
from characters.forms import OwnHero, require_control
from characters.models import Character, Effect, Lore, Means, Spell, Undertaking
from characters.models.bearers import Bearer
from characters.models.effects import effects_in
from characters.rules import durations, spells
from characters.rules.goods import Good

ALL, NAME, DOES = "all", "name", "does"  # what can be taught, besides one means by its id


@action("Teach a spell", REFEREES, needs="magic", spell=Row(Spell, "Spell", Q(attack=False)), part=Words("Part", 12))
def teach_spell(play: Play, spell: Spell, part: str) -> None:
    """What one player learns, they all know."""
    means = list(spell.means.all())
    taught = [each for each in means if part in (ALL, each.pk)]
    if not taught and part not in (ALL, NAME, DOES):
        raise RefusalError(GONE)
    if not _teach(play, spell, part in (ALL, DOES), taught):
        raise RefusalError("The players know that already.")


def _teach(play: Play, spell: Spell, does: bool, means: list[Means]) -> bool:
    lore, unheard_of = Lore.objects.get_or_create(campaign=play.campaign, spell=spell.pk)
    new = [each for each in means if each.pk not in lore.means]
    learnt = ["what it does"] if does and not lore.does else []
    if new:
        learnt.append(f"that it can be cast with {listed(new, 'or')}")
    if not (learnt or unheard_of):
        lore.rely_on()
        return False
    lore.does = lore.does or does
    lore.means = [*lore.means, *(each.pk for each in new)]
    lore.save()
    text = f"The company learnt of the spell {spell}"
    news = Deed("learnt", what=str(spell)) if unheard_of else None
    _tell(play, f"{text}: {listed(learnt)}." if learnt else f"{text}.", did=news)
    return True


@action("Come by a means", PLAYERS, needs="magic", hero=OwnHero(), means=Row(Means, "Means"))
def get_means(play: Play, hero: Character, means: Means) -> None:
    """A player can begin one that takes time. One that must be found or won is the referee's to give."""
    lore = Lore.objects.filter(campaign=play.campaign, spell=means.spell_id).first()
    known = bool(lore and means.pk in lore.means)
    if not (known or play.member.is_referee):
        raise RefusalError(f"Means: {GONE}")
    if not (means.days or play.member.is_referee):
        raise RefusalError(f"{means} must be found or won, and is the referee's to give.")
    if means.kind != spells.ITEM and Undertaking.objects.filter(hero=hero, means=means.pk).exists():
        raise RefusalError(f"{hero} has undertaken that already.")
    if means.days or means.kind != spells.ITEM:  # nobody does these without knowing why
        _teach(play, means.spell, False, [means])
    facts = {name: getattr(means, name) for name in ("name", "use", "kind", "cost")}
    undertaking = Undertaking(campaign=play.campaign, hero=hero, means=means.pk, **facts)
    if not means.days:
        _complete(play, undertaking)
        return
    undertaking.ready_on = play.game.day + means.days
    undertaking.save()
    text = f"{hero} began to prepare {means}. It takes {counted(means.days, 'day')}, until day {undertaking.ready_on}."
    _tell(play, text, hero)


@action(
    "Finish preparing a means",
    REFEREES,
    needs="magic",
    undertaking=Row(Undertaking, "Means", Q(ready_on__isnull=False, hero__state=Character.State.ALIVE)),
)
def finish_means(play: Play, undertaking: Undertaking) -> None:
    """Before its day, as for one that is found ready made."""
    _complete(play, undertaking)


@action("Give up a means", PLAYERS, needs="magic", undertaking=Row(Undertaking, "Means"))
def give_up_means(play: Play, undertaking: Undertaking) -> None:
    hero = undertaking.hero
    require_control(play.member, hero)
    if not undertaking.ready_on and undertaking.kind == spells.MAIMING:
        play.warn(f"{undertaking} is a maiming, and does not heal.")
    _tell(play, f"{hero} gave up {undertaking}.", hero)
    end_effects(play, [each for each in effects_in(play.campaign.pk) if each.maker == undertaking.uid])
    undertaking.delete()


def finish_what_is_due(play: Play) -> None:
    if not play.campaign.ruleset.offers("magic"):
        return
    due = Undertaking.objects.filter(campaign=play.campaign, ready_on__lte=play.game.day)
    for undertaking in due.filter(hero__state=Character.State.ALIVE).select_related("hero__holder"):
        _complete(play, undertaking)


def _complete(play: Play, undertaking: Undertaking) -> None:
    hero = undertaking.hero
    if undertaking.kind == spells.ITEM:
        good = Good(undertaking.name, traits="" if undertaking.use == spells.ONCE else "magic")
        stock.receive(play, hero.holder, good, 1, "Found or prepared")
        _tell(play, f"{hero} came by {undertaking}.", hero)
        if undertaking.pk:
            undertaking.delete()
        return
    undertaking.ready_on = None
    undertaking.save()
    deed = "made a pact" if undertaking.kind == spells.PACT else "was maimed for a spell's sake"
    _tell(play, f"{hero} {deed}: {undertaking}.", hero)
    if changes := rules_in(play).read_changes(undertaking.cost):
        end = durations.End(durations.LIFTED, words="for good")
        made = {"name": undertaking.name, "made_by": Effect.Maker.MEANS, "maker": undertaking.uid}
        lay_on(play, [Bearer(hero.uid, hero.name, row=hero)], changes, end, **made)


def _tell(play: Play, text: str, hero: Character | None = None, did: Deed | None = None) -> None:
    play.tell(EVERYONE, "magic", text, about=[hero], topic="magic", did=did)
