"""A hazard's row names a save or a test, and what failing it costs."""

from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR
from campaign.rules.words import counted, listed
from characters.actions import rolls
from characters.actions.seats import voice_of
from voyages.actions.afloat import heroes_ashore, party_of


def befall(play: Play) -> None:
    party, row = party_of(play), play.table("hazards").roll(play.dice)
    text = f"{play.roll_row(row, ACTOR).rstrip('.')}."
    play.tell(EVERYONE, "hazard", text, topic="grim", did=Deed("hazard", what=text))
    damage, fatigue, rations = (max(row.traits.get(cost, 0), 0) for cost in ("damage", "fatigue", "rations"))
    for hero in (each for each in heroes_ashore(play) if not each.down):
        who = voice_of(play, hero).uid
        check = rolls.trial(play, hero, row.traits, who)
        if check and check.passed:
            play.tell(EVERYONE, "roll", f"{hero} came through.", about=[hero], check=check, topic="grim")
            continue
        before, spoilt = hero.hp, min(rations, party.food)
        hero.change_hp(-play.dice.roll(f"{hero}: damage", f"{damage}d6", who).total if damage else 0)
        hurt, hero.fatigue, party.food = before - hero.hp, hero.fatigue + fatigue, party.food - spoilt
        hero.save()
        costs = (
            (hurt, f"lost {hurt} HP{' and is down' * hero.down}"),
            (fatigue, f"gained {fatigue} Fatigue"),
            (spoilt, f"lost {counted(spoilt, 'ration')}"),
        )
        if (cost := listed(words for amount, words in costs if amount)) or check:
            text = f"{hero} {cost or 'failed, but had nothing to lose'}."
            play.tell(EVERYONE, "wound", text, about=[hero], check=check, topic="grim")
