from importlib import import_module

from django.apps import AppConfig

from campaign import registry


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.play.amends import HP_ACTIONS
        from characters.actions import beginning, followers, funerals, health, seats
        from characters.rules import advancement, classes, lineage, saves
        from characters.seen import affairs, notebook

        import_module("characters.admin")
        rules = saves.EQUAL_TO_STAT, lineage.SLAVERY, advancement.LEAST_GAIN, advancement.LOST_HIT_DIE, classes.APT
        registry.house_rules |= {rule.key: rule for rule in rules}
        registry.table_apps.append(self.name)
        registry.on_new_campaign.append(beginning.copy_lists)
        registry.on_beginning.append(beginning.open_hoard)
        registry.on_days_passing += [health.heal_the_company, health.grow_older]
        registry.on_new_day += [followers.bill_wages, funerals.finish_tombs]
        registry.coming_due.append(affairs.coming_due)
        registry.searchable.append(notebook.searchable)
        registry.on_session_end.append(seats.clear_the_table)
        HP_ACTIONS["characters.character"] = "change-hp", "hero"
