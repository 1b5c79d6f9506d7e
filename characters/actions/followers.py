"""Hirelings and mercenaries: hired, paid, owed, and lost."""

from django.db.models import Q

from campaign.forms.fields import Choice, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET
from campaign.rules.house_rules import SEASON_DAYS
from campaign.rules.refusal import RefusalError
from campaign.rules.words import an, counted, plural
from characters.actions import stock
from characters.actions.morale import roll_morale
from characters.actions.ruleset import coinage_in, rules_in
from characters.forms import AmountOrBlank, OwnHolder
from characters.models import Follower, Hireling, Holder
from characters.rules import wages

SERVING = Q(state=Follower.State.SERVING)


@action(
    "Hire",
    PLAYERS,
    hireling=Row(Hireling, "Whom"),
    count=Number("How many", 1, 500, default=1),
    name=Words("Name", 50, required=False),
    wage=AmountOrBlank("The wage of each"),
    paid_from=OwnHolder("Paid as it falls due, from", required=False),
)
def hire(play: Play, hireling: Hireling, count: int, name: str, wage: int | None, paid_from: Holder | None) -> None:
    follower = Follower.objects.create(
        campaign=play.campaign,
        name=name or (hireling.name if count == 1 else plural(hireling.name)[:50]),
        kind=hireling.name,
        count=count,
        wage=hireling.wage if wage is None else wage,
        takes_share=hireling.takes_share,
        rows=hireling.rows,
        fights_as=hireling.fights_as,
        hired_day=play.game.day,
        pay_day=play.game.day + _term(play)[0],
        paid_from=paid_from,
    )
    who = an(hireling.name.lower()) if count == 1 else f"{count} {plural(hireling.name).lower()}"
    wage_words = f"{coinage_in(play).words(follower.bill)} a {_term(play)[1]}" if follower.bill else "their keep"
    text = f"The company hired {who}{f', {name},' if name else ''} for {wage_words}."
    play.tell(EVERYONE, "followers", text, about=[follower], topic="wages", did=Deed("hired", whom=who, what=name))


@action(
    "Pay wages",
    PLAYERS,
    follower=Row(Follower, "Whom", Q(owed__gt=0)),
    holder=OwnHolder("From"),
    amount=AmountOrBlank("Amount"),
)
def pay_wages(play: Play, follower: Follower, holder: Holder, amount: int | None) -> None:
    """With no amount, all that is owed."""
    if amount is None:
        amount = follower.owed
    if not amount:
        raise RefusalError("That pays nothing. Leave the amount blank to pay all that is owed.")
    if amount > follower.owed:
        raise RefusalError(f"{follower} is owed only {coinage_in(play).words(follower.owed)}.")
    paid = stock.pay(play, holder, amount, f"Wages for {follower}", cattle_too=True)
    follower.owed -= paid.value
    follower.restless = follower.restless and follower.seasons_owed >= wages.RESTLESS_AT
    follower.save()
    left = f" Still owed: {coinage_in(play).words(follower.owed)}." if follower.owed else ""
    play.tell(
        EVERYONE,
        "followers",
        f"{follower}: paid {coinage_in(play).words(paid.value)}, from {holder}.{left}",
        about=[follower, holder],
    )


@action(
    "Test followers' loyalty",
    REFEREES,
    follower=Row(Follower, "Whom", SERVING),
    modifier=Number("For service, treatment, oaths and dangers", -9, 9, default=0),
)
def try_loyalty(play: Play, follower: Follower, modifier: int) -> None:
    """Passing does not cancel the debt, and failing only proposes that they go."""
    follower.rely_on()
    follower.restless = False
    follower.save()
    if not roll_morale(play, str(follower), [], modifier, None, ours=True):
        options = {"left": "They leave", "mutinied": "They mutiny", "serving": "They stay, for now"}
        if (how := play.dice.choose(f"Morale breaks for {follower}.", options, SECRET)) != "serving":
            _part(play, follower, how)


