from tests.voyages.test_land import land


def test_what_do_we_know_finds_only_what_the_players_have_learnt_however_it_is_spelt(cast, hero):
    land(cast, [hero])
    cast.do("write-note", text="Knossos has a traitor", secret=True)
    cast.do("file-clue", mystery="The theft", kind="alibi", text="I was at Knossos.", truth="lie")
    before = cast.game.time

    def found(who, **more):
        return cast.client(who).get(cast.url("search"), {"q": "Κνωσός", **more}).text

    assert all(words in found(cast.player) for words in ("went ashore at Knossos", "I was at Knossos", "?place=6071"))
    assert ["traitor" in each for each in (found(cast.player), found(cast.referee, known=1), found(cast.referee))] == [
        False,
        False,
        True,
    ]
    assert ("A lie" in cast.page(cast.player, "mysteries"), cast.game.time) == (False, before)


def test_a_referee_is_told_when_a_search_may_quote_secrets(cast, hero):
    def is_warned(who, **more):
        return "may quote your secrets" in cast.client(who).get(cast.url("search"), {"q": hero.name, **more}).text

    assert is_warned(cast.referee)
    assert not is_warned(cast.referee, known=1)
    assert not is_warned(cast.player)
