"""What can be asked for by voice on any screen, and needs more than a table to answer."""

from wellplayed_engine.prose import listed
from wellplayed_pwa.core import RequestContext, Routes
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.records import personal_bests
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.recordbook import Records
from wellplayed_pwa.tables.session import Session
from wellplayed_voice.hearing.words import words_of

routes = Routes()


@routes.signal("/said/games")
async def list_games(games: Games, commentary: Commentary) -> None:
    titles = listed((game.title for game in games.values()), "or")
    commentary.answer([f"You can play {titles}."], shown=True)


@routes.signal("/said/rules")
async def give_rules(context: RequestContext, games: Games, commentary: Commentary) -> None:
    if game := context.form["value"]:
        commentary.answer(words_of(game).rules, shown=True)
    else:
        title = next(iter(games.values())).title
        commentary.answer([f"Which game? Say “how do I play {title}”, or another."], shown=True)


@routes.signal("/said/best")
async def give_best(
    context: RequestContext,
    games: Games,
    session: Session,
    records: Records,
    preferences: Preferences,
    commentary: Commentary,
) -> None:
    """In the game that was named, or else the one in play, or else in each."""
    table, book = session.at_hand, await records.read()
    name = context.form["value"] or (table and table.position.game)
    lines = [
        f"{game.title}. {best}."
        for game in ([games[name]] if name else games.values())
        for best in personal_bests(book, game, preferences.owner_name)
    ]
    commentary.answer(lines or ["You have no best result here yet."], shown=True)


@routes.signal("/said/last_result")
async def give_last_result(saved: SavedGames, games: Games, commentary: Commentary) -> None:
    finished = (game for game in (await saved.summaries()).values() if game and game.over)
    if game := next(finished, None):
        winners = listed(game.names[seat] for seat in game.winners) or "Nobody"
        line = f"{winners} won the last game, which was {games[game.game].title}."
    else:
        line = "No game has been finished yet."
    commentary.answer([line], shown=True)
