from campaign.rules.dice import ACTOR, Check, Dice, Modifier, named, net
from campaign.rules.odds import chance
from characters.rules.armour import BODY
from characters.rules.rulesets.coast import armour_class
from characters.rules.saves import SAVES, Save
from combat.rules import coast, foes
from combat.rules.body import To
from combat.rules.coast import Guard, Striker
from combat.rules.conditions import conditions_in
from combat.rules.house_rules import INITIATIVE
from combat.rules.modifiers import gather
from combat.rules.outcome import Attack, Duel, Odds
from combat.rules.rulesets.base import FightRules, Ruled, Stance, Swing, Warrior
from combat.rules.weapons import Weapon

RIGID = ("iron", "steel", "bronze", "mail", "metal", "plate")


class Coast(FightRules[Striker, Guard]):
    conditions = conditions_in("coast")
    flanks = True
    stances = {
        "aim": Stance("Take aim", "took aim", "aiming", "aims"),
        "hold": Stance("Hold the attack", "held the attack for whoever closes", "holding", "holds"),
        "cover": Stance("Cover", "is covering", "covering", "covers", takes_turn=False),
    }
    foe_traits = {
        **{trait: foes.TRAITS[trait] for trait in ("human", "fast", "tough", "magical", "undead", *foes.TEMPERS)},
        "plated": "its hide is rigid, so a mace is at +2",
    }
    fist = Weapon("Fist", frozenset({"light"}), natural=True)  # a stand-in
    tactics = (
        "A shield is given up against any hit, by anyone with 6 HP or fewer.",
        "Allies on one foe flank it, and ripostes are made. Nobody aims, holds, covers, hooks or stuns.",
    )

    def foe_attacks(self, hd: int) -> int:
        return 3 if hd >= 7 else 2 if hd >= 4 else 1

    def foe_save(self, one: Warrior, save: str, prone: bool) -> Save:
        return Save(save, SAVES[save], one.profile.save_modifiers(save))

    def is_plated(self, material: str) -> bool:
        return material in RIGID

    def armour(self, one: Warrior) -> str:
        return f"AC {armour_class(one.harness)}"

    def quickness(self, one: Warrior) -> tuple[Modifier, ...]:
        return (Modifier("AC", armour_class(one.harness)), *gather(one, To.INITIATIVE))

    def roll_initiative(self, dice: Dice, quickness: tuple[Modifier, ...], name: str = "", who: str = ACTOR) -> Check:
        needed = quickness[0].value
        added = tuple(Modifier(cause, -value) for cause, value in quickness[1:])  # low is quick
        total = dice.roll(f"{name}: initiative", "1d10", who).total + net(added)
        return Check(total, added, f"{needed} or less", total <= needed)

    def rolls_each_round(self, ruled: Ruled) -> bool:
        return ruled(INITIATIVE) == "each"

    def moves(self, one: Warrior, weapon: Weapon) -> dict[str, str]:
        return {"stun": "Stun, in place of damage"} if "stuns" in weapon else {}

    def meets(self, one: Warrior, swing: Swing, closing: bool) -> Swing | None:
        weapon = one.weapon()
        if closing and (one.stance == "hold" or "wards" in weapon):
            return Swing(weapon, move="ward" if "wards" in weapon else "")
        return None

    def striker(self, one: Warrior, swing: Swing, ruled: Ruled) -> Striker:
        others = named(("Covered", -2 * swing.covered), *gather(one, To.HIT), *swing.added, ("Other", swing.other))
        aimed = swing.aimed * ("aims" in swing.weapon)
        damage = net(gather(one, To.DAMAGE))
        return Striker(swing.weapon, one.to_hit, swing.allies, "mounted" in one, aimed, swing.move, others, damage)

    def guard(self, one: Warrior, ruled: Ruled, room: bool = True, shield: bool = True, prone: bool = False) -> Guard:
        harness = one.harness
        ac, suit = armour_class(harness, shield), harness.slots.get(BODY)
        return Guard(
            ac=ac - net(gather(one, To.ARMOUR)),
            shield=armour_class(harness, shield=False) - ac,
            rigid=bool(suit and suit.material.casefold() in RIGID),
            mounted="mounted" in one,
            prone=prone or "prone" in one or not one.standing or one.helpless,
            others=named(("Foe wide open", int("exposed" in one.weapon())), ("Foe stunned", 3 * one.stunned)),
            hd=one.hd,
            dodging=one.saving_throw("dodging"),
            physique=one.saving_throw("physique"),
        )

    def aim(self, dice: Dice, striker: Striker, guard: Guard, duel: Duel) -> Attack:
        return coast.aim(dice, striker, guard, duel)

    def follow_through(self, dice: Dice, made: Attack, striker: Striker, guard: Guard, duel: Duel) -> Attack:
        return coast.follow_through(dice, made, striker, guard, duel)

    def odds(self, striker: Striker, guard: Guard) -> Odds:
        return Odds(chance(lambda dice: coast.aim(dice, striker, guard, Duel()).hit))
