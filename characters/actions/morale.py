"""The referee's Reaction and Morale rolls. Their numbers are secret."""

from campaign.forms.fields import Flag, Number, Offered, Row, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules.dice import Modifier
from campaign.rules.odds import chance
from characters.actions.ruleset import rules_in
from characters.forms import ALIVE, offered
from characters.models import Character
from characters.models.effects import COMPANY, effects_in
from characters.models.goods import magic_items
from characters.rules import morale, shares
from characters.rules.effects import MORALE, REACTION
from characters.rules.rulesets import HeroRules


def circumstances_field() -> Offered:
    def names(rules: HeroRules) -> dict[str, str]:
        return {key: modifier.name for key, modifier in rules.circumstances.items()}

    return offered("Circumstances", names, many=True, required=False)


@action(
    "Roll Reaction",
    REFEREES,
    who=Words("Whose", required=False),
    opinion=Number("Reputation", -morale.STRONG_OPINION, morale.STRONG_OPINION, default=0),
    wealth=Number("Open wealth", 0, morale.MOST_FOR_WEALTH, required=False),
    speaker=Row(Character, "Who speaks", ALIVE, required=False),
)
def roll_reaction(play: Play, who: str, opinion: int, wealth: int | None, speaker: Character | None) -> None:
    react(play, who, opinion, wealth, speaker)


def react(play: Play, who: str, opinion: int, wealth: int | None, speaker: Character | None) -> str:
    """One speaker's wealth counts, unless the referee gives a number for it."""
    if speaker and wealth is None and play.campaign.ruleset.offers("ornaments"):
        wealth = shares.reaction_bonus(speaker.gold_worn, magic_items(speaker.holder.items.all()))
    burden = speaker.effects if speaker else effects_in(play.campaign.pk).on(COMPANY)
    modifiers = rules_in(play).reaction_modifiers(opinion, wealth or 0) + burden.modifiers(REACTION)
    check, row = morale.roll_reaction(play.dice, play.table("reaction"), modifiers)
    play.tell(REFEREE, "roll", f"Reaction{f' of {who}' if who else ''}: {row.result}.", check=check, topic="reaction")
    return row.result


@action(
    "Roll Morale",
    REFEREES,
    who=Words("Whose", required=False),
    circumstances=circumstances_field(),
    other=Number("Other modifier", -9, 9, default=0),
    leader=Row(Character, "Led by", ALIVE, required=False),
    ours=Flag("They are of the company"),
)
def roll_morale(
    play: Play, who: str, circumstances: list[str], other: int, leader: Character | None, ours: bool = False
) -> bool:
    """What lies on a hero counts for those whom they lead."""
    bearers = [COMPANY] if ours else []
    burden = leader.effects if leader else effects_in(play.campaign.pk).on(*bearers)
    modifiers = rules_in(play).morale_modifiers(circumstances, other, leader.hd if leader else 0)
    return try_morale(play, who, modifiers + burden.modifiers(MORALE))


def try_morale(play: Play, who: str, modifiers: tuple[Modifier, ...]) -> bool:
    rules = rules_in(play)
    check = rules.roll_morale(play.dice, modifiers)
    odds = chance(lambda dice: rules.roll_morale(dice, modifiers).passed) if check.needs else None
    result = rules.morale_result(check)
    play.tell(REFEREE, "roll", f"Morale{f' of {who}' if who else ''} {result}.", check=check, odds=odds, topic="morale")
    return bool(check.passed)
