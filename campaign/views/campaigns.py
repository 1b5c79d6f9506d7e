from django.contrib.auth.decorators import login_not_required
from django.db import connection, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign import registry
from campaign.actions.beginning import found_campaign
from campaign.forms.accounts import CampaignForm
from campaign.rules.rulesets import RULESETS
from campaign.views.access import SignedIn


@require_http_methods(["GET", "HEAD", "POST"])
def campaigns(request: SignedIn) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        referee = found_campaign(request.user, **form.cleaned_data)
        return redirect("take-up" if form.cleaned_data["running"] else "home", referee.campaign_id)
    seats = (
        request.user.memberships.filter(seated=True)
        .select_related("campaign__game")
        .order_by("campaign__archived", "-pk")
    )
    if "resume" in request.GET and len(playing := [seat for seat in seats if not seat.campaign.archived]) == 1:
        return redirect("home", playing[0].campaign_id)  # opened from a phone's home screen
    return render(request, "campaign/campaigns.html", {"seats": seats, "form": form, "games": RULESETS.values()})


@require_POST
@transaction.atomic
def add_demo(request: SignedIn) -> HttpResponse:
    if not (play := registry.demos.get(request.POST.get("rules") or next(iter(RULESETS)))):
        raise Http404
    return redirect("home", play(request.user, None, registry.DEMO_DAYS).campaign_id)


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", "text/plain")


@login_not_required
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker looks after only what is below its own address, so this cannot be a static file."""
    return render(request, "campaign/worker.js", content_type="text/javascript")
