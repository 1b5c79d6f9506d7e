"""Recaps, sagas and the book, from real play."""

import re

import pytest

from campaign.models import GameSession, Line
from campaign.registry import demos
from campaign.seen.seat import Seat, onlooker
from characters.models import Boast, Character
from combat.models import Band, Fighter, Foe
from saga.models import Recap
from saga.rules.telling import voice
from saga.seen import recaps, telling
from tests.cast import account, rolled_back, told

WORD = re.compile(r"[^\W\d_][\w-]*|[0-9]+")


def draft(cast):
    return recaps.draft(Seat(cast.referee, cast.referee), cast.last(GameSession))


def words_in(text):
    return {word.lower() for word in WORD.findall(text)}


@pytest.mark.parametrize("game", ["aegean", "coast", "tyche"])
def test_every_claim_in_a_demo_s_recaps_comes_from_a_public_entry_that_stands(db, game):
    campaign = demos[game](account("teller"), None, 24).campaign
    seat = onlooker(campaign)
    phrasing = words_in(" ".join(form for forms in voice.phrases().values() for form in forms)) | {"there"}
    stories = [telling.of_session(seat, each) for each in GameSession.objects.filter(campaign=campaign)]
    assert any(150 <= each.length <= 300 for each in stories) and all(each.length <= 300 for each in stories)
    for sentence in (each for story in stories for each in story.sentences):
        lines = Line.objects.filter(uid__in=[fact.line for fact in sentence.facts])
        assert lines and all(line.audience == "everyone" and not line.entry.undone_by_id for line in lines)
        entries = Line.objects.filter(entry__in=lines.values("entry"), audience="everyone")
        vouched = words_in(" ".join(entries.values_list("text", flat=True)))
        named = re.sub(r"^\W*\w+|the [A-Z][\w-]+(?=, for )", "", sentence.text)  # less its capital, and an epithet
        claims = {word.lower() for word in WORD.findall(named) if not word.islower()}
        assert claims <= vouched | phrasing, sentence.text
        assert not re.search(r"\bhex|\bHP\b|\bHD\b|table agreed|Secret", sentence.text)


def test_what_is_undone_or_secret_is_not_told(cast, hero):
    cast.do("start-session")
    awarded = cast.do("award-treasure", holder=cast.hoard, lot="30 gold and a sword")
    cast.do("write-note", text="The king is a god", secret=True)
    cast.do("write-note", cast.player, text="I hide the cup", secret=True)
    cast.do("file-rumour", text="Gold on Melos", truth="false")
    assert "30 gold and a sword" in draft(cast)
    assert not re.search("god|cup|(?i:false)", draft(cast))
    cast.do("undo", entry=awarded)
    assert "30 gold" not in draft(cast)


def test_a_real_fight_is_retold_with_a_name_earned(cast, hero):
    cast.do("start-session")
    cast.correct(hero, hd=4)
    cast.give(hero, "Sword", "hand")
    cast.do("add-band", foe=cast.last(Foe, name="Pirate"), count=4, side="theirs", dice=[1] * 4)
    cast.do("begin-fight")
    cast.face = lambda sides: min(sides, 5)
    attacker, target = cast.last(Fighter, name="Arete"), cast.last(Fighter, name="Pirate 1")
    cast.do("attack", fighter=attacker, target=target, flurry=True, press_on=True)
    assert not cast.last(Band, name="Pirates").fighters.filter(state="standing")
    cast.do("end-fight")
    text = draft(cast)
    assert re.search(r"Arete (cut down|felled) four pirates.* with the sword", text)
    assert "Arete the Reaper" in text and "the Reaper" in cast.page(cast.player, "hall")
    assert "four pirates" in cast.page(cast.player, "hero-saga", hero)


def test_a_starred_line_is_kept_word_for_word(cast, hero):
    cast.do("start-session")
    line = cast.do("roll-save", cast.player, dice=[1], hero=hero, save="dodging", against="a goose").lines.get()
    assert "goose" not in draft(cast)
    for _ in range(2):
        cast.do("star-line", cast.friend, line=line)
    assert draft(cast) == "Arete failed a Dodging save (a goose)."
    assert "a goose" in cast.client(cast.player).get(cast.url("chronicle"), {"kind": "Starred lines"}).text
    cast.do("star-line", cast.player, line=line, unstar=True)
    assert "goose" not in draft(cast)


def test_a_secret_line_cannot_be_starred(cast):
    line = cast.do("write-note", text="Hush", secret=True).lines.get()
    assert cast.post(cast.referee, "star-line", line=line).status_code == 422


def test_a_published_recap_is_never_rewritten(cast, hero):
    cast.do("start-session")
    cast.do("make-boast", cast.player, hero=hero, words="I will row all night.")
    session, first = cast.last(GameSession), draft(cast)
    cast.do("save-recap", session=session, text=first, version=0, publish=True)
    cast.do("judge-boast", boast=cast.last(Boast), verdict="failed")
    afresh = [cast.client(who).get(cast.url("recap", session), {"afresh": ""}) for who in (cast.referee, cast.player)]
    assert [reply.context["recap"].text for reply in afresh] == [draft(cast), first]
    assert cast.last(Recap).text == first != draft(cast)


def test_lines_from_before_deeds_were_kept_are_still_retold(cast, hero):
    cast.do("start-session")
    cast.do("make-boast", cast.player, hero=hero, words="I will row all night.")
    cast.do("judge-boast", boast=cast.last(Boast), verdict="fulfilled")
    cast.do("settle-fate", hero=hero, fate="dead", how="of the rowing.")
    with rolled_back():
        new = draft(cast)
    cast.rows(Line).update(deeds=None)
    assert draft(cast) == new and "Arete died of the rowing." in new
    assert cast.last(Character).state == "dead"


def test_a_recap_has_its_own_stretch_of_map_and_links_its_people(cast, hero):
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    cast.do("steer-for", place="Troy")
    for day in (1, 2):
        cast.do("start-session")
        cast.do("sail-a-day", day=day)
        cast.do("write-note", text="Arete sang.")
        cast.do("end-session")
    pages = [cast.page(cast.referee, "recap", session) for session in cast.rows(GameSession)]
    assert [re.findall(r'id="leg-(\d+)"', page) for page in pages] == [["1"], ["2"]]
    assert re.search(rf"<a [^>]*{hero.uid}[^>]*>Arete</a> sang", pages[0])


def test_kinds_take_articles_and_titles_are_whole(cast, hero):
    for name in ("Wild boar", "Pirate captain"):
        cast.do("add-band", foe=cast.last(Foe, name=name), side="theirs")
    for name in ("Trojan spearman", "Very well armed Carian"):
        cast.do("add-band", foe=cast.last(Foe, name="Pirate"), count=30, name=name, side="theirs")
    cast.do("begin-fight")
    boar = cast.last(Fighter, name="Wild boar")
    assert told(cast.do("settle-fighter", fighter=boar, fate="dead")) == "The wild boar was slain."
    assert boar.band.fight.name == "the fight with a wild boar, a pirate captain, 30 Trojan spearmen and others"


def test_a_starred_death_is_told_once(cast, hero):
    cast.do("start-session")
    cast.do("settle-fate", hero=hero, fate="dead", how="She held the gangplank")
    cast.do("star-line", line=cast.last(Line, kind="death"))
    assert draft(cast).count("gangplank") == 1
