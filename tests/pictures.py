"""Small pictures, as files."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.models import Picture


def drawn(kind="PNG", size=(40, 20), colour="red", mode="RGB", **options):
    out = BytesIO()
    Image.new(mode, size, colour).save(out, kind, **options)
    return out.getvalue()


def upload(cast, content, page=None, caption="", who=None):
    sent = {
        "file": SimpleUploadedFile("the traitor.png", content),
        "page": getattr(page, "uid", ""),
        "caption": caption,
    }
    return cast.client(who or cast.referee).post(cast.url("add-picture"), sent, headers={"HX-Request": "true"})


def kept(cast, page=None, caption="A bull", colour="red"):
    assert upload(cast, drawn(colour=colour), page, caption).status_code == 200
    return cast.last(Picture, caption=caption)
