"""What can be said, and what is said, on the screens outside a game."""

from wellplayed_engine.games import GAMES
from wellplayed_engine.prose import listed
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Screen
from wellplayed_pwa.screens.setup_choices import QUESTIONS
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.voice.line import VoiceLine
from wellplayed_pwa.voice.narrator import is_listening, is_on
from wellplayed_voice import menu as menus


def menu(phone: Phone, screen: Screen) -> menus.Menu:
    mode = phone.preferences.listening
    if phone.path == "/":
        return menus.home_menu(mode, can_resume=bool(screen.values["unfinished"]))
    if phone.path.startswith("/new/"):
        return menus.setup_menu(screen.values["draft"].game, mode)
    return menus.check_menu(mode) if phone.path == "/voice" else menus.app_menu(mode)


def summary(phone: Phone, screen: Screen) -> list[str]:
    if not is_on(phone):
        return []
    if phone.path == "/":
        lines = ["Well Played."]
    elif phone.path.startswith("/new/"):
        problem = screen.values["editing"].problem
        lines = [problem] if problem else _described(phone, screen.values["draft"])
    else:
        return []
    return [*lines, what_to_say(menu(phone, screen))] if is_listening(phone) else lines


def what_to_say(menu: menus.Menu) -> str:
    return f"Say {listed((f'“{example}”' for example in menu.examples), 'or')}."


def _described(phone: Phone, draft: Draft) -> list[str]:
    seats = (f"the computer as {seat.name}" if seat.computer else seat.name for seat in draft.seats)
    lines = [f"{GAMES[draft.game].TITLE}, with {listed(seats) or 'nobody yet'}."]
    for choice in QUESTIONS[draft.game].worth_stating(draft.settings):
        lines.append(f"{choice.label}: {listed(choice.labels_set(draft.settings))}.")
    signs = VoiceLine(phone).call_signs(draft.seats)
    lines += [f"{name} answers to {sign}." for name, sign in signs]
    if phone.must_confirm_age(draft.game):
        lines.append("Start only if you are all 21 or over.")
    return lines
