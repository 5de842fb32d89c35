"""A room's game and its settings, chosen with the questions of any set-up."""

from typing import Any

from wellplayed_engine.games import GAMES
from wellplayed_engine.room import Configure
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms.member import Member
from wellplayed_pwa.screens import setup
from wellplayed_pwa.screens.choices import Choice, chosen
from wellplayed_pwa.screens.setup_choices import QUESTIONS

GAME = Choice("game", "Play", {name: rules.TITLE for name, rules in GAMES.items()})


async def usual_settings(phone: Phone, game: str) -> Any:
    """The host's latest answers, without anything that belongs to their own table's seats."""
    latest = (await setup.draft_of(phone, game)).settings
    answers = {choice.field: getattr(latest, choice.field) for choice in QUESTIONS[game].all}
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
    return Configure(game, QUESTIONS[game].answered(before.settings, phone.form))


def summary(game: str, settings: Any) -> list[str]:
    lines = []
    for choice in QUESTIONS[game].worth_stating(settings):
        # Through the API, a room can have a value that no button sets.
        answer = ", ".join(choice.labels_set(settings)) or getattr(settings, choice.field)
        lines.append(f"{choice.label}: {answer}")
    return lines
