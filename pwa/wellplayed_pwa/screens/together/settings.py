"""A room's game and its settings, chosen with the questions of any set-up."""

from dataclasses import replace
from typing import Any

from wellplayed_engine.games import GAMES
from wellplayed_engine.room import Configure
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms.member import Member
from wellplayed_pwa.screens import setup
from wellplayed_pwa.screens.choices import Choice, chosen
from wellplayed_pwa.screens.setup_choices import QUESTIONS, tidied

GAME = Choice("game", "Play", {name: rules.TITLE for name, rules in GAMES.items()})


async def usual_settings(phone: Phone, game: str) -> Any:
    """The host's latest answers, without anything that belongs to their own table's seats."""
    latest = (await setup.draft_of(phone, game)).settings
    answers = {choice.field: getattr(latest, choice.field) for choice in _choices(game)}
    if game == "calories":
        answers["recent"] = phone.preferences.recent_cards
    return GAMES[game].Settings(**answers)


def intended(member: Member) -> Configure:
    """The room's game once the choices on their way have arrived, so that quick taps add up."""
    sent = [command for command in member.outbox.awaited if isinstance(command, Configure)]
    return sent[-1] if sent else Configure(member.room.game, member.room.settings)


async def after_choice(phone: Phone, before: Configure) -> Configure:
    game = chosen([GAME], before, phone.form).get("game", before.game)
    if game != before.game:
        return Configure(game, await usual_settings(phone, game))
    changes = chosen(_choices(game), before.settings, phone.form)
    return Configure(game, tidied(game, replace(before.settings, **changes)))


def summary(game: str, settings: Any) -> list[str]:
    """The main answers, and any other that is not the usual one."""
    usual, lines = GAMES[game].Settings(), []
    for choice in _choices(game):
        unusual = getattr(settings, choice.field) != getattr(usual, choice.field)
        if choice.applies(settings) and (unusual or choice in QUESTIONS[game].main):
            labels = (
                label for each, label in choice.answers.items() if choice.is_set(settings, each)
            )
            lines.append(f"{choice.label}: {', '.join(labels) or getattr(settings, choice.field)}")
    return lines


def _choices(game: str) -> tuple[Choice, ...]:
    return QUESTIONS[game].main + QUESTIONS[game].more
