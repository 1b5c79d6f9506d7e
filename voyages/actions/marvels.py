"""What spells do to the weather, and to where the company is."""

from campaign.play.context import Play
from campaign.rules.dice import ACTOR, SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import sentence
from characters.models import Character
from voyages.actions import caves, lost, weather
from voyages.actions.afloat import fleet_of
from voyages.actions.landing import put_party_at
from voyages.actions.leaving import before_moving
from voyages.rules import overland
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction


def control_the_weather(play: Play, caster: Character | None, named: str) -> None:
    """For today and tomorrow, which are rolled already. The spell's effect holds it after that."""
    who = ACTOR if caster else SECRET
    rows = {row.result: row for row in play.table("wind-strength").rows}
    strength = rows[play.dice.choose("What wind?", {name: name for name in rows}, who)]
    toward = play.dice.choose("Blowing toward the", {each.value: sentence(each.words) for each in Direction}, who)
    weather.set_weather(play, "today", strength.low, toward, 2)


def teleport(play: Play, caster: Character | None, named: str) -> None:
    """The party goes with a caster who is ashore, and the ship with one who is aboard."""
    if not caster:
        return
    fleet = fleet_of(play)
    chart = fleet.expedition.chart
    hex, name = locate(chart if play.member.is_referee else hopeful(fleet.expedition.known), named)
    play.dice.choose(f"{caster} would go to {name}. Is it a familiar place?", {"yes": "It is"}, SECRET)
    party = fleet.party if caster.ashore else None
    if not party:
        lost.carry_the_ship(play, hex, name, "In a breath the ship was elsewhere.", "voyage")
        return
    if hex not in overland.shores(chart, hex):
        raise RefusalError(sentence(f"{name} is water."))
    before_moving(play)
    if party.delve:
        caves.come_up(play)
    put_party_at(play, party, hex, "In a breath the party was elsewhere.", "land")
