import pytest

from combat.models import Field, Fight, Fighter, Foe


class Arena:
    """Arete, with 20 HP and a sword, against whoever is named."""

    def __init__(self, cast):
        self.cast, self.hero = cast, cast.hero("Arete", hp=20)
        cast.give(self.hero, "Sword", "hand")

    def add(self, name, count=1, side="theirs", **fields):
        """Every Hit Die shows a 6."""
        foe = self.cast.last(Foe, name=name)
        self.cast.do("add-band", dice=[6] * (foe.hd or 0) * count, foe=foe, count=count, side=side, **fields)
        return self.cast.last(Fighter).band

    def begin(self, *foes, **fields):
        for foe in foes:
            self.add(*foe) if isinstance(foe, tuple) else self.add(foe)
        self.cast.do("begin-fight", **fields)
        return self

    @property
    def field(self):
        return Field.of(self.cast.last(Fight))

    def __getitem__(self, name):
        return next(one for one in self.field.everyone if str(one) == name)

    def attack(self, target, *dice, by="Arete", choose=(), **fields):
        return self.cast.do("attack", dice=dice, choose=choose, fighter=self[by], target=self[target], **fields)

    def next_round(self, dice=None):
        return self.cast.do("next-round", dice=dice, round=self.field.fight.round)


@pytest.fixture
def arena(cast):
    return Arena(cast)
