"""After every request: say what has happened, and listen for what can happen next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from wellplayed_engine.game import Event
from wellplayed_pwa.core import RequestContext, Screen
from wellplayed_pwa.core.actions import Action
from wellplayed_pwa.core.context import Notice
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.microphone_line import TROUBLES
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_pwa.speech.screen import FREQUENT_SOUNDS, SOUNDS, SpokenScreen
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table, beaten
from wellplayed_pwa.tables.session import Session
from wellplayed_voice.hearing.game_menu import game_menu
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.starting import Catalogue
from wellplayed_voice.hearing.vocabulary import Vocabulary

_MOST_READ_OUT = 8


@dataclass
class Conversation:
    context: RequestContext
    preferences: Preferences
    session: Session
    narrator: Narrator
    hearing: Hearing
    commentary: Commentary
    catalogue: Catalogue
    screen = SpokenScreen("")
    # How things stood after the last request, so that only a change is remarked on.
    _notice: Notice | None = None
    _mic: object = None
    _heard_at = -inf
    _turn: object = None
    _place = ""

    def follow(self, screen: Screen) -> None:
        context, hearing = self.context, self.hearing
        table = self.session.at_hand if screen.live else self.session.in_view
        self.screen = screen if isinstance(screen, SpokenScreen) else SpokenScreen(screen.template)
        if context.touched and not context.request.path.startswith("/voice/"):
            self.commentary.put_away()
            hearing.drop_question()
        if hearing.is_on or self.screen.needs_words:
            hearing.ask_for_words()

        if table:
            self.commentary.follow_game(table, self.session.news)
        else:
            self.commentary.follow_page([*self.screen.summary] if self.narrator.is_on else [])
        if self.session.at_hand:
            hearing.expect(partial(self._game_menu, self.session.at_hand))
        else:
            hearing.expect(self._page_menu)

        mic = context.device.get("mic")
        if mic != self._mic and mic in TROUBLES:
            context.tell(TROUBLES[mic])
        if context.notice and context.notice != self._notice:
            self.narrator.say([context.notice.text])
        self.narrator.carry_on()
        self._play_sound(table, asking=self._invite())
        self._notice, self._mic, self._heard_at = context.notice, mic, hearing.heard_at

    def _invite(self) -> bool:
        """Open the players' turn to speak, once for each. True if an answer is due in it."""
        if not (listener := self.hearing.listener) or self.narrator.caption:
            return False
        menu = listener.menu
        turn = (
            self.context.path,
            self.narrator.quiet_since,
            menu.onward,
            menu.due and (menu.round, menu.examples),
        )
        if turn == self._turn:
            return False
        self._turn = turn
        listener.invite(self.context.clock())
        return listener.awaits_answer

    def see(self, actions: Sequence[Action]) -> None:
        """Once a screen is drawn, its buttons can be said, and a plain page says what they are."""
        self.hearing.see(actions)
        place = self.context.path if self.hearing.listener else ""
        if place and place != self._place and not (self.session.in_view or self.screen.summary):
            labels = dict.fromkeys(each.group or each.label for each in actions if not each.means)
            self.commentary.read_out_buttons([*[*labels][:_MOST_READ_OUT], "go back"])
            self.narrator.carry_on()
        self._place = place

    def _page_menu(self, vocabulary: Vocabulary) -> Menu:
        mode, catalogue = self.preferences.listening, self.catalogue
        return replace(self.screen.menu, vocabulary=vocabulary, mode=mode, catalogue=catalogue)

    def _game_menu(self, table: Table, vocabulary: Vocabulary) -> Menu:
        onward = self.commentary.script(table).onward()
        return game_menu(
            table.position,
            table.pack,
            table.now(),
            vocabulary,
            seats=table.seats,
            mode=self.preferences.listening,
            person_reads=self._somebody_else_reads(table),
            in_view=bool(self.session.in_view),
            catalogue=self.catalogue,
            onward=onward if onward and self.narrator.is_on and table.allows(onward) else None,
        )

    def _somebody_else_reads(self, table: Table) -> bool:
        """Whether the microphone may hear the card read out, by a person or by another phone."""
        if (reader := self.screen.reader) is None:
            return False
        app_reads = self.narrator.is_on and self.narrator.has_voice
        return not table.narrates or (reader in table.position.state.people and not app_reads)

    def _play_sound(self, table: Table | None, *, asking: bool) -> None:
        earned = {self._sound_of(each.event, table) for each in self.session.news if table}
        earned.add("heard" if self.hearing.heard_at != self._heard_at else None)
        earned.add("ask" if asking else None)
        sound = next((name for name in SOUNDS if name in earned), None)
        if sound and self.preferences.sounds and not self.context.device.get("hidden"):
            # A phone that buzzes on a bench at every roll would talk over the players.
            vibrate = sound not in FREQUENT_SOUNDS or not self.hearing.is_on
            self.context.effect("sound", sound=sound, vibrate=vibrate)

    def _sound_of(self, event: Event, table: Table) -> str | None:
        if event.type == "won":
            return "lost" if beaten(table) else "won"
        people = table.position.state.people
        named = event.seats_named or people
        ours = [seat for seat in named if seat in table.seats and seat in people]
        return self.screen.sound_of(event, ours[0]) if ours else None
