from importlib import import_module

from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign import registry
        from campaign.seen import pictures

        import_module("campaign.actions")
        import_module("campaign.admin.tables")
        registry.searchable.append(pictures.searchable)
        registry.prepared.append(pictures.searchable)
