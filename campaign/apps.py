from importlib import import_module

from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        import_module("campaign.actions")
        import_module("campaign.admin.tables")
