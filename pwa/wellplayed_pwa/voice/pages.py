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
    rules, questions = GAMES[draft.game], QUESTIONS[draft.game]
    seats = (f"the computer as {s.name}" if s.computer else s.name for s in draft.seats)
    defaults = rules.Settings()
    changed = (
        choice
        for choice in questions.more
        if getattr(draft.settings, choice.field) != getattr(defaults, choice.field)
    )
    lines = [f"{rules.TITLE}, with {listed(seats) or 'nobody yet'}."]
    for choice in (*questions.main, *changed):
        if choice.applies(draft.settings):
            answers = choice.answers.items()
            picked = (label for value, label in answers if choice.is_set(draft.settings, value))
            lines.append(f"{choice.label}: {listed(picked)}.")
    signs = VoiceLine(phone).call_signs(draft.seats)
    lines += [f"{name} answers to {sign}." for name, sign in signs]
    if draft.game == "calories" and not phone.preferences.adult:
        lines.append("Start only if you are all 21 or over.")
    return lines
