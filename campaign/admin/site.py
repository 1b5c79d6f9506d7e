"""The referees' admin. It goes by membership, never by staff status."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.urls import URLPattern

from campaign.models import Campaign, Role

# Accounts have their own pages, and the other two would reach rows by id without asking whose they are.
_DROPPED = {"login", "logout", "password_change", "password_change_done", "autocomplete", "view_on_site"}
_COOKIE = "naus-admin-campaign"


def refereed(request: HttpRequest) -> QuerySet[Campaign]:
    campaigns = Campaign.objects.order_by("name", "created")
    return campaigns.filter(members__user=request.user.pk, members__role=Role.REFEREE, members__seated=True)


def in_hand(request: HttpRequest) -> Campaign:
    """The one campaign that an admin page is about.

    What the request names comes first, so that two tabs can hold two campaigns. The cookie is for the links of Django's
    own that name none, such as "Clear all filters".
    """
    filters = QueryDict(request.GET.get("_changelist_filters", ""))
    named = (
        getattr(request, "campaign_of_row", None),
        *(sent.get("campaign") for sent in (request.POST, request.GET, filters)),
        request.COOKIES.get(_COOKIE),
    )
    campaigns = _refereed_once(request)
    return next((each for pk in named for each in campaigns if each.pk == pk), campaigns[0])


def _refereed_once(request: Any) -> list[Campaign]:
    """Every dropdown of every row asks."""
    if not hasattr(request, "refereed"):
        request.refereed = list(refereed(request))
    campaigns: list[Campaign] = request.refereed
    return campaigns


class RefereeSite(admin.AdminSite):
    site_header = site_title = "Naus"
    index_title = "Tables and lists"
    final_catch_all_view = False
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and refereed(request).exists()

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def door(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not self.has_permission(request):
                raise PermissionDenied("This is for referees.")
            response = guarded(request, *args, **kwargs)
            response.set_cookie(_COOKIE, in_hand(request).pk, secure=request.is_secure(), httponly=True)
            return response

        return door

    def get_urls(self) -> Any:
        return [url for url in super().get_urls() if not (isinstance(url, URLPattern) and url.name in _DROPPED)]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "campaigns": _refereed_once(request), "in_hand": in_hand(request)}


site = RefereeSite(name="admin")
site.disable_action("delete_selected")
