"""Showing pictures, and looking after them. They arrive by `campaign.views.pictures`, since no action takes a file."""

from campaign.actions.pages import disclose
from campaign.forms.fields import Flag, Row, Words
from campaign.models import Campaign, Picture
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError


@action("Show the players a picture", REFEREES, picture=Row(Picture, "Picture"), hide=Flag("Take it back"))
def show_picture(play: Play, picture: Picture, hide: bool) -> None:
    """On every screen, in the chronicle, and from then on wherever it is kept."""
    if hide and not picture.is_shown():
        raise RefusalError("The players have not been shown that.")
    disclose(play, picture.uid, not hide)
    if hide:
        play.tell(EVERYONE, "notebook", "A picture was taken back.", routine=True, retractable=True)
        return
    Campaign.objects.filter(pk=play.campaign.pk).update(pictured_on=play.game.day)
    shown = f"The company saw: {picture.caption.rstrip('.')}." if picture.caption else "The company saw this."
    play.tell(EVERYONE, "picture", shown, retractable=True)


@action(
    "Caption a picture",
    REFEREES,
    undoable=False,
    picture=Row(Picture, "Picture"),
    caption=Words("Caption, which is shown with it", 120, required=False),
)
def caption_picture(play: Play, picture: Picture, caption: str) -> None:
    picture.caption = caption
    picture.save(update_fields=["caption"])
    play.tell_of_prep("The caption is saved.", shows=picture.is_shown())


@action("Delete a picture", REFEREES, undoable=False, picture=Row(Picture, "Picture"))
def delete_picture(play: Play, picture: Picture) -> None:
    play.confirm(f"Delete “{picture}”? This cannot be undone.", "Delete it")
    play.tell_of_prep("The picture was deleted.", shows=picture.is_shown())
    picture.delete()
