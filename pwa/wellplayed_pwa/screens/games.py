"""What the screens ask of a game. `wellplayed_pwa.games` has the answers."""

from typing import Any, ClassVar

from wellplayed_engine import Setup
from wellplayed_engine.games import GAMES
from wellplayed_pwa.core import RequestContext, Routes, rendering
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.setup.questions import Questions
from wellplayed_pwa.screens.setup.seats import FIRST_SEATS, Seats
from wellplayed_pwa.screens.table.view import View
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables import Table


class Game:
    """Its folder also has how.html, and slots.html with its pieces of the shared screens."""

    name: ClassVar[str]
    view_class: ClassVar[type[View[Any]]]
    questions: ClassVar[Questions]
    routes: ClassVar[Routes]
    lessons: ClassVar[dict[str, str]]
    """A first game's line for each `View.step` that needs one."""
    surface: ClassVar[str]
    """The class that gives its screens their look."""
    first_seats: ClassVar[Seats] = FIRST_SEATS
    adults_only: ClassVar[bool] = False

    def __init__(self, context: RequestContext, store: Store, preferences: Preferences) -> None:
        self.context, self.store, self.preferences = context, store, preferences
        self.rules = GAMES[self.name]
        self.title = self.rules.title

    def slot(self, name: str, *arguments: object) -> str:
        """What the macro of that name in its slots.html draws, if it has one."""
        macro = getattr(rendering.macros(f"games/{self.name}/slots.html"), name, None)
        return macro(*arguments) if macro else ""

    @property
    def must_confirm_age(self) -> bool:
        """A device is asked once."""
        return self.adults_only and not self.preferences.adult

    def path_for_code(self, text: str) -> str | None:
        """The screen for what was typed under "Got a code?", if it is a code of this game's own."""
        return None

    async def note_start(self) -> None:
        """Starting a game answers the age question that its start button asked."""
        if self.must_confirm_age:
            await self.preferences.change(adult=True)

    async def note_shown(self, view: Any) -> None:
        """Remember something of a game under way, for `with_history`."""

    async def news(self) -> object:
        """What its `featured` slot shows at the top of Home."""
        return None

    def best(self, kind: str, figure: int) -> str:
        """A personal best in words, for each kind of `PersonalBest` that its rules have."""
        raise NotImplementedError

    def with_history(self, settings: Any) -> Any:
        """The settings for a new game, given what this device has played."""
        return settings

    def for_rematch(self, settings: Any) -> Any:
        """The settings for playing again, after a game with these."""
        return self.with_history(settings)

    async def own_choices(self, draft: Draft) -> list[Choice]:
        """Questions about the draft itself, which depend on what this device keeps."""
        return []

    def with_room_for_all(self, draft: Draft) -> Draft:
        """The draft once a seat has been added."""
        return draft

    def before_saving(self, draft: Draft, name: str) -> Draft:
        """The draft as it is to be kept under a name."""
        return draft

    def after_loading(self, draft: Draft, name: str) -> Draft:
        return draft

    def hands_free(self, draft: Draft) -> Draft:
        """The draft for a game that was started by voice."""
        return draft

    async def setup_for(self, draft: Draft) -> Setup:
        """Raises the reason, if the draft makes no game."""
        return Setup(self.name, draft.seats, self.with_history(draft.settings))


class Games(dict[str, Game]):
    def view_of(self, table: Table) -> View[Any]:
        game = self[table.position.game]
        return game.view_class(table, game.preferences)

    def played_with(self, built_in: str) -> list[Game]:
        return [
            each for each in self.values() if built_in in each.rules.packs(each.rules.Settings())
        ]
