"""Every screen of the app. Each module has its own `routes`."""

from wellplayed_pwa.routing import Routes
from wellplayed_pwa.screens import (
    backup,
    challenge,
    home,
    packs,
    plan,
    printing,
    saved,
    settings,
    setup,
    together,
    voice,
)
from wellplayed_pwa.screens.table import menu, play, review

ROUTES = Routes(
    module.routes
    for module in (
        home,
        setup,
        play,
        menu,
        review,
        challenge,
        saved,
        settings,
        packs,
        printing,
        plan,
        backup,
        together,
        voice,
    )
)
