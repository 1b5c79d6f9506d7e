"""What concerns a member reaches them once, and waits until it is read."""

from campaign.models import Line, Notice
from campaign.play.notices import MOST_KEPT
from campaign.seen.notices import unread
from campaign.seen.seat import seat_of
from characters.models import Boast
from tests.cast import fresh
from tests.pictures import kept
from voyages.models import Encounter


def news(cast, who):
    return [(each.kind, each.words) for each in unread(seat_of(who.user, cast.campaign.pk))]


def everyone_s(cast):
    return [[kind for kind, _ in news(cast, who)] for who in (cast.referee, cast.player, cast.friend, cast.spectator)]


def test_the_referee_s_words_reach_the_players_a_secret_its_reader_and_a_whisper_the_referee(cast):
    cast.do("write-note", text="For me.", secret=True)
    cast.do("write-note", cast.player, text="For all.")
    cast.do("roll-dice", cast.player, notation="d6", secret=True)
    assert everyone_s(cast) == [[], [], [], []]
    cast.do("write-note", text="Night falls.")
    cast.do("write-note", text="You alone saw it.", secret=True, reader=cast.friend)
    cast.do("write-note", cast.player, text="I steal it.", secret=True)
    assert everyone_s(cast) == [["whisper"], ["words"], ["secret", "words"], []]
    assert news(cast, cast.referee) == [("whisper", "player wrote: I steal it.")]
    cast.do("reveal-line", line=cast.last(Line, text="For me."))
    assert news(cast, cast.player)[0] == ("words", "Revealed from day 1: For me.")


def test_a_picture_and_a_sighting_are_news_only_once_they_are_shown_and_not_once_undone(cast):
    picture = kept(cast, None, "The harbour")
    cast.do("stage-encounter", words="3 pirates")
    assert news(cast, cast.player) == []
    cast.do("show-picture", picture=picture)
    sighted = cast.do("reveal-encounter", encounter=cast.last(Encounter), name="a sail")
    assert everyone_s(cast)[1] == ["sighting", "picture"]
    cast.do("undo", entry=sighted)
    assert everyone_s(cast)[1] == ["picture"]
    assert "a sail" not in cast.page(cast.player, "home")


def test_harm_reaches_whoever_plays_the_hero_unless_they_dealt_it(cast, hero):
    cast.do("change-hp", cast.player, hero=hero, way="lose")
    healing = cast.do("change-hp", hero=hero, way="regain")
    cast.do("undo", entry=healing)
    assert everyone_s(cast) == [[], [], [], []]
    cast.do("change-hp", hero=hero, way="lose", amount=2)
    assert news(cast, cast.player) == [("harm", "Arete lost 2 HP, and has 2 of 5 left.")]
    cast.do("lend-hero", hero=hero, to=cast.friend)
    cast.do("change-hp", hero=hero, way="lose", amount=2)
    assert news(cast, cast.friend) == [("harm", "Arete lost 2 HP, and is down.")]


def test_a_boast_is_news_to_the_others_for_as_long_as_it_can_be_raised(cast, hero):
    cast.do("make-boast", cast.player, hero=hero, words="I will row.", raises=True)
    assert everyone_s(cast) == [["boast"], [], ["boast"], []]
    cast.do("raise-stakes", boast=cast.last(Boast), challenger="The king", complication="By night.")
    cast.do("answer-raise", cast.player, boast=cast.last(Boast), answer="accepted")
    assert everyone_s(cast) == [["boast"], [], ["boast"], []]
    cast.do("seal-boast", cast.player, boast=cast.last(Boast), hit_dice=0)
    assert everyone_s(cast) == [[], [], [], []]


def test_reading_marks_only_one_s_own_and_only_those_that_were_seen(cast):
    cast.do("write-note", text="One.")
    seen = list(Notice.objects.values_list("uid", flat=True))
    cast.do("write-note", text="Two.")
    counters = fresh(cast.player).counter, fresh(cast.friend).counter
    cast.client(cast.player).post(cast.url("mark-read"), {"notice": seen})
    assert everyone_s(cast) == [[], ["words"], ["words", "words"], []]
    assert (fresh(cast.player).counter, fresh(cast.friend).counter) == (counters[0] + 1, counters[1])


def test_old_news_goes_with_the_session_but_a_secret_waits(cast):
    cast.do("start-session")
    cast.do("write-note", text="Night falls.")
    cast.do("write-note", text="You alone saw it.", secret=True, reader=cast.player)
    cast.do("end-session")
    assert everyone_s(cast) == [[], ["secret"], [], []]


def test_someone_who_never_reads_them_has_only_the_newest(cast):
    count = 2 * MOST_KEPT + 1
    for number in range(count):
        cast.do("write-note", text=f"Note {number}")
    assert Notice.objects.filter(member=cast.player).count() == MOST_KEPT
    assert news(cast, cast.player)[0] == ("words", f"Note {count - 1}")
