"""Finds, at set-up, the options in a player's own packs that the speech model has no words for."""

from collections.abc import Collection
from dataclasses import replace

from wellplayed_engine.errors import BadSetup
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.screens.packs.choosing import chosen_packs
from wellplayed_pwa.storage import own_packs
from wellplayed_pwa.voice.ears import Ears
from wellplayed_voice.names import unsayable_options

_CARDS_CHECKED = 500
"""Of each pack. More would hold up the screen, and a number picks any option anyway."""


class _LastChecked:
    labels: object = None
    options: tuple[str, ...] = ()


async def options_in(phone: Phone, names: Collection[str], built_in: Collection[str]) -> list[str]:
    vocabulary, last = phone.part(Ears).vocabulary, phone.part(_LastChecked)
    if not names or vocabulary is None or "habits" in built_in:
        return []
    kept = await own_packs.labels(phone.store)
    if (labels := [kept.get(name) for name in names]) != last.labels:
        try:
            packs = await chosen_packs(phone, names, built_in)
        except BadSetup:
            packs = []  # Starting the game will say what is wrong with it.
        samples = (replace(pack, cards=pack.cards[:_CARDS_CHECKED]) for pack in packs)
        found = (text for pack in samples for text in unsayable_options(pack, vocabulary))
        last.labels, last.options = labels, tuple(dict.fromkeys(found))
    return list(last.options)
