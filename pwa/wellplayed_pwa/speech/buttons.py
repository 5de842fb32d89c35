"""A screen's actions, as things that can be said."""

from collections.abc import Iterable

from wellplayed_pwa.core import actions
from wellplayed_voice.hearing.buttons import Button
from wellplayed_voice.hearing.outcomes import Action


def buttons_in(declared: Iterable[actions.Action]) -> tuple[Button, ...]:
    return tuple(_button(each) for each in declared if each.label != "Listen")


def _button(action: actions.Action) -> Button:
    if action.command:
        own = action.command.type in ("choose", "target", "roll", "call")
        return Button(action.command, () if own else (action.label,))
    return Button(Action("press", repr(action)), (action.label.partition(".")[0],))
