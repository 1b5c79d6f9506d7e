from dataclasses import replace

from campaign.rules.dice import ACTOR, Check, Dice, Modifier, net
from characters.rules.armour import LIMBS, SHIELD, Harness, Injury
from characters.rules.saves import SAVES, Save
from combat.rules import attack, foes, rounds, stature
from combat.rules.attack import Guard, Striker
from combat.rules.body import To
from combat.rules.conditions import conditions_in
from combat.rules.house_rules import CRITICALS
from combat.rules.modifiers import gather
from combat.rules.outcome import Attack, Duel, Effect, Odds
from combat.rules.rounds import Phase
from combat.rules.rulesets.base import FightRules, Ruled, Swing, Warrior


class Aegean(FightRules[Striker, Guard]):
    conditions = conditions_in("aegean")
    foe_traits = foes.TRAITS
    flurries = True
    tactics = (
        "Everyone takes the most damage from the dice, unless your house rule gives foes the first die.",
        "Mundane foes pass over heroes of 4 HD or more while weaker enemies remain.",
        "Heroes use their extra attacks on mundane foes.",
        "A shield is given up against a blow that would fell or maim. The knocked down spend a turn getting up.",
        "The netted struggle free, a weapon that sticks is wrenched out, and one that rips takes the weapon first.",
        "Nobody parries, wrestles or hooks.",
    )

    def foe_attacks(self, hd: int) -> int:
        return stature.foe_attacks(hd)

    def foe_save(self, one: Warrior, save: str, prone: bool) -> Save:
        return Save(save, SAVES[save], one.profile.save_modifiers(save, prone))

    def is_plated(self, material: str) -> bool:
        return material not in attack.LEATHERY

    def armour(self, one: Warrior) -> str:
        return one.harness.in_words

    def measure(self, one: Warrior) -> str:
        if one.profile.hd is None:
            return "Not mundane. Nothing seems to wound it."
        cripple, sever, critical = one.profile.thresholds
        kind = "Mundane" if stature.is_mundane(one.hd, "supernatural" in one.profile.traits) else "Not mundane"
        return f"{kind}. Crippled at {cripple} damage, severed at {sever} or on a roll of {critical}."

    def quickness(self, one: Warrior) -> tuple[Modifier, ...]:
        return (one.harness.dodge, *gather(one, To.INITIATIVE))

    def roll_initiative(self, dice: Dice, quickness: tuple[Modifier, ...], name: str = "", who: str = ACTOR) -> Check:
        return rounds.roll_initiative(dice, quickness[0], name, who, quickness[1:])

    def turn(self, ours: bool, initiative: int | None, early: bool) -> tuple[Phase, int]:
        return rounds.turn(ours, initiative)

    def striker(self, one: Warrior, swing: Swing, ruled: Ruled) -> Striker:
        bonus = one.to_hit if swing.to_hit is None else swing.to_hit
        damage = stature.damage_bonus(one.hd, bonus) + net(gather(one, To.DAMAGE))
        added = gather(one, To.HIT) + swing.added
        return Striker(swing.weapon, bonus, damage, "mounted" in one, swing.other, one.afloat, added)

    def guard(self, one: Warrior, ruled: Ruled, room: bool = True, shield: bool = True, prone: bool = False) -> Guard:
        lost = {limb for limb, wound in one.wounds.items() if wound == Injury.SEVERED}
        awake = one.standing and not one.helpless
        prone = prone or "prone" in one or not awake
        worn = attack.armoured(Harness({at: good for at, good in one.harness.slots.items() if shield or at != SHIELD}))
        added = net(gather(one, To.ARMOUR))
        armour = tuple(max(each + added, 0) for each in worn.armour)
        return Guard(
            armour=armour,
            leather=tuple(map(min, worn.leather, armour)),
            thresholds=stature.hero_thresholds(one.hd) if one.hero else one.profile.thresholds,
            missing=frozenset(LIMBS if "limbless" in one.profile.traits else lost),
            parry=one.to_hit if one.parrying else None,
            exposed="exposed" in one.weapon(),
            mounted="mounted" in one,
            prone=prone,
            dodge=one.saving_throw("dodging", prone).modifiers if prone and room and awake else None,
            criticals=ruled(CRITICALS),
        )

    def aim(self, dice: Dice, striker: Striker, guard: Guard, duel: Duel) -> Attack:
        made = attack.attack(dice, striker, guard, duel.pick or attack.most_damage, duel.names, duel.who)
        if not (duel.may_hook and made.blow and "hook" in striker.weapon):
            return made
        options = {"cut": f"Strike: {made.blow}", "hook": "Hook: 3 less, and roll to disarm"}
        if dice.choose(f"{duel.names[0]} can use the hook.", options, duel.who[0]) == "cut":
            return made
        made, caught = attack.hook(dice, made, striker, guard, duel.who[0])
        return replace(made, effects=(Effect.HOOKS,) * caught)

    def odds(self, striker: Striker, guard: Guard) -> Odds:
        return attack.odds(striker, guard)

    def may_dodge(self, guard: Guard) -> bool:
        return guard.dodge is not None
