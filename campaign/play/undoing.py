"""Who may undo and redo what."""

from campaign.models import Entry, Member, Role


def last_entry(member: Member) -> Entry | None:
    return Entry.objects.filter(member=member, undoable=True, undone_by__isnull=True).last()


def rolled(entry: Entry) -> bool:
    return any(answer["faces"] for answer in entry.tape)


def may_undo(member: Member, entry: Entry, own_last: Entry | None) -> bool:
    """A player may take back their own last entry, unless that would be a second go at the dice."""
    if not entry.undoable or entry.undone_by_id:
        return False
    return member.is_referee or (member.role == Role.PLAYER and entry == own_last and not rolled(entry))


def may_redo(member: Member, entry: Entry) -> bool:
    if not entry.undone_by:
        return False
    return member.is_referee or (member.role == Role.PLAYER and member.pk == entry.undone_by.member_id)
