import pytest

from characters.models import Lore, Means, Spell
from tests.combat.conftest import arena

__all__ = ["arena"]


class Grimoire:
    """Casting, for tests. The referee does it with no means, unless the spell has been `learnt`."""

    def __init__(self, cast):
        self.cast = cast

    def __getitem__(self, name):
        return self.cast.last(Spell, name=name)

    def learnt(self, hero, means):
        """Gives the fields that cast it by that means."""
        means = self.cast.last(Means, name=means)
        self.cast.do("teach-spell", spell=means.spell, part="all")
        self.cast.do("get-means", hero=hero, means=means)
        return {"spell": means.spell, "caster": hero, "means": means}

    def work(self, name, caster="", *targets, **more):
        spell = self[name]
        if not spell.attack and not self.cast.rows(Lore, spell=spell.pk):
            self.cast.do("teach-spell", spell=spell, part="name")
        return self.cast.do("cast-spell", spell=spell, caster=caster, targets=list(targets), **more)


@pytest.fixture
def magic(cast):
    return Grimoire(cast)
