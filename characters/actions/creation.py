"""Making a hero. A draft is play like any other, so a refresh never re-rolls and every re-roll is on the record."""

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.models import Member
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules import notation, tables
from campaign.rules.deeds import Deed
from campaign.rules.dice import draw_lots
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, lowered
from characters.actions import outfitting, sheet, stock
from characters.actions.ruleset import coinage_in
from characters.actions.seats import AT_THE_TABLE
from characters.forms import DRAFT, OwnHero
from characters.models import Character, Funeral, Holder, Language
from characters.rules import languages, lineage
from characters.rules.goods import ready_kits
from characters.rules.rulesets.base import Rolled
from characters.rules.saves import STATS

GENDER = {"": "Either", **{gender: gender.capitalize() for gender in lineage.GENDERS}}


@action(
    "Make a hero",
    PLAYERS,
    then="hero",
    name=Words("Name", 60, required=False),
    gender=Choice("Gender", GENDER, required=False),
    player=Row(Member, "Player", AT_THE_TABLE, required=False),
    everything=Flag("Roll everything"),
)
def new_hero(play: Play, name: str, gender: str, player: Member | None, everything: bool) -> Character:
    if player not in (None, play.member) and not play.member.is_referee:
        raise RefusalError("Only the referee can make a hero for someone else.")
    hero = Character(campaign=play.campaign, player=player or play.member, name=name)
    hero.gender = gender or draw_lots(play.dice, "Gender", lineage.GENDERS)
    hero.holder = Holder.objects.create(campaign=play.campaign, name=str(hero), kind=Holder.Kind.HERO)
    hero.languages = _free_languages(play)
    hero.rules.begin(hero)
    hero.save()
    if everything:
        roll_the_rest(play, hero)
        _launch(play, hero)
    else:
        play.tell(EVERYONE, "hero", f"{play.member} began to make a hero.", routine=True)
    return hero


@action(
    "Roll for a hero's past",
    PLAYERS,
    needs="lineage",
    hero=OwnHero(DRAFT),
    table=Choice("Table", lineage.STEP_OF.keys()),
)
def roll_past(play: Play, hero: Character, table: str) -> None:
    _require_step(play, hero, table)
    again = count_roll(hero, lineage.STEP_OF[table])
    _record(play, hero, table, play.table(table).roll(play.dice), again or "rolled")


@action("Pick a hero's past", PLAYERS, needs="lineage", hero=OwnHero(DRAFT), row=Words("Row"))
def pick_past(play: Play, hero: Character, row: str) -> None:
    """`row` is a table and a number on it: `father 5`."""
    table = row.partition(" ")[0]
    rows = play.table(table).rows if table in lineage.STEP_OF else ()
    picked = next((each for each in rows if row == f"{table} {each.low}"), None)
    if not picked:
        raise RefusalError("That row is not on the table.")
    _require_step(play, hero, table)
    _record(play, hero, table, picked, "picked")


@action("Roll a hero's number", PLAYERS, hero=OwnHero(DRAFT), number=Words("Number", 20))
def roll_number(play: Play, hero: Character, number: str) -> None:
    rolled = _rolled(hero, number)
    if not rolled.alone:
        raise RefusalError(f"{rolled.name} is rolled along with the others.")
    how = count_roll(hero, number) or "rolled"
    _set_number(play, hero, number, notation.parse(rolled.dice).roll(play.dice, rolled.name).total, how)


@action("Type a hero's number", PLAYERS, hero=OwnHero(DRAFT), number=Words("Number", 20), value=Number("", -999, 999))
def type_number(play: Play, hero: Character, number: str, value: int) -> None:
    rolled = _rolled(hero, number)
    totals = rolled.typed or tables.table_totals(rolled.dice)
    if value not in totals:
        raise RefusalError(f"{rolled.name} is rolled on {rolled.dice}: from {min(totals)} to {max(totals)}.")
    _set_number(play, hero, number, value, "typed")


@action(
    "Place the gifts of blood",
    PLAYERS,
    needs="lineage",
    hero=OwnHero(DRAFT),
    divine=Choice("+2", STATS, required=False),
    noble=Choice("+1", STATS, required=False),
)
def place_gifts(play: Play, hero: Character, **gifts: str) -> None:
    hero.gifts = {gift: stat for gift, stat in gifts.items() if stat}
    lineage.check_gifts(hero.gifts, hero.traits)
    hero.save()
    placed = listed(f"+{lineage.GIFTS[gift]} {stat.capitalize()}" for gift, stat in hero.gifts.items())
    play.tell(
        EVERYONE, "hero", f"{hero} took {placed or 'no bonus yet'} for their blood.", routine=True, topic="heroes"
    )


@action("Suggest a name", PLAYERS, hero=OwnHero(DRAFT))
def suggest_name(play: Play, hero: Character) -> None:
    sheet.rename(hero, _unused_name(play, hero))
    play.tell(EVERYONE, "hero", f"The new hero might be called {hero}.", routine=True)


