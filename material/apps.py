from importlib import import_module

from django.apps import AppConfig

from campaign import registry


class MaterialConfig(AppConfig):
    name = "material"

    def ready(self) -> None:
        from material import demo

        for actions in ("mapping", "parties", "taking_back"):
            import_module(f"material.actions.{actions}")
        registry.between_demo_sessions.append(demo.visit_of_a_veteran)
        registry.after_demo.append(demo.bring_material)
