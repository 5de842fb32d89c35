"""The site's notices.txt as a screen: an installed app has no way back from a file."""

from dataclasses import dataclass

from wellplayed_pwa.core import Answer, RequestContext, Routes, Screen

routes = Routes()


@dataclass
class _Notices:
    markdown: str = ""


@routes.screen("/licences")
async def show(context: RequestContext, notices: _Notices) -> Answer:
    if context.path != "/licences":
        context.effect("read_notices")
    blocks = notices.markdown.replace("`", "").split("\n\n")
    return Screen("screens/settings/licences.html", {"blocks": blocks[1:]})


@routes.signal("/licences")
async def take(context: RequestContext, notices: _Notices) -> None:
    notices.markdown = context.form.get("text", "")
