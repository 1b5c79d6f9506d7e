from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign import registry
        from campaign.models.words import keep_the_index
        from campaign.seen import pictures

        import_module("campaign.actions")
        import_module("campaign.admin.tables")
        post_migrate.connect(keep_the_index, sender=self)
        registry.searchable.append(pictures.searchable)
        registry.prepared.append(pictures.searchable)
