"""After every request: say what has happened, and listen for what can happen next."""

from math import inf

from wellplayed_engine import calories
from wellplayed_pwa.phone import Notice, Phone
from wellplayed_pwa.routing import Screen
from wellplayed_pwa.screens.table.access import table_in_view
from wellplayed_pwa.tables import Table
from wellplayed_pwa.voice import narrator, pages, sounds
from wellplayed_pwa.voice.commentary import Commentary
from wellplayed_pwa.voice.ears import Ears
from wellplayed_pwa.voice.line import TROUBLES
from wellplayed_pwa.voice.narrator import Narrator
from wellplayed_voice.game_menu import game_menu
from wellplayed_voice.menu import Menu
from wellplayed_voice.vocabulary import Vocabulary


class _Seen:
    """How things stood after the last request, so that only a change is remarked on."""

    notice: Notice | None = None
    mic: object = None
    heard_at = -inf


def follow(phone: Phone, screen: Screen) -> None:
    ears, commentary, seen = phone.part(Ears), phone.part(Commentary), phone.part(_Seen)
    table = table_in_view(phone)
    if phone.touched and not phone.request.path.startswith("/voice/"):
        commentary.put_away()
    if narrator.is_listening(phone) or phone.path.startswith("/new/"):
        ears.ask_for_words(phone)

    if table:
        commentary.follow_game(phone, table)
        ears.expect(phone, lambda vocabulary: _game_menu(phone, table, vocabulary))
    else:
        commentary.follow_page(phone, pages.summary(phone, screen))
        ears.expect(phone, lambda _: pages.menu(phone, screen))

    mic, voice = phone.device.get("mic"), phone.part(Narrator)
    if mic != seen.mic and mic in TROUBLES:
        phone.tell(TROUBLES[mic])
    if phone.notice and phone.notice != seen.notice:
        voice.say(phone, [phone.notice.text])
    sounds.play(phone, table, heard=ears.heard_at != seen.heard_at)
    seen.notice, seen.mic, seen.heard_at = phone.notice, mic, ears.heard_at
    voice.carry_on(phone)


def _game_menu(phone: Phone, table: Table, vocabulary: Vocabulary) -> Menu:
    return game_menu(
        table.position,
        table.now(),
        vocabulary,
        seats=table.seats,
        mode=phone.preferences.listening,
        person_reads=_somebody_else_reads(phone, table),
    )


def _somebody_else_reads(phone: Phone, table: Table) -> bool:
    """Whether the microphone may hear the card read out, by a person or by another phone."""
    state = table.position.state
    if not isinstance(state, calories.GameState):
        return False
    app_reads = narrator.is_on(phone) and phone.part(Narrator).has_voice
    return not table.narrates or (state.reader in state.people and not app_reads)
