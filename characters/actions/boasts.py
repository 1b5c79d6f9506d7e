"""Boasts. They need the table's assent, so nothing here waits on the referee's approval."""

from textwrap import shorten
from typing import Any

from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Text, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, quoted
from characters.actions import advances
from characters.actions.renown import noise_abroad
from characters.actions.ruleset import rules_in
from characters.actions.seats import voice_of
from characters.forms import OwnHero, require_control
from characters.models import Advance, Boast, Character, Raise
from characters.models.boasts import OPEN
from characters.rules import renown
from characters.rules.advancement import rewards_words

MOST_RAISES = 9
RAISING = Q(state=Boast.State.RAISING)


@action(
    "Make a boast",
    PLAYERS,
    needs="boasts",
    hero=OwnHero(required=False),
    speaker=Words("Or someone with no sheet", 60, required=False),
    words=Text("The boast", 1000),
    wager=Words("Wager", 200, required=False),
    witnesses=Words("Witnesses", 200, required=False),
    reward=Choice("Reward", {"hd": "+1 HD", "to-hit": "+1 to hit"}, required=False),
    raises=Flag("Hear raises first"),
    retry_of=Row(Boast, "Retries", Q(state=Boast.State.FAILED), required=False),
)
def make_boast(play: Play, hero: Character | None, speaker: str, reward: str, raises: bool, **said: Any) -> None:
    hero, speaker = _who(play, hero, speaker)
    if hero and not raises and reward != "to-hit":
        advances.require_room(hero, 1)
    overridden = _check_free(play, hero)
    if retried := said.get("retry_of"):
        retried.rely_on()
    boast = Boast.objects.create(
        campaign=play.campaign,
        hero=hero,
        speaker=speaker,
        first_speaker=speaker,
        day=play.game.day,
        overridden=overridden,
        **said,
    )
    before = f" before {boast.witnesses}" if boast.witnesses else ""
    wager = f" The wager: {boast.wager.rstrip('.')}." if boast.wager else ""
    text = f"{speaker} boasted{' again' * bool(boast.retry_of)}{before}: {quoted(boast.words)}{wager}"
    _tell(play, boast, text, did=_deed(boast, "boasted", whom=boast.witnesses))
    if not raises:
        seal_boast(play, boast, hit_dice=int(reward != "to-hit"))


@action(
    "Raise the stakes",
    PLAYERS,
    needs="boasts",
    boast=Row(Boast, "Boast", RAISING),
    hero=OwnHero(required=False),
    challenger=Words("Or someone with no sheet", 60, required=False),
    complication=Words("The complication", 500),
)
def raise_stakes(play: Play, boast: Boast, hero: Character | None, challenger: str, complication: str) -> None:
    hero, challenger = _who(play, hero, challenger)
    if hero and hero == boast.hero:
        raise RefusalError(f"{hero} cannot raise their own boast.")
    _require_answered(boast)
    if boast.rewards > MOST_RAISES:
        raise RefusalError(f"A boast takes at most {MOST_RAISES} raises.")
    _check_free(play, hero)  # a refusal would hand it to them
    boast.rely_on()
    Raise.objects.create(
        campaign=play.campaign, boast=boast, hero=hero, challenger=challenger, complication=complication
    )
    raised = Deed.of(hero, "raised", who=challenger, what=complication, thread=boast.uid)
    _tell(play, boast, f"{challenger} raised the stakes on {boast.speaker}: {quoted(complication)}", hero, raised)
    if boast.hero and (boaster := voice_of(play, boast.hero)) != play.member:
        play.call(boaster, "answer-raise", {"boast": [boast.uid]})


@action(
    "Answer a raise",
    PLAYERS,
    needs="boasts",
    boast=Row(Boast, "Boast", RAISING),
    answer=Choice("Answer", ["accepted", "refused"], required=False),
)
def answer_raise(play: Play, boast: Boast, answer: str) -> None:
    require_control(play.member, boast.hero)
    raised = boast.raises.filter(answer=Raise.Answer.WAITING).first()
    if not raised:
        raise RefusalError("That raise has been answered.")
    options = {"accepted": "Accept", "refused": f"Refuse, and {raised.challenger} takes it up"}
    raised.answer = answer = answer or play.dice.choose(
        f"{raised.challenger} raises {quoted(raised.complication)}", options
    )
    raised.save()
    boast.rewards += 1
    refuser, text = boast.hero, f"{boast.speaker} accepted the raise."
    took_up = None
    if answer == Raise.Answer.REFUSED:
        text = f"{boast.speaker} refused the raise, so {raised.challenger} takes up the boast."
        took_up = Deed.of(raised.hero, "took up", who=raised.challenger, whom=boast.speaker, thread=boast.uid)
        boast.overridden = bool(raised.hero and raised.hero.boasts.filter(state__in=OPEN).exists())
        boast.hero, boast.speaker = raised.hero, raised.challenger
    boast.save()
    _tell(play, boast, text, refuser, took_up)
    play.drop_calls("answer-raise", boast=boast.uid)


