"""Printing. Each screen shows its pages as they will come out, and the browser prints them."""

from wellplayed_pwa.routing import Routes
from wellplayed_pwa.screens.printing import boxed_game, habits, options

routes = Routes(module.routes for module in (options, boxed_game, habits))
