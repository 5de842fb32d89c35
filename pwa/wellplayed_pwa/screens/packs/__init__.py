"""The player's own packs: importing, writing and editing them, and choosing them for a game."""

from wellplayed_pwa.core import Routes
from wellplayed_pwa.screens.packs import diets, editor, food_search, importing, library, preview

routes = Routes(
    module.routes for module in (library, importing, editor, food_search, preview, diets)
)
