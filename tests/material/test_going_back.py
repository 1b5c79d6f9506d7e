"""The browser's Back, after an import, asks for a preview whose upload is gone."""

import pytest

from material.models import Import, Upload
from tests.material.keying import Preview

TABLE = "1-5. Pirates\n6. Fog"


def brought_in(cast, content, kind):
    preview = Preview(cast, content, kind=kind)
    assert "Brought in" in preview.client.post(preview.url, follow=True).text
    return preview


@pytest.mark.parametrize(("content", "kind"), [(TABLE, "tables"), ("# Gannet Rock\n\nHex: 6066\n\nGulls.", "key")])
def test_back_after_an_import_shows_it_among_what_was_brought_in(cast, content, kind):
    preview = brought_in(cast, content, kind)
    page = preview.client.get(preview.url, follow=True)
    assert page.redirect_chain == [(cast.url("material"), 302)]
    assert "brought in already" in page.text
    assert f'id="import-{cast.rows(Import).get().uid}"' in page.text


def test_a_preview_that_is_sent_again_is_not_brought_in_twice(cast):
    preview = brought_in(cast, TABLE, "tables")
    assert "brought in already" in preview.client.post(preview.url).text
    assert cast.rows(Import).count() == 1


def test_a_preview_that_lapsed_says_why_it_is_gone(cast):
    preview = Preview(cast, TABLE, kind="tables")
    Upload.objects.all().delete()
    page = preview.client.get(preview.url)
    assert (page.status_code, "more than a day old" in page.text) == (404, True)
