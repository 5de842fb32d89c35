"""Every screen that is no one game's own. A folder has its handlers, templates and styles."""

from wellplayed_pwa.core import Routes
from wellplayed_pwa.screens import (
    backup,
    big_screen,
    cards,
    challenge,
    codes,
    home,
    install,
    owner,
    packs,
    plan,
    records,
    rooms,
    saved,
    settings,
    voice,
)
from wellplayed_pwa.screens.common import undo
from wellplayed_pwa.screens.printing import printer
from wellplayed_pwa.screens.setup import editing
from wellplayed_pwa.screens.table import menu, play

_PLAYING = (home, install, codes, editing, play, cards, menu, challenge, rooms, big_screen)
_STORED = (saved, records, settings, owner, voice, packs, plan, printer, backup, undo)
routes = Routes(module.routes for module in (*_PLAYING, *_STORED))
