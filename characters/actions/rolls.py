"""Saves and tests, made or called for."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from campaign.forms.fields import Choice, Flag, Number, Rows, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR, Check, net
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed
from characters.actions.ruleset import rules_in
from characters.actions.seats import voice_of
from characters.actions.wards import after_a_save
from characters.forms import ALIVE, OwnHero, offered
from characters.models import Character
from characters.models.company import at_hand
from characters.rules import classes, saves

LONG_SHOT = Fraction(1, 3)


@action(
    "Make a save",
    PLAYERS,
    hero=OwnHero(),
    save=offered("Save", lambda rules: rules.saves),
    prone=Flag("Prone"),
    apt=Flag("An ability helps"),
    modifier=Number("Other modifier", -saves.MOST_MODIFIER, saves.MOST_MODIFIER, default=0),
    against=Words("Against", required=False),
)
def roll_save(play: Play, hero: Character, save: str, prone: bool, apt: bool, modifier: int, against: str) -> None:
    throw = hero.saving_throw(save, prone=prone, apt=apt, against=against).plus(("Other", modifier))
    check = throw.roll(play.dice, hero.name, detail=f"{_for(against)}, needing {throw.known_face}+")
    text = f"{hero} {'made' if check.passed else 'failed'} a {save.capitalize()} save{_for(against)}."
    did = _against_the_odds(hero, check, throw.odds, against)
    play.tell(EVERYONE, "roll", text, about=[hero], check=check, odds=throw.odds, topic="saves", did=did)
    after_a_save(play, hero, throw, check, against, ACTOR)


@action(
    "Make a test",
    PLAYERS,
    needs="tests",
    hero=OwnHero(),
    stat=Choice("Stat", saves.STATS),
    count=Number("Dice", 1, saves.MOST_TEST_DICE),
    against=Words("For", required=False),
)
def roll_test(play: Play, hero: Character, stat: str, count: int, against: str) -> None:
    score, equal, name = hero.scores[stat], play.game.ruled(saves.EQUAL_TO_STAT), stat.capitalize()
    added = hero.test_modifiers
    check = saves.roll_test(play.dice, score, count, equal, f"{hero}: {name} test{_for(against)}", added=added)
    text = f"{hero} {'passed' if check.passed else 'failed'} a test of {name} on {count}d6{_for(against)}."
    odds = saves.odds_of_test(score - net(added), count, equal)
    did = _against_the_odds(hero, check, odds, against)
    play.tell(EVERYONE, "roll", text, about=[hero], check=check, odds=odds, topic="tests", did=did)


def _against_the_odds(hero: Character, check: Check, odds: Fraction, against: str) -> Deed | None:
    """A long shot that came off. With a hidden effect on it, the odds are a secret."""
    is_a_feat = against and check.passed and odds <= LONG_SHOT and not check.hides_something
    return Deed.of(hero, "trial", what=against) if is_a_feat else None


@action(
    "Call for a roll",
    REFEREES,
    heroes=Rows(Character, "Heroes", ALIVE, required=False),
    roll=offered("Roll", lambda rules: [*rules.saves, *rules.tested]),
    apt=Flag("An ability helps"),
    count=Number("Dice for a test", 1, saves.MOST_TEST_DICE, default=saves.USUAL_TEST_DICE),
    modifier=Number("Modifier for a save", -saves.MOST_MODIFIER, saves.MOST_MODIFIER, default=0),
    against=Words("For", required=False),
    everyone=Flag("Everyone there"),
)
def call_for_roll(
    play: Play,
    heroes: Iterable[Character],
    roll: str,
    apt: bool,
    count: int,
    modifier: int,
    against: str,
    everyone: bool = False,
) -> None:
    heroes = list(dict.fromkeys([*heroes, *(at_hand(play.campaign.pk) if everyone else ())]))
    if not heroes:
        raise RefusalError("No hero is there to roll." if everyone else "Say who is to roll.")
    is_save = roll in rules_in(play).saves
    given = {"save": roll, "modifier": modifier, "apt": apt} if is_save else {"stat": roll, "count": count}
    for hero in heroes:
        data = {name: [str(value)] for name, value in {"hero": hero.uid, "against": against, **given}.items()}
        play.call(voice_of(play, hero), "roll-save" if is_save else "roll-test", data)
    what = f"a {roll.capitalize()} save" if is_save else f"a test of {roll.capitalize()} on {count}d6"
    play.tell(EVERYONE, "roll", f"The referee called for {what} from {listed(heroes)}{_for(against)}.", routine=True)


def trial(play: Play, hero: Character, named_in: Collection[str], who: str, count: int = 3) -> Check | None:
    """The save or the test that is among these words, if one is."""
    if save := next((each for each in hero.rules.saves if each in named_in), None):
        return hero.saving_throw(save, apt=play.game.ruled(classes.APT) == "yes").roll(play.dice, hero.name, who)
    if stat := next((each for each in hero.rules.tested if each in named_in), None):
        equal, label = play.game.ruled(saves.EQUAL_TO_STAT), f"{hero}: {stat.capitalize()} test"
        return saves.roll_test(play.dice, hero.scores[stat], count, equal, label, who, added=hero.test_modifiers)
    return None


def _for(purpose: str) -> str:
    return f" ({purpose})" if purpose else ""
