from campaign.models.accounts import Campaign, Invitation, Member, Role, SetupLink, User, rules_of
from campaign.models.base import Origin, PrepModel, Sourced
from campaign.models.chronicle import Audience, Change, Entry, Line, Mention, Pause
from campaign.models.game import Game, GameSession, Reminder
from campaign.models.journal import PlayModel
from campaign.models.notices import Notice
from campaign.models.pages import Disclosure, Excerpt, Link
from campaign.models.pictures import Picture
from campaign.models.tables import RollTable, TableRow

__all__ = [
    "Audience",
    "Campaign",
    "Change",
    "Disclosure",
    "Entry",
    "Excerpt",
    "Game",
    "GameSession",
    "Invitation",
    "Line",
    "Link",
    "Member",
    "Mention",
    "Notice",
    "Origin",
    "Pause",
    "Picture",
    "PlayModel",
    "PrepModel",
    "Reminder",
    "Role",
    "RollTable",
    "SetupLink",
    "Sourced",
    "TableRow",
    "User",
    "rules_of",
]
