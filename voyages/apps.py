from django.apps import AppConfig

from campaign import registry
from combat import registry as fights


class VoyagesConfig(AppConfig):
    name = "voyages"

    def ready(self) -> None:
        from voyages.actions import beginning, encounters, ship, weather
        from voyages.demo.aegean import play_demo

        registry.table_apps.append(self.name)
        registry.on_new_campaign.append(beginning.copy_map)
        registry.on_beginning.append(beginning.launch)
        registry.on_days_passing += [encounters.check_for_encounter, ship.feed_the_company]
        registry.on_new_day.append(weather.forecast)
        fights.on_crew_lost.append(ship.lose_rowers)
        registry.demos["aegean"] = play_demo
