from importlib import import_module

from django.apps import AppConfig

from campaign import registry
from characters import registry as heroes
from combat.rules import house_rules, traits, wrestling
from combat.rules.rulesets import FIGHT_RULES


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaign.play.amends import HP_ACTIONS
        from characters.models.bearers import BEARERS, FIGHTING, HP_CHANGERS
        from combat import views
        from combat.actions import hiding, muster, sorcery, turns, written_foes
        from combat.models import bearers
        from combat.seen import box, live_text, set_pieces

        import_module("combat.admin")
        registry.house_rules |= {rule.key: rule for rule in house_rules.ALL}
        for game in FIGHT_RULES:
            heroes.add_traits(game, traits.traits_in(game))
        heroes.scenes.append(sorcery.scene_in_a_fight)
        heroes.slain.append(written_foes.is_slain)
        heroes.wrestling.append(wrestling.bout)
        registry.on_new_campaign.append(muster.copy_bestiary)
        registry.on_entry += [turns.call_to_arms, turns.call_the_turn]
        registry.on_the_table.append(views.on_the_table)
        registry.box_readers.append(box.foes)
        registry.left_open.append(muster.fight_left_open)
        registry.tap_finders.append(live_text.tap_finders)
        registry.spot_marks.append(set_pieces.marks)
        registry.searchable.append(set_pieces.prepared)
        registry.prepared.append(set_pieces.prepared)
        BEARERS.append(bearers.fighting)
        FIGHTING.append(bearers.on_the_field)
        HP_CHANGERS["fighter"] = hiding.change_a_lurker
        HP_ACTIONS["combat.fighter"] = "change-foe-hp", "fighter"
