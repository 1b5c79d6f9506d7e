from django.apps import AppConfig

from campaign import registry


class SagaConfig(AppConfig):
    name = "saga"

    def ready(self) -> None:
        from saga import demo
        from saga.actions import heralds
        from saga.seen import recaps

        registry.on_entry.append(heralds.hear)
        registry.searchable.append(recaps.searchable)
        registry.after_demo.append(demo.write_it_up)
