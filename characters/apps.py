from importlib import import_module

from django.apps import AppConfig

from campaign import registry


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.play.amends import HP_ACTIONS
        from characters.actions import (
            attuning,
            beginning,
            enchanting,
            followers,
            funerals,
            health,
            lore,
            news,
            plants,
            rumours,
            seats,
            wearing_off,
        )
        from characters.models.bearers import HP_CHANGERS
        from characters.rules import advancement, classes, lineage, markets, saves
        from characters.seen import affairs, box, effects, live_text, magic, notebook
        from characters.seen import rumours as heard

        import_module("characters.actions.veterans")
        import_module("characters.admin")
        import_module("characters.effects_admin")
        import_module("characters.magic_admin")
        rules = saves.EQUAL_TO_STAT, lineage.SLAVERY, advancement.LEAST_GAIN, advancement.LOST_HIT_DIE, classes.APT
        registry.house_rules |= {rule.key: rule for rule in (*rules, markets.MARKETS)}
        registry.table_apps.append(self.name)
        registry.on_new_campaign.append(beginning.copy_lists)
        registry.on_beginning.append(beginning.open_hoard)
        registry.on_days_passing += [health.heal_the_company, health.grow_older]
        registry.on_new_day += [followers.bill_wages, funerals.finish_tombs, lore.finish_what_is_due, plants.wither]
        registry.on_time_passing += [wearing_off.take_their_toll, rumours.remind_of_promises]
        registry.on_table_rolled.append(rumours.file_a_rolled_one)
        registry.on_time_passed += [enchanting.claim_the_doomed, wearing_off.end_what_has_run_out]
        registry.on_performed += [enchanting.bury_the_doomed, attuning.attune]
        registry.on_check.append(wearing_off.spend)
        HP_CHANGERS["hero"] = wearing_off.change_a_hero
        registry.coming_due += [affairs.coming_due, effects.coming_due, magic.coming_due, heard.coming_due]
        registry.searchable += [notebook.searchable, magic.searchable, heard.searchable]
        registry.link_finders.append(live_text.link_finders)
        registry.page_readers.append(notebook.among)
        registry.prepared.append(notebook.prepared)
        registry.spot_marks.append(live_text.hauls)
        registry.tap_finders.append(live_text.tap_finders)
        registry.on_session_end.append(seats.clear_the_table)
        registry.box_readers += [box.heroes, box.secret_rolls]
        registry.on_entry += [news.tell_of_harm, news.tell_of_boasts]
        HP_ACTIONS["characters.character"] = "change-hp", "hero"
