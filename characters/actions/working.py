"""One casting of a spell, from its dice to all that comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.play.context import REFEREE
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET, roll_chance
from campaign.rules.refusal import RefusalError
from characters import registry
from characters.actions import enchanting, rites
from characters.actions.scenes import Being, Scene
from characters.actions.targeting import Saves, names, reached, take_saves
from characters.models import Spell
from characters.rules import spells, states
from characters.rules.effects import HEALING
from characters.rules.kinds import HUMANS

UNKNOWN = "Strange magic"  # in place of the name of a spell that the players have not been taught


@dataclass
class Working:
    scene: Scene
    spell: Spell
    caster: Being
    named: str  # a kind, a place, or a target who has no numbers
    blood: int
    known: bool

    def __post_init__(self) -> None:
        self.play = self.scene.play
        self.reach = spells.read_reach(self.spell.reach)
        self.save = self.spell.saving_throw
        self.who = self.scene.who(self.caster, acting=True)

    @property
    def name(self) -> str:
        return self.spell.name if self.known else UNKNOWN

    @property
    def peril(self) -> str:
        """Every word for it, which a ward may be against."""
        words = [self.spell.name, self.spell.against, self.caster.called]
        if not self.spell.attack:
            words += ["spells", "mortal sorcery"] if HUMANS in self.caster.kinds else ["spells"]
        return ", ".join([*words, "damage"] if self.spell.damage else words)

    @property
    def harms(self) -> bool:
        spell = self.spell
        banes = any(change.by < 0 for change in enchanting.changes_of(self)) and spell.special != spells.NAMES_A_KIND
        return bool(spell.damage or spell.fate or spell.saving_throw or spell.special == spells.JAR or banes)

    def choose_targets(self, ids: Sequence[str]) -> list[Being]:
        aim, scene = self.spell.aim, self.scene
        if aim in (spells.CASTER, spells.PLACE):
            return [self.caster] if aim == spells.CASTER else []
        if aim == spells.CHOSEN:
            chosen = list({being.uid: being for uid in ids for being in scene.find(uid)}.values())
        else:
            chosen = scene.side(self.caster, friendly=aim == spells.ALLIES)
        if chosen:
            if self.reach.is_one and len(set(ids)) > 1:
                raise RefusalError("It touches only one. Choose one.")
            return chosen[:1] if self.reach.is_one else chosen
        if self.named and self.spell.special != spells.NAMES_A_KIND:
            return [Being(self.named)]
        if self.spell.stands:
            return []
        raise RefusalError("Choose whom it falls on.")

    def run(self, aimed: list[Being], paid: str) -> None:
        spell = self.spell
        if spell.special == spells.TURNING:
            self.reach, self.save = rites.faith_of_the_dead(self.scene, self.caster)
        budget = self._roll_reach()
        self._announce(aimed, paid, budget)
        if self.harms:
            self.scene.turn_hostile(self.caster)
        open_to_it = [each for each in aimed if spell.attack or states.SPELL_PROOF not in each.burden.states]
        touched = [each for each in reached(self.scene, aimed, self.reach, budget, self.who) if each in open_to_it]
        damage = spells.roll_amount(self.play.dice, spell.damage, "Damage", self.who) if spell.damage and touched else 0
        if damage:
            self.scene.tell(f"It came to {damage} damage.", self.caster)
        saves = self._strike(touched, damage, spared=[each for each in aimed if each not in touched])
        if saves.reflected and self.caster not in touched:
            self._strike([self.caster], damage)
        if spell.special == spells.REBOUNDS and damage:
            self._rebound(touched, damage)
        self._finish(budget)

    def _roll_reach(self) -> int | None:
        if not self.reach.number:
            return None
        return spells.roll_amount(self.play.dice, self.reach.number, f"{self.name}: how many", self.who)

    def _announce(self, aimed: list[Being], paid: str, budget: int | None) -> None:
        spell, caster = self.spell, self.caster
        verb = "used" if spell.attack else "cast"
        deed = f"{verb} {spell}" if self.known else "worked magic"
        text = f"{caster} {deed}"
        if spell.aim == spells.CHOSEN and aimed:
            text += f" on {names(aimed)}"
        elif spell.aim == spells.PLACE and self.named:
            text += f" on {self.named}"
        if paid:
            text += f", {paid}"
        # A foe's dice would tell its spell, and what it can reach.
        if budget is not None and not self.reach.number.isdecimal() and self.known and caster.hero:
            text += f": {self.reach.in_words(budget)}"
        did = Deed.of(caster.hero, "cast", what=str(spell)) if caster.hero and self.known else None
        self.scene.tell(f"{text}.", caster, *aimed, did=did)
        if not self.known or (budget is not None and not caster.hero):
            reach = f": {self.reach.in_words(budget)}" if budget is not None else ""
            self.play.tell(REFEREE, "magic", f"It was {spell}{reach}.", routine=True)

    def _strike(self, touched: list[Being], damage: int, spared: Sequence[Being] = ()) -> Saves:
        spell, saves = self.spell, Saves([])
        if self.save:
            tried = [each for each in touched if (each.hd or 0) >= spell.save_from_hd]
            saves = take_saves(self.scene, tried, self.save, spell.save_modifier, self.peril, f" ({self.name})")
        taken = [each for each in touched if each not in saves.made]
        halved = saves.made if spell.halves and damage else []
        resisted = [each for each in saves.made if not (each.hero or each in halved)]  # a hero's save has its own line
        if untouched := [*resisted, *spared]:
            self.scene.tell(f"It had no hold on {names(untouched)}.", *untouched)
        self._hurt(taken, damage)
        self._hurt(halved, spells.halved(damage))
        if taken:
            self._befall(taken)
        return saves

    def _hurt(self, beings: list[Being], damage: int) -> None:
        if not (beings and damage):
            return
        fell = [being for being in beings if self.scene.hurt(being, damage)]
        text = f"{names(beings)} took {damage}."
        self.scene.tell(f"{text} Down: {names(fell)}." if fell else text, *beings)

    def _befall(self, taken: list[Being]) -> None:
        spell, scene = self.spell, self.scene
        if spell.healing or spell.special == spells.BLOOD:
            self._heal(taken)
        if spell.lifts:
            enchanting.lift(self, taken)
        if spell.special == spells.JAR:
            rites.contest_the_body(scene, self.caster, taken[0], self.name, self.peril)
        if spell.fate == spells.DIES:
            self._slay(taken)
            return
        if spell.fate == spells.FLEES:
            scene.tell(f"{names(taken)} fled.", *taken)
            scene.rout(taken)
        elif spell.fate == spells.CHARMED:
            scene.tell(f"{names(taken)} fell under {self.caster}'s sway.", *taken)
            scene.win_over(taken, self.caster)
        enchanting.lay(self, taken)

    def _slay(self, beings: list[Being]) -> None:
        dead = [being for being in beings if self.scene.slay(being, self.name if self.known else "strange magic")]
        if sheetless := [being for being in dead if not being.hero]:
            self.scene.tell(f"{names(sheetless)} died.")
        if felled := [being for being in beings if being not in dead]:
            self.scene.tell(f"{names(felled)} fell senseless.", *felled)

    def _heal(self, beings: list[Being]) -> None:
        scene = self.scene
        if self.spell.special == spells.BLOOD:
            amounts = spells.shared(self.blood, [scene.hurt_by(each) if each.uid else self.blood for each in beings])
        else:
            amounts = [spells.roll_amount(self.play.dice, self.spell.healing, "Healing", self.who)] * len(beings)
        for being, amount in zip(beings, amounts, strict=True):
            amount = max(amount + being.burden.net(HEALING), 0) if amount else 0
            gained = min(amount, scene.hurt_by(being))
            scene.heal(being, gained)
            if hero := being.hero:
                scene.tell(f"{being} regained {gained} HP: {hero.hp} of {hero.max_hp}.", being)
            else:  # how much a foe needed would tell its HP
                scene.tell(f"{being} was healed.")

    def _rebound(self, struck: list[Being], damage: int) -> None:
        check = roll_chance(self.play.dice, "Does it rebound?", spells.REBOUND_CHANCES, 6, self.who)
        self.scene.tell("It rebounded." if check.passed else "It did not rebound.", self.caster)
        if not check.passed:
            return
        standing = [each for each in struck if self.scene.stands(each)]
        ways = {"away": [], "again": standing, "caster": [self.caster]}
        options = {"away": "Nobody", "again": names(standing), "caster": self.caster.name}
        way = self.play.dice.choose("Whom does the rebound strike?", {k: v for k, v in options.items() if v}, SECRET)
        self._strike(ways[way], damage)

    def _finish(self, budget: int | None) -> None:
        spell, caster = self.spell, self.caster
        if spell.summons:
            self.scene.summon(spell.summons, budget or 1, caster)
        if spell.aim == spells.PLACE:
            enchanting.lay(self, [caster])
        if spell.stands:
            enchanting.keep_up(self)
        if marvel := registry.marvels.get(spell.special):
            self.scene.afterwards.append(lambda: marvel(self.play, caster.hero, self.named))
        if spell.special == spells.KILLS_THE_CASTER and not (
            spell.lasts and spell.aim == spells.CASTER and caster.hero
        ):
            self._slay([caster])
