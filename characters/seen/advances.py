"""Where a hero's numbers came from."""

from characters.models import Character
from characters.rules import saves


def sources(hero: Character) -> list[tuple[str, list[tuple[int, str]]]]:
    """Where each HD or level came from, and each point of to-hit."""
    new = Character(campaign_id=hero.campaign_id)
    hero.rules.begin(new)
    kept = list(hero.advances.filter(lost=False))

    def explain(kind: str, total: int, *more: tuple[int, str]) -> list[tuple[int, str]]:
        won = [
            (1, f"from {each.source}, on day {each.day}{f', with {each.hp} HP' * bool(each.hp)}")
            for each in kept
            if each.kind == kind
        ]
        parts = [(new.hd if kind == "hd" else new.attack, "to start with"), *more, *won]
        return [
            part
            for part in (*parts, (total - sum(value for value, _ in parts), "by the referee's correction"))
            if part[0]
        ]

    strength = saves.stat_bonus(hero.scores, "strength")
    to_hit = explain("to-hit", hero.to_hit, (strength.value, f"for {strength.name}")) if new.attack else []
    return [(hero.rules.hd_name, explain("hd", hero.hd)), ("to hit", to_hit)]
