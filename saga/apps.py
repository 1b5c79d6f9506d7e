from django.apps import AppConfig

from campaign import registry


class SagaConfig(AppConfig):
    name = "saga"

    def ready(self) -> None:
        from saga import demo
        from saga.actions import heralds, plans
        from saga.seen import recaps

        registry.on_entry += [heralds.hear, plans.tell_of_the_date]
        registry.on_serving.append(heralds.resume)
        registry.searchable.append(recaps.searchable)
        registry.between_demo_sessions.append(demo.publish_the_recap)
        registry.after_demo.append(demo.write_it_up)
