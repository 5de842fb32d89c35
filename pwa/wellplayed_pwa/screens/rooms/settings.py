"""A room's game and its settings, chosen with the questions of any set-up."""

from collections.abc import Mapping
from typing import Any

from wellplayed_engine.games import GAMES
from wellplayed_engine.room import Configure
from wellplayed_pwa.screens.common.choices import Choice, chosen
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.tables.rooms.member import Member

GAME = Choice("game", "Play", {name: rules.title for name, rules in GAMES.items()})


async def usual_settings(drafts: Drafts, name: str) -> Any:
    """The host's latest answers, without anything that belongs to their own table's seats."""
    game, latest = drafts.games[name], (await drafts.of(name)).settings
    fields = (*(choice.field for choice in game.questions.all), *game.questions.unasked)
    answers = {field: getattr(latest, field) for field in fields}
    return game.with_history(game.rules.Settings(**answers))


def intended(member: Member) -> Configure:
    """The room's game once the choices on their way have arrived, so that quick taps add up."""
    sent = [command for command in member.outbox.awaited if isinstance(command, Configure)]
    return sent[-1] if sent else Configure(member.room.game, member.room.settings)


async def after_choice(drafts: Drafts, before: Configure, form: Mapping[str, str]) -> Configure:
    game = chosen([GAME], before, form).get("game", before.game)
    if game != before.game:
        return Configure(game, await usual_settings(drafts, game))
    return Configure(game, drafts.games[game].questions.answered(before.settings, form))