@action("Roll the rest", PLAYERS, hero=OwnHero(DRAFT))
def roll_the_rest(play: Play, hero: Character) -> None:
    """Fill in whatever is still blank, and leave alone what is not."""
    if not hero.name:
        sheet.rename(hero, _unused_name(play, hero))
    while steps := _steps_left(play, hero):
        roll_past(play, hero, lineage.table_for(steps[0], hero.gender))
    if first := hero.rules.roll_first(play.dice, hero):
        play.tell(EVERYONE, "hero", f"{hero} rolled {first}.", routine=True)
    for number in _numbers_left(hero):
        roll_number(play, hero, number)
    hero.gifts = lineage.best_gifts(hero.stats, hero.traits, hero.gifts) if lineage.gifts_due(hero.traits) else {}
    if hero.reserve == hero.language_slots > 0 and (own := _shared_tongues(play)):
        hero.languages = languages.learn(hero.language_slots, hero.languages, own[0], "full")
    hero.save()
    if not hero.holder.items.exists():
        outfitting.outfit(play, hero, draw_lots(play.dice, "Kit", list(ready_kits(play.campaign.rules).values())))
    if not play.lines:
        play.tell(EVERYONE, "hero", f"{hero} has nothing more to roll.", routine=True)


@action("Finish a hero", PLAYERS, then="hero", hero=OwnHero(DRAFT))
def finish_hero(play: Play, hero: Character) -> Character:
    missing = [] if hero.name else ["a name"]
    missing += [lowered(lineage.STEP_NAMES[step]) for step in _steps_left(play, hero)]
    missing += [_rolled(hero, number).name for number in _numbers_left(hero)]
    missing += ["the bonus for their blood"] * (len(hero.gifts) < len(lineage.gifts_due(hero.traits)))
    if missing:
        raise RefusalError(f"Still to settle: {listed(missing)}. “Roll the rest” does them all.")
    if (left := hero.rules.budget(hero) - hero.holder.worth()) > 0 and not hero.rules.keeps_change:
        play.confirm(f"{coinage_in(play).words(left)} is unspent, and will be forfeit.", "Forfeit it")
    _launch(play, hero)
    return hero


@action("Give up a draft", PLAYERS, then="heroes", hero=OwnHero(DRAFT))
def discard_draft(play: Play, hero: Character) -> None:
    play.confirm(f"Throw away the draft of {hero}?", "Throw it away")
    holder = hero.holder
    holder.items.all().delete()
    holder.postings.all().delete()
    Funeral.objects.filter(heir=hero).update(heir=None)
    hero.delete()
    holder.delete()
    play.tell(EVERYONE, "hero", f"{play.member} gave up the draft of {hero}.", routine=True)


def _launch(play: Play, hero: Character) -> None:
    hero.state = Character.State.ALIVE
    hero.save()
    left, coinage = max(hero.rules.budget(hero) - hero.holder.worth(), 0), coinage_in(play)
    if hero.rules.keeps_change:
        stock.add_wealth(play, hero.holder, coinage.lightest(left), "Left from outfitting")
    forfeit = f" {coinage.words(left)} was forfeit." if left and not hero.rules.keeps_change else ""
    text = f"{hero}, {hero.rules.introduction(hero)}, took an oar with the company.{forfeit}"
    joined = Deed.of(hero, "joined", what=hero.rules.introduction(hero))
    play.tell(EVERYONE, "hero", text, about=[hero], topic="heroes", did=joined)


def _steps_left(play: Play, hero: Character) -> list[str]:
    steps = hero.rules.steps(hero, play.game.ruled(lineage.SLAVERY))
    return [step for step in steps if step not in hero.past]


def _numbers_left(hero: Character) -> list[str]:
    return [number for number in hero.rules.numbers(hero) if not hero.rules.number(hero, number)]


def _rolled(hero: Character, number: str) -> Rolled:
    if number not in (numbers := hero.rules.numbers(hero)):
        raise RefusalError("A new hero has no such number.")
    return numbers[number]


def count_roll(hero: Character, part: str) -> str:
    hero.rolls[part] = hero.rolls.get(part, 0) + 1
    return "re-rolled" if hero.rolls[part] > 1 else ""


def _require_step(play: Play, hero: Character, table: str) -> None:
    if lineage.STEP_OF[table] not in lineage.steps_for("slave" in hero.traits, play.game.ruled(lineage.SLAVERY)):
        raise RefusalError(f"{hero} is free, so that table is not for them.")


def _record(play: Play, hero: Character, table: str, row: tables.Row, how: str) -> None:
    step = lineage.STEP_OF[table]
    before = _inherited(hero)
    hero.past[step] = {"result": row.result, "traits": sorted(row.traits), "row": f"{table} {row.low}"}
    if step == "standing" and "slave" not in row.traits:
        hero.past.pop("bondage", None)
    # Only what this row changes, so that a trait set by hand stays set.
    sheet.set_traits(hero, (set(hero.traits) - (before - _inherited(hero))) | (_inherited(hero) - before))
    play.tell(EVERYONE, "hero", f"{hero} {how} {step}: {row.result}.", routine=True)


def _inherited(hero: Character) -> set[str]:
    return {trait for step in hero.past.values() for trait in step["traits"]}


def _set_number(play: Play, hero: Character, number: str, value: int, how: str) -> None:
    hero.rules.set_number(hero, number, value)
    if hero.reserve < 0:
        hero.languages = _free_languages(play)
    hero.save()
    play.tell(EVERYONE, "hero", f"{hero} {how} {_rolled(hero, number).name}: {value}.", routine=True)


def _shared_tongues(play: Play) -> list[languages.Tongue]:
    return [language.tongue for language in Language.objects.filter(campaign=play.campaign, shared=True)]


def _free_languages(play: Play) -> list[languages.Known]:
    return [known for tongue in _shared_tongues(play) for known in languages.learn(0, [], tongue, None)]


def _unused_name(play: Play, hero: Character) -> str:
    names = lineage.names(play.campaign.rules)[hero.gender]
    used = set(Character.objects.filter(campaign=play.campaign).values_list("name", flat=True))
    return draw_lots(play.dice, "Name", [name for name in names if name not in used] or names)
