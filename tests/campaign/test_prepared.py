import pytest
from django.db.models import Q

from campaign.models import Line
from campaign.models.prepared import prepared


def lines(campaign, member, day, *, newest):
    found = Line.objects.filter(Q(reader=member) | Q(audience="everyone"), campaign=campaign, day__gte=day)
    return found.select_related("entry__member").order_by("-pk" if newest else "pk")[:3]


def test_a_prepared_query_gives_what_the_plain_one_does_whatever_it_was_asked_before(cast, django_assert_num_queries):
    cast.do("write-note", text="For you", secret=True, reader=cast.player)
    quick, here = prepared(lines), cast.campaign.pk
    for values in ((here, cast.player.pk, 1), (here, cast.friend.pk, 1), (here, 0, 2), ("' OR ''='", 0, 1)):
        for newest in (True, False):
            plain = [(line.text, line.rolls, line.entry.member.name) for line in lines(*values, newest=newest)]
            with django_assert_num_queries(1):
                assert [(x.text, x.rolls, x.entry.member.name) for x in quick(*values, newest=newest)] == plain
    assert quick(here, cast.player.pk, 1, newest=True)[0].text == "For you"


@pytest.mark.parametrize(
    ("build", "value"),
    [
        (lambda words: Line.objects.filter(text__icontains=words), "begins"),
        (lambda words: Line.objects.filter(text=words.strip()), "begins"),
        (lambda kind: Line.objects.filter(kind=kind.lower()), "NOTE"),
        (lambda day: Line.objects.filter(day=day - 1), 2),
        (lambda count: Line.objects.all()[:count], 2),
        (lambda reader: Line.objects.filter(reader=reader), None),
        (lambda routine: Line.objects.filter(routine=routine), False),
    ],
)
def test_a_query_that_would_silently_match_nothing_cannot_be_prepared(db, build, value):
    with pytest.raises(TypeError, match="prepared"):
        prepared(build)(value)
