"""Pictures: taken in as people save them, secret until shown, and carried by exports."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from campaign.keeping.exports import export_campaign
from campaign.keeping.imports import import_campaign
from campaign.models import Entry, Picture
from campaign.rules import pictures
from campaign.rules.refusal import RefusalError
from tests.pictures import drawn, kept, upload
from voyages.models import Place


def served(cast, picture, who=None, size=""):
    reply = cast.client(who or cast.referee).get(cast.url("picture", picture) + size)
    return Image.open(BytesIO(reply.content)) if reply.status_code == 200 else reply.status_code


def near(pixel, wanted):
    return all(abs(one - other) < 12 for one, other in zip(pixel, wanted, strict=False))


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("JPEG", "RGB", "red", (255, 0, 0)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("PNG", "P", "red", (255, 0, 0)),
        ("PNG", "I;16", 32768, (128, 128, 128)),
        ("PNG", "1", 1, (255, 255, 255)),
        ("PNG", "RGBA", (255, 0, 0, 128), (255, 0, 0, 128)),
        ("WEBP", "RGB", "red", (255, 0, 0)),
        ("HEIF", "RGB", "red", (255, 0, 0)),
    ],
)
def test_each_kind_of_file_keeps_its_colour(kind, mode, colour, seen):
    picture = Image.open(BytesIO(pictures.develop(BytesIO(drawn(kind, (64, 64), colour, mode))).full))
    assert (picture.format, picture.size) == ("WEBP", (64, 64))
    assert near(picture.getpixel((9, 9)), seen)


@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_a_phone_s_photo_is_turned_upright_shrunk_and_stripped(cast, kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Camera of Daedalus"
    assert upload(cast, drawn(kind, (3000, 300), exif=exif.tobytes())).status_code == 200
    picture = cast.last(Picture)
    full, small = served(cast, picture), served(cast, picture, size="?small")
    assert (full.size, small.size, (picture.width, picture.height)) == ((240, 2400), (64, 640), (240, 2400))
    assert not (full.getexif() or small.getexif())


def png_claiming(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"")


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "That file is empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>", 422, "not a JPEG, PNG, WebP or HEIC"),
        (drawn("GIF"), 422, "not a JPEG, PNG, WebP or HEIC"),
        (drawn("PNG", (900, 900))[:400], 422, "damaged or cut short"),
        (png_claiming(8001, 8000), 422, "more than 64 million pixels"),
        (png_claiming(60_000, 60_000), 422, "more than 64 million pixels"),
        (pictures.LARGEST_FILE + 1, 422, "larger than 20 MB"),
        (pictures.LARGEST_FILE + 2 * pictures.MB, 413, "larger than 20 MB"),
    ],
    ids=["empty", "svg", "gif", "cut short", "pixels", "a bomb", "bytes", "many bytes"],
)
def test_what_is_no_picture_or_too_large_is_refused_with_the_cause(cast, content, status, cause):
    reply = upload(cast, bytes(content))
    assert (reply.status_code, cause in reply.text, cast.rows(Picture).count()) == (status, True, 0)


def test_a_campaign_s_total_is_limited(cast):
    Picture.objects.filter(pk=kept(cast).pk).update(size=pictures.MOST_KEPT - 10)
    assert "more than 40 MB" in upload(cast, drawn(colour="blue")).text
    assert cast.rows(Picture).count() == 1


def test_a_file_sent_twice_is_kept_once_and_its_name_is_not(cast):
    upload(cast, drawn())
    upload(cast, drawn())
    assert [picture.caption for picture in cast.rows(Picture)] == [""]


def test_a_picture_is_secret_until_shown_and_again_if_that_is_undone(cast):
    picture = kept(cast)
    assert served(cast, picture, cast.player) == 404
    entry = cast.do("show-picture", picture=picture)
    assert served(cast, picture, cast.player).size == (40, 20)
    assert f"{picture.uid}/?small" in cast.page(cast.player, "chronicle")
    assert picture.uid in cast.page(cast.spectator, "boasts")
    assert "showing-" not in cast.page(cast.referee, "boasts")
    cast.do("undo", entry=entry)
    assert served(cast, picture, cast.player) == 404
    assert "A bull" not in cast.page(cast.player, "chronicle") + cast.page(cast.player, "notebook")


@pytest.mark.parametrize(("action", "more"), [("show-picture", {"hide": True}), ("delete-picture", {})])
def test_a_picture_taken_back_or_deleted_leaves_no_hole(cast, action, more):
    picture = kept(cast)
    cast.do("show-picture", picture=picture)
    cast.do(action, picture=picture, **more)
    assert picture.uid not in cast.page(cast.player, "chronicle")
    assert served(cast, picture, cast.player) == 404


def test_the_wrong_picture_is_undone_alone_after_the_right_one_is_shown(cast):
    wrong, right = kept(cast), kept(cast, caption="A goat", colour="blue")
    entry = cast.do("show-picture", picture=wrong)
    cast.do("show-picture", picture=right)
    assert isinstance(cast.start("undo", entry=entry), Entry)
    page = cast.page(cast.player, "boasts")
    assert (wrong.uid in page, right.uid in page) == (False, True)


def test_a_showing_leaves_the_screens_with_the_day_and_stays_in_the_notebook(cast):
    picture = kept(cast, cast.last(Place, name="Troy"))
    cast.do("show-picture", picture=picture)
    cast.do("pass-a-day", day=1)
    page = cast.page(cast.player, "notebook")
    assert ("showing-" in page, f"picture-{picture.uid}" in page, "Troy" in page) == (False, True, False)


def test_rooms_are_pinned_and_unpinned(cast):
    cast.do("key-site", place="6066", name="The cist", kind="tomb", secret="1. Door\n2. Vault")
    plan = kept(cast, cast.last(Place, name="The cist"))
    cast.do("pin-room", picture=plan, room="2", across=0, down=40)
    assert '<circle cx="0%" cy="40%"' in cast.page(cast.referee, "hex")
    for fields, cause in (({"room": "3", "across": 1, "down": 1}, "has no room 3"), ({"room": "1"}, "Tap the picture")):
        with pytest.raises(RefusalError, match=cause):
            cast.do("pin-room", picture=plan, **fields)
    cast.do("pin-room", picture=plan, room="2", unpin=True)
    assert cast.last(Picture).pins == {}


def test_pictures_travel_in_an_export(cast, tmp_path):
    picture = kept(cast, cast.last(Place, name="Knossos"))
    cast.do("show-picture", picture=picture)
    with (tmp_path / "export").open("wb") as out:
        export_campaign(cast.campaign, out)
    campaign = import_campaign(tmp_path / "export", lambda referee: None).campaign
    copy = Picture.objects.get(campaign=campaign)
    assert (copy.full, copy.is_shown()) == (picture.full, True)
    assert copy.page == Place.objects.get(campaign=campaign, name="Knossos").uid
