"""My plan: the Healthy Years board for real life."""

from wellplayed_pwa.routing import Routes
from wellplayed_pwa.screens.plan import days, habits, people

routes = Routes(module.routes for module in (people, days, habits))
