from importlib import import_module

from django.apps import AppConfig

from campaign import registry


class MaterialConfig(AppConfig):
    name = "material"

    def ready(self) -> None:
        from material import demo

        import_module("material.actions.mapping")
        registry.after_demo.append(demo.bring_material)