@action(
    "Part with followers",
    PLAYERS,
    follower=Row(Follower, "Whom", SERVING),
    count=Number("How many", 1, 500, required=False),
    how=Choice("How", ["left", "mutinied"]),
)
def dismiss(play: Play, follower: Follower, count: int | None, how: str) -> None:
    if how == Follower.State.MUTINIED and not play.member.is_referee:
        raise RefusalError("A mutiny is for the referee to declare.")
    if count and count > follower.count:
        raise RefusalError(f"{follower}: there are not {count} to part with, only {follower.count}.")
    if count and count < follower.count:
        lose_some(play, follower, count, how)
    else:
        _part(play, follower, how)


def lose_some(play: Play, follower: Follower, count: int, how: str) -> None:
    """Those who go take their part of the arrears with them, so the rest are owed for as long as they were."""
    gone = min(count, follower.count)
    state = how if how in Follower.State.values else Follower.State.LEFT
    text = f"{follower}: {gone} {how}, and {follower.count - gone} remain."
    if gone == follower.count:
        follower.state = state
    elif theirs := wages.arrears_of(gone, follower.count, follower.owed):
        _set_apart(follower, gone, state, theirs)
        text += f" Still owed for those who {how}: {coinage_in(play).words(theirs)}."
    follower.count -= gone
    follower.restless = follower.restless and follower.seasons_owed >= wages.RESTLESS_AT
    follower.save()
    play.tell(EVERYONE, "followers", text, about=[follower])


def _set_apart(band: Follower, count: int, state: str, owed: int) -> None:
    """Keep what is owed to some who have gone in a row of their own, where it can still be paid."""
    band.owed -= owed
    Follower.objects.create(
        campaign_id=band.campaign_id,
        name=f"{count} of {band}"[:50],
        kind=band.kind,
        count=count,
        wage=band.wage,
        state=state,
        hired_day=band.hired_day,
        pay_day=band.pay_day,
        owed=owed,
    )


def bill_wages(play: Play) -> None:
    today, (season, term) = play.game.day, _term(play)
    for follower in Follower.objects.filter(SERVING, campaign=play.campaign, pay_day__lte=today):
        seasons = wages.seasons_ending(follower.pay_day, today, season)
        follower.pay_day += seasons * season
        follower.owed += seasons * follower.bill
        purse = follower.paid_from
        if purse and purse.kind != Holder.Kind.LOST and 0 < follower.owed <= purse.wealth.value:
            paid, follower.owed = stock.pay(play, purse, follower.owed, f"Wages for {follower}", cattle_too=True), 0
            text = f"{follower}: paid {coinage_in(play).words(paid.value)}, from {purse}."
            play.tell(EVERYONE, "followers", text, about=[follower, purse], routine=True)
        follower.restless = follower.seasons_owed >= wages.RESTLESS_AT
        follower.save()
        if follower.owed:
            owed = f"{coinage_in(play).words(follower.owed)}, for {counted(follower.seasons_owed, term)}"
            play.tell(
                EVERYONE, "followers", f"Wages fell due. Owed to {follower}: {owed}.", about=[follower], topic="wages"
            )
        if follower.restless:
            text = f"A Morale test is due for {follower}, unpaid for {counted(follower.seasons_owed, term)}."
            play.tell(REFEREE, "followers", text, about=[follower], topic="wages")


def _term(play: Play) -> tuple[int, str]:
    """How often wages fall due: in days, and in a word."""
    return (1, "day") if rules_in(play).paid_daily else (int(play.game.ruled(SEASON_DAYS)), "season")


def _part(play: Play, follower: Follower, how: str) -> None:
    follower.state, follower.restless = how, False
    follower.save()
    owed = f", still owed {coinage_in(play).words(follower.owed)}" if follower.owed else ""
    play.tell(EVERYONE, "followers", f"{follower} {how}{owed}.", about=[follower], topic="wages")
