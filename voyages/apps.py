from importlib import import_module

from django.apps import AppConfig

from campaign import registry
from characters import registry as heroes
from characters.rules import spells
from combat import registry as fights
from voyages.registry import procedures
from voyages.rules import finders, overland, perils, underworld
from voyages.rules.stocking.tables import stocking_tables

# Before any app is ready, since the form for a new campaign lists them as it is imported.
registry.maps |= {"aegean": "The Aegean", "north": "Northern coasts, generated afresh"}


class VoyagesConfig(AppConfig):
    name = "voyages"

    def ready(self) -> None:
        from characters.models import bearers, markets
        from voyages import views
        from voyages.actions import (
            beginning,
            boarding,
            burdens,
            caves,
            encounters,
            fates,
            first_evening,
            marvels,
            naval,
            renown,
            rowers,
            ships,
            stays,
            stores,
            storms,
            taking_up,
            weather,
            wilds,
        )
        from voyages.actions.afloat import battle_left_open, crew_at_hand, rowers_of
        from voyages.actions.procedures import grim, own, timed
        from voyages.demo import aegean, coast, tyche
        from voyages.models.towns import market_at_hand
        from voyages.seen import box, live_text, sites, voyage

        import_module("voyages.admin")
        rules = perils.TOLD_WHEN_LOST, perils.CAPSIZED, overland.REMOUNTS, underworld.UNRESTED
        registry.house_rules |= {rule.key: rule for rule in rules}
        registry.table_apps.append(self.name)
        registry.tables_on_demand.append(stocking_tables)
        registry.on_new_campaign += [beginning.copy_first_map, beginning.copy_vessels]
        registry.on_beginning += [beginning.launch, first_evening.sight_land, rowers.name_the_first_crew]
        registry.left_open.append(battle_left_open)
        registry.crews.append(rowers_of)
        registry.checks_on_days.append(storms.check_for_a_shore)
        registry.watches.append(stays.keep_watch)
        registry.on_days_passing += [
            storms.stay_ashore,
            storms.ride_out,
            encounters.check_for_encounter,
            wilds.pass_the_night,
            caves.sleep_below,
            stores.feed_the_company,
            ships.mend,
        ]
        registry.on_new_day += [weather.forecast, wilds.wake]
        registry.searchable.append(sites.searchable)
        registry.link_finders.append(live_text.link_finders)
        registry.hex_finders.append(finders.find_spellings)
        registry.page_readers.append(sites.among)
        registry.prepared.append(sites.prepared)
        registry.box_readers += [box.tables_here, box.courses]
        registry.on_entry.append(fates.tell_of_a_lost_ship)
        registry.on_the_table.append(views.on_the_table)
        procedures.update(own=own.PROCEDURE, timed=timed.PROCEDURE, grim=grim.PROCEDURE)
        registry.coming_due.append(voyage.coming_due)
        registry.demos.update(aegean=aegean.play_demo, coast=coast.play_demo, tyche=tyche.play_demo)
        bearers.BEARERS.append(burdens.ships_afloat)
        bearers.HP_CHANGERS["ship"] = burdens.change_a_hull
        heroes.marvels |= {spells.WEATHER: marvels.control_the_weather, spells.TELEPORT: marvels.teleport}
        heroes.on_veteran.append(taking_up.victual_a_veteran)
        markets.MARKET_FINDERS.append(market_at_hand)
        heroes.on_report.append(renown.hear_of)
        heroes.against_a_stay.append(stores.off_shore)
        fights.on_fight_end += [boarding.count_the_crews, caves.tire_after_a_fight]
        fights.crews_at_hand.append(crew_at_hand)
        fights.on_new_round.append(naval.tick_with_the_rounds)
