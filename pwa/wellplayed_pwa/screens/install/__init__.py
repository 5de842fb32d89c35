"""Getting the app onto a home screen: this phone's, and other people's."""

from wellplayed_pwa.core import Answer, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.qr import is_only_here, qr_code
from wellplayed_pwa.screens.install.first_visit import STEPS, FirstVisit, way_to_install

routes = Routes()


@routes.screen(STEPS)
async def steps(context: RequestContext, first_visit: FirstVisit) -> Answer:
    values = {"way": way_to_install(context.device), "onward": first_visit.onward}
    return Screen("screens/install/install.html", values)


@routes.tap("/install/later")
async def not_now(first_visit: FirstVisit) -> None:
    first_visit.on_home = False


@routes.screen("/pass-on")
async def pass_on(context: RequestContext) -> Answer:
    return Screen("screens/install/pass_on.html", _address(context))


@routes.screen("/print/poster")
async def poster(context: RequestContext) -> Answer:
    return Screen("screens/install/poster.html", _address(context))


def _address(context: RequestContext) -> dict[str, object]:
    url = context.device.get("url", "./")
    return {"link": url, "qr": qr_code(url), "only_here": is_only_here(url)}
