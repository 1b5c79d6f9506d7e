"""The procedures for exploring. This is the only place that knows which one a campaign uses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from voyages.rules.underworld import Underworld

if TYPE_CHECKING:
    from campaign.play.context import Play
    from voyages.models import Expedition


@dataclass(frozen=True)
class Errand:
    """What the referee said of how the party spends its time."""

    what: str = ""
    hours: int = 0
    complications: int = 0


def _nothing(play: "Play") -> None:
    pass


@dataclass(frozen=True)
class Procedure:
    name: str
    summary: str
    panel: str  # the template that offers its deeds
    deeds: Mapping[str, Callable[["Play", Errand], None]]
    underworld: Underworld
    dawn: Callable[["Play"], None] = _nothing  # also on landing
    nightfall: Callable[["Play"], None] = _nothing  # as any one day ends with the party above ground
    sleepless: Callable[["Play"], None] = _nothing  # when dawn finds it still awake
    # By deed: refuse one that cannot be done. They change nothing, and run before anyone is asked anything.
    checks: Mapping[str, Callable[["Play", Errand], None]] = field(default_factory=dict)


procedures: dict[str, Procedure] = {}  # the first is what a campaign starts with


def procedure_of(expedition: "Expedition") -> Procedure:
    return procedures.get(expedition.exploration) or next(iter(procedures.values()))


def adopt(expedition: "Expedition", key: str) -> Procedure:
    expedition.exploration = key
    return procedures[key]
