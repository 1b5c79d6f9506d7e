"""Whether an imported campaign opens. No check of single values can say that its rows make sense together."""

from django.http import HttpRequest
from django.urls import resolve, reverse

from campaign.models import Member
from campaign.rules.refusal import RefusalError
from campaign.seen.seat import Seat

PAGES = ("table", "heroes", "voyage", "fight", "ships", "chronicle", "history", "boasts", "ransoms", "holdings", "home")


def try_pages(referee: Member) -> None:
    for name in PAGES:
        request = HttpRequest()
        request.method, request.path = "GET", reverse(name, args=[referee.campaign_id])
        request.resolver_match = resolve(request.path)
        request.seat = Seat(referee, referee)  # type: ignore[attr-defined]
        door = request.resolver_match.func
        try:
            if referee.campaign.ruleset.offers(door.needs):  # type: ignore[attr-defined]
                door.__wrapped__(request)  # type: ignore[attr-defined]
        except Exception as error:
            raise RefusalError(f"That campaign's rows do not make sense together: its {name} page fails.") from error
