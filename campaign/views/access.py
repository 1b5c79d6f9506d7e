"""The door of every campaign page: 404 to outsiders, 403 to members without the right."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from campaign.models import Campaign, Role, User
from campaign.seen.seat import Seat, seat_of

View = Callable[..., HttpResponse]


class SignedIn(HttpRequest):
    user: User


class Seated(SignedIn):
    seat: Seat


def page(roles: frozenset[Role], *methods: str, own_seat: bool = False, needs: str = "") -> Callable[[View], View]:
    """Open a view to these roles, for GET unless methods are named. `own_seat` looks through "view as player"."""
    allowed = methods or ("GET", "HEAD")

    def decorate(view: View) -> View:
        @wraps(view)
        def door(request: Seated, campaign: str, *, is_retry: bool = False, **kwargs: Any) -> HttpResponse:
            seat = seat_of(request.user, campaign, None if own_seat else request.session.get(view_as_key(campaign)))
            if not (seat and seat.campaign.ruleset.offers(needs)):
                raise Http404
            request.seat = seat
            if seat.member.role not in roles:
                raise PermissionDenied("Your role at this table does not allow that.")
            if request.method not in allowed:
                return HttpResponseNotAllowed(allowed)
            if seat.borrowed and request.method == "POST":
                raise PermissionDenied(f"You are only looking through {seat.member}'s eyes. Stop, and then act.")
            try:
                return view(request, **kwargs)
            except Exception:
                # A page takes no lock, so it may have read half from before an entry and half from after.
                if is_retry or request.method == "POST" or not _has_moved_on(seat):
                    raise
            return door(request, campaign, is_retry=True, **kwargs)

        door.roles, door.needs = roles, needs  # type: ignore[attr-defined]
        return door

    return decorate


def _has_moved_on(seat: Seat) -> bool:
    """Since the seat was read."""
    return not Campaign.objects.filter(pk=seat.campaign.pk, edition=seat.campaign.edition).exists()


def view_as_key(campaign: str) -> str:
    return f"view-as:{campaign}"


def address(seat: Seat, name: str, *args: str) -> str:
    return reverse(f"shared:{name}" if seat.token else name, args=[seat.token or seat.campaign.pk, *args])


def came_from(request: Seated) -> str:
    referer = request.headers.get("Referer", "")
    trusted = url_has_allowed_host_and_scheme(referer, request.get_host()) and "/do/" not in referer
    return referer if trusted else address(request.seat, "home")


def seat_context(request: HttpRequest) -> dict[str, Seat | None]:
    return {"seat": getattr(request, "seat", None)}
