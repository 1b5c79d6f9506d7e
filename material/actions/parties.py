"""Bringing in a whole party of veterans from a spreadsheet."""

from campaign.forms.action import Data
from campaign.forms.fields import Text
from campaign.models import Member
from campaign.play.catalogue import ACTIONS, REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from characters.actions import veterans
from characters.actions.ruleset import rules_in
from characters.actions.seats import AT_THE_TABLE
from characters.rules.veterans import parts_of
from material.rules.files import open_file
from material.rules.parties import read_party


@action("Bring in a party", REFEREES, then="heroes", sheet=Text("The party, with a header", 50_000))
def bring_party(play: Play, sheet: str) -> None:
    """Whoever is with the company already stays as play has left them."""
    source = open_file(sheet.encode())
    rows = read_party(source)
    aboard = [row["name"] for row in rows if veterans.is_aboard(play, row["name"])]
    if len(aboard) == len(rows):
        raise RefusalError("They are all with the company already.")
    remarks = [f"Already with the company, and left as they are: {listed(aboard)}."] if aboard else []
    heroes = []
    for row in (each for each in rows if each["name"] not in aboard):
        try:
            arguments = ACTIONS["bring-veteran"].form(play.member, _as_sent(play, row, remarks)).arguments()
            hero, own = veterans.enlist(play, **arguments)
        except RefusalError as refusal:
            raise RefusalError(f"{row['name'][:60]}: {refusal}") from None
        heroes.append(f"{hero}: {hero.rank}, with {hero.hp} of {hero.max_hp} HP")
        remarks += [f"{hero}. {doubt}" for doubt in own]
    play.confirm("\n".join([*heroes, *remarks, *source.warnings]), "Bring them in")


def _as_sent(play: Play, row: dict[str, str], remarks: list[str]) -> Data:
    sent = {name: [cell] for name, cell in row.items() if name != "player"}
    traits, known = [folded(trait) for trait in parts_of(row.get("traits", ""))], rules_in(play).traits
    sent["traits"] = [trait for trait in traits if trait in known]
    if others := [trait for trait in traits if trait not in (*known, "common")]:
        remarks.append(f"{row['name']}. The rules know nothing of {listed(others)}, only {listed(known)}.")
    if "to_hit" in row and "to_hit" not in rules_in(play).correctable():
        remarks.append(
            f"{row['name']}. In this game the attack follows from class and level, so its column is left out."
        )
    if player := row.get("player"):
        seated = Member.objects.filter(AT_THE_TABLE, campaign=play.campaign)
        sent["player"] = [member.uid for member in seated if folded(member.name) == folded(player)][:1]
        if not sent["player"]:
            remarks.append(f"{player[:60]} has not joined yet, so {row['name']} is yours to hand over.")
            del sent["player"]
    return sent
