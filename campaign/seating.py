"""Accounts and seats: the first account, invitations, roles. None of it is play, so none of it is undone."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from campaign.live.counters import announce
from campaign.models import Invitation, Member, Pause, Role, SetupLink, User
from campaign.play.runner import locked
from campaign.rules.refusal import RefusalError


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


@transaction.atomic
def new_setup_path() -> str:
    """The address that makes the site's owner. Any earlier one stops working."""
    token = secrets.token_urlsafe(18)
    SetupLink.objects.all().delete()
    SetupLink.objects.create(digest=_digest(token))
    return reverse("first-account", args=[token])


def setup_links(token: str) -> QuerySet[SetupLink]:
    return SetupLink.objects.none() if has_owner() else SetupLink.objects.filter(digest=_digest(token))


def reset_path(user: User) -> str:
    return reverse(
        "reset", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(revoked=False, expires__gt=timezone.now())


def invite(referee: Member, role: str, days: int) -> Invitation:
    return Invitation.objects.create(campaign=referee.campaign, role=role, expires=timezone.now() + timedelta(days))


def offer_seat(seat: Member) -> Invitation:
    return Invitation.objects.create(
        campaign_id=seat.campaign_id, role=seat.role, seat=seat, expires=timezone.now() + timedelta(30)
    )


@transaction.atomic
def take_seat(seat: Member, user: User) -> Member:
    """It keeps its heroes and its entries."""
    announce(seat.campaign_id)  # which also takes the campaign's lock
    if Member.objects.filter(campaign=seat.campaign_id, user=user, seated=True).exists():
        raise RefusalError("You have a seat at this table already. That link is for someone else.")
    Member.objects.filter(campaign=seat.campaign_id, user=user).update(user=None)
    if not Member.objects.filter(pk=seat.pk, user=None).update(user=user, name=user.username, seated=True):
        raise RefusalError("Someone has taken that seat already.")
    Invitation.objects.filter(seat=seat).update(revoked=True)
    return seat


@transaction.atomic
def close_account(user: User) -> None:
    """Its seats stay, under their names, with all that was done from them."""
    if user.is_superuser:
        raise RefusalError("The site's owner cannot be removed.")
    for seat in user.memberships.filter(seated=True).select_related("campaign").order_by("campaign"):
        others = Member.objects.filter(campaign=seat.campaign, seated=True, user__isnull=False).exclude(pk=seat.pk)
        if seat.is_referee and not others.filter(role=Role.REFEREE).exists() and (others or not seat.campaign.archived):
            raise RefusalError(f"“{seat.campaign}” would have no referee. Hand it over, or delete it, first.")
        announce(seat.campaign_id)
        Pause.objects.filter(member=seat).delete()
        Member.objects.filter(pk=seat.pk).update(seated=False)
    user.delete()


@transaction.atomic
def join(invitation: Invitation, user: User) -> Member:
    """Someone already at the table keeps their role; someone who left gets their old seat and heroes back."""
    if invitation.seat:
        return take_seat(invitation.seat, user)
    campaign = invitation.campaign
    member, _ = Member.objects.get_or_create(
        campaign=campaign, user=user, defaults={"name": user.username, "role": invitation.role}
    )
    if not member.seated:
        member.seated, member.role = True, invitation.role
        member.save(update_fields=["seated", "role"])
    announce(campaign.pk)
    return member


def reseat(referee: Member, member: Member, role: str | None) -> None:
    """Change a member's role, or with None remove them. Whoever leaves does so as their own `referee`."""
    with locked(referee):
        others = Member.objects.filter(campaign=member.campaign_id, role=Role.REFEREE, seated=True, user__isnull=False)
        if member.is_referee and role != Role.REFEREE and not others.exclude(pk=member.pk).exists():
            raise RefusalError("A campaign needs a referee. Make someone else one first.")
        Member.objects.filter(pk=member.pk).update(role=role or member.role, seated=role is not None)
        if role != member.role:
            # What they had begun was begun in their old role, and may hold its secrets.
            Pause.objects.filter(member=member).delete()
            Invitation.objects.filter(seat=member).update(revoked=True)
        if role is None and member != referee:
            # They may have kept a link.
            Invitation.objects.filter(campaign=member.campaign_id).update(revoked=True)
        announce(member.campaign_id)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