@action(
    "Record that the table agreed",
    PLAYERS,
    needs="boasts",
    boast=Row(Boast, "Boast", RAISING),
    hit_dice=Number("Rewards taken as HD", 0, MOST_RAISES + 1),
)
def seal_boast(play: Play, boast: Boast, hit_dice: int) -> None:
    """Raising is over, and the boast pays now."""
    require_control(play.member, boast.hero)
    _require_answered(boast)
    if hit_dice > boast.rewards:
        raise RefusalError(f"This boast has only {boast.rewards} to take.")
    if boast.hero:
        advances.require_room(boast.hero, hit_dice)
    if boast.rewards > 1 and rules_in(play).referee_sets_rewards:
        options = {str(count): counted(count, "reward") for count in range(boast.rewards, 0, -1)}
        boast.rewards = int(
            play.dice.choose(f"What is {boast.speaker}'s boast worth, with its complications?", options, SECRET)
        )
        hit_dice = min(hit_dice, boast.rewards)
    boast.state, boast.hit_dice = Boast.State.PENDING, hit_dice
    boast.save()
    _tell(play, boast, f"The table agreed. {boast.speaker} takes {rewards_words(hit_dice, boast.rewards)}.")
    if boast.hero:
        for kind in [Advance.Kind.HIT_DIE] * hit_dice + [Advance.Kind.TO_HIT] * (boast.rewards - hit_dice):
            advances.gain(play, boast.hero, kind, "a boast", boast)


@action("Withdraw a boast", PLAYERS, needs="boasts", boast=Row(Boast, "Boast", RAISING))
def withdraw_boast(play: Play, boast: Boast) -> None:
    require_control(play.member, boast.hero)
    _close(play, boast, Boast.State.WITHDRAWN, f"The table did not hold {boast.speaker} to that boast.")


@action(
    "Record a boast's verdict",
    PLAYERS,
    needs="boasts",
    boast=Row(Boast, "Boast", Q(state=Boast.State.PENDING)),
    verdict=Choice("Verdict", ["fulfilled", "failed", "shirked"]),
)
def judge_boast(play: Play, boast: Boast, verdict: str) -> None:
    hero = boast.hero
    require_control(play.member, hero)
    if verdict == Boast.State.SHIRKED and hero:
        play.confirm(f"A shirker may never boast again. Does the table find that {hero} shirked?", "Shirked")
        hero.shirker = True
    wager = f" The wager is won: {boast.wager.rstrip('.')}." if boast.wager and verdict == "fulfilled" else ""
    _close(play, boast, verdict, f"{boast.speaker} {verdict} the boast {quoted(boast.words)}{wager}")


@action("Pardon a shirker", REFEREES, needs="boasts", hero=Row(Character, "Hero", Q(shirker=True)))
def pardon(play: Play, hero: Character) -> None:
    hero.shirker = False
    hero.save()
    play.tell(EVERYONE, "boast", f"{hero} was pardoned, and may boast again.", about=[hero], topic="boasts")


def close_for_good(play: Play, hero: Character) -> None:
    """A hero who dies or leaves keeps a pending boast's rewards only if the deed was done. Their raises lapse."""
    for raised in Raise.objects.filter(hero=hero, answer=Raise.Answer.WAITING, boast__state=Boast.State.RAISING):
        raised.boast.rely_on()
        raised.delete()
        _tell(play, raised.boast, f"{hero}'s raise on {raised.boast.speaker} lapsed.", hero)
        play.drop_calls("answer-raise", boast=raised.boast.uid)
    for boast in hero.boasts.filter(state__in=OPEN):
        boast.hero = hero
        options = {"unfulfilled": "It was left undone", "fulfilled": "The deed was done"}
        asked = boast.state == Boast.State.PENDING
        verdict = play.dice.choose(f"{hero} boasted: {quoted(boast.words)}", options) if asked else "unfulfilled"
        _close(play, boast, verdict, f"{hero}'s boast went {verdict}: {quoted(boast.words)}")


def _close(play: Play, boast: Boast, state: str, text: str) -> None:
    boast.state, boast.closed_day = state, play.game.day
    boast.save()
    _tell(play, boast, text, did=_deed(boast, "judged", how=str(state)))
    play.drop_calls("answer-raise", boast=boast.uid)
    if boast.hero and state != Boast.State.FULFILLED:
        advances.take_back(play, boast.hero, boast)
    elif boast.hero:
        words = f"that {boast.speaker} made good the boast {quoted(shorten(boast.words, 100, placeholder='…'))}"
        noise_abroad(play, renown.BOAST, words, boast.witnesses)  # a town that its words name may be its victim


def _who(play: Play, hero: Character | None, name: str) -> tuple[Character | None, str]:
    """A typed name is someone with no sheet, whichever hero the form had chosen."""
    if not (hero or name):
        raise RefusalError("Say who is speaking.")
    hero = None if name else hero
    require_control(play.member, hero)
    if hero:
        hero.rely_on()
    return hero, name or str(hero)


def _check_free(play: Play, hero: Character | None) -> bool:
    """Whether the referee had to allow a second open boast."""
    if hero and hero.shirker:
        play.warn(f"{hero} shirked a boast, and may never boast again.")
    if hero and (pending := hero.boasts.filter(state__in=OPEN).first()):
        play.warn(f"{hero} already has a boast open: {quoted(pending.words)}")
        return True
    return False


def _require_answered(boast: Boast) -> None:
    if waiting := boast.raises.filter(answer=Raise.Answer.WAITING).first():
        raise RefusalError(f"{boast.speaker} has yet to answer {waiting.challenger}'s raise.")


def _deed(boast: Boast, kind: str, **facts: str) -> Deed:
    return Deed.of(boast.hero, kind, who=boast.speaker, what=boast.words, thread=boast.uid, **facts)


def _tell(play: Play, boast: Boast, text: str, other: Character | None = None, did: Deed | None = None) -> None:
    play.tell(EVERYONE, "boast", text, about=dict.fromkeys([boast, boast.hero, other]), topic="boasts", did=did)
