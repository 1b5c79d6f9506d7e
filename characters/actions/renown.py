"""Letting word of a deed get about."""

from campaign.play.context import Play
from characters import registry
from characters.rules.renown import Report


def noise_abroad(play: Play, kind: str, words: str, named: str) -> None:
    for hear in registry.on_report:
        hear(play, Report(kind, words, named))
