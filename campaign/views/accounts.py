from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import seating
from campaign.forms.accounts import SignUpForm
from campaign.models import User
from campaign.rules.refusal import RefusalError
from campaign.views import links
from campaign.views.access import SignedIn
from campaign.views.errors import problem

BACKEND = "django.contrib.auth.backends.ModelBackend"
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class SignIn(auth.LoginView):
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, has_owner=seating.has_owner())


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):
    template_name = "accounts/password.html"
    success_message = "Your password is changed."


class ResetPassword(auth.PasswordResetConfirmView):
    template_name = "accounts/password.html"
    post_reset_login = True
    post_reset_login_backend = BACKEND


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Whose sign-in to throttle. Changing its case must not earn more tries."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return User.fold(name.replace("\x00", ""))[:150]


@login_not_required
@get_or_post
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    spent = "This link has been used or replaced. Until the site has an owner, Naus prints a new one at each start."
    if not seating.setup_links(token).exists():
        return problem(request, spent, 404, "Not this link")
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/first.html", {"form": form})
    form.instance.is_superuser = True
    with transaction.atomic():
        if not seating.setup_links(token).delete()[0]:
            return problem(request, spent, 404, "Not this link")
        owner = form.save()
    login(request, owner, BACKEND)
    return redirect("campaigns")


@login_not_required
@get_or_post
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = seating.open_invitations().select_related("campaign").filter(token=token).first()
    if not invitation:
        return problem(request, "This invitation has expired or been revoked. Ask the referee for another.", 404)
    user = request.user if isinstance(request.user, User) else None
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and (user or (user := _sign_up(request, form))):
        try:
            return redirect("home", seating.join(invitation, user).campaign_id)
        except RefusalError as refusal:
            return problem(request, refusal, 422)
    return render(request, "accounts/join.html", {"form": form, "invitation": invitation})


@get_or_post
def accounts(request: SignedIn) -> HttpResponse:
    """An account may sit at many tables, so no referee can reset its password: only the site's owner."""
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's owner can see its accounts.")
    users = list(User.objects.all())
    context: dict[str, Any] = {"users": users}
    if request.method == "POST":
        chosen = next((user for user in users if user.uid == request.POST.get("user")), None)
        if not chosen:
            raise Http404
        if "remove" in request.POST:
            return _close(request, chosen, "accounts")
        link = links.shareable(request, seating.reset_path(chosen))
        context |= {"chosen": chosen, "link": link, "code": links.qr_code(link)}
    return render(request, "accounts/accounts.html", context)


@get_or_post
def close_account(request: SignedIn) -> HttpResponse:
    if request.method == "POST":
        if request.user.check_password(request.POST.get("password", "")):
            return _close(request, request.user, "close-account")
        messages.error(request, "That is not your password.")
    return render(request, "accounts/close.html")


def _close(request: SignedIn, user: User, back: str) -> HttpResponse:
    own = user == request.user
    try:
        seating.close_account(user)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    if own:
        logout(request)
    messages.success(request, f"The account “{user}” is gone. What it did at each table is still in the chronicle.")
    return redirect("login" if own else back)


def _sign_up(request: HttpRequest, form: SignUpForm) -> User | None:
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            user: User = form.save()
    except IntegrityError:  # a double tap, or two people with one name
        form.add_error("username", "That name was taken just now. If it is yours, sign in.")
        return None
    login(request, user, BACKEND)
    return user
