def test_a_referee_is_told_when_a_search_may_quote_secrets(cast, hero):
    def is_warned(who, **more):
        return "may quote your secrets" in cast.client(who).get(cast.url("search"), {"q": hero.name, **more}).text

    assert is_warned(cast.referee)
    assert not is_warned(cast.referee, known=1)
    assert not is_warned(cast.player)
