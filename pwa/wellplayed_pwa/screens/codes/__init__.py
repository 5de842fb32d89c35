"""One place for any code or link, scanned, pasted or typed.

An iPhone opens links in its browser, so this is their only way into the installed app.
"""

from dataclasses import dataclass

from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.codes.reading import LeadsNowhere, path_for
from wellplayed_pwa.screens.games import Games

routes = Routes()


@dataclass
class _Attempt:
    text: str = ""
    failure: LeadsNowhere | None = None


@routes.screen("/code")
async def show(context: RequestContext, attempt: _Attempt) -> Answer:
    if context.path != "/code":
        attempt.text, attempt.failure = "", None
    return Screen("screens/codes/code.html", vars(attempt))


@routes.tap("/code")
async def follow(context: RequestContext, games: Games, attempt: _Attempt) -> Answer:
    attempt.text = context.form.get("code", "")
    try:
        return Redirect(path_for(attempt.text, context.device.get("url", ""), games))
    except LeadsNowhere as failure:
        attempt.failure = failure
        return None
