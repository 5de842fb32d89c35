"""Playing together, each on their own phone. The game itself is on the screens of any table."""

from wellplayed_pwa.routing import Routes
from wellplayed_pwa.screens.together import big_screen, entrance, leaving, lobby, signals

routes = Routes(module.routes for module in (entrance, lobby, leaving, big_screen, signals))
