"""Names for the company's rowers, whom the rules only count."""

from collections.abc import Sequence
from dataclasses import dataclass

from voyages.rules.stocking.lots import Lots


@dataclass(frozen=True)
class Oarsman:
    number: int  # in the order that they joined
    name: str
    line: str

    def __str__(self) -> str:
        return f"{self.name}, who {self.line.rstrip('.')}" if self.line else self.name


class Benches:
    """No name or line comes twice until all have come. After that a name has its father's with it."""

    def __init__(self, seed: int, men: Sequence[str], women: Sequence[str], lines: Sequence[str]) -> None:
        self.names = Lots(seed, "rowers' names").shuffled(dict.fromkeys([*men, *women]))
        self.fathers = Lots(seed, "rowers' fathers").shuffled(men)
        self.lines = Lots(seed, "rowers' lines").shuffled(lines)

    def oarsman(self, number: int) -> Oarsman:
        turn, at = divmod(number, len(self.names))
        name = self.names[at]
        if turn:
            name = f"{self.fathers[(at + turn) % len(self.fathers)]}'s {name}"
        return Oarsman(number, name[:60], self.lines[number % len(self.lines)][:200])
