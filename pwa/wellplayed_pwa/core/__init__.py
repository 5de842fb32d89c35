"""A request, and the ways to answer it: routing, parts, rendering and fragments."""

from wellplayed_pwa.core.context import RequestContext as RequestContext
from wellplayed_pwa.core.routing import Abort as Abort
from wellplayed_pwa.core.routing import Answer as Answer
from wellplayed_pwa.core.routing import Redirect as Redirect
from wellplayed_pwa.core.routing import Routes as Routes
from wellplayed_pwa.core.routing import Screen as Screen
