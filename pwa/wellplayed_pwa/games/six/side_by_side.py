"""Phones with no network deal the same cards from three words."""

import re
import secrets
from dataclasses import dataclass, replace

from wellplayed_engine import Refused, packs
from wellplayed_engine.packs import Pack
from wellplayed_engine.packs.diets import presuming_no_alcohol
from wellplayed_engine.packs.model import Diet
from wellplayed_engine.packs.shipped import EDITION
from wellplayed_engine.six import Settings, codes
from wellplayed_engine.six.settings import DEALS
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes
from wellplayed_pwa.games.six.alone import Alone
from wellplayed_pwa.games.six.questions import ASKS
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.speech.screen import SpokenScreen
from wellplayed_voice.hearing.menu import Menu

routes = Routes()


@dataclass
class _Decks:
    alone: Alone
    shelf: PackShelf

    async def deal_of(self, code: str) -> tuple[Settings, Pack]:
        codes.words_in(code)  # A slip is refused before any pack is read.
        # A check can match by chance, so an old code tries its own edition before a newer one.
        built_in = [packs.builtin("everyday", edition) for edition in range(1, EDITION + 1)]
        try:
            return codes.deal_of(code, [*built_in, *_both_ways(await self.alone.pack_in_use())])
        except Refused:
            own = (each for pack in await self.shelf.all_with_cards() for each in _both_ways(pack))
            return codes.deal_of(code, (pack.over(deck) for pack in own for deck in built_in))

    async def code_for(self, settings: Settings) -> str:
        """One that no other pack or question would take for its own."""
        ways = _both_ways(await self.alone.pack_in_use())
        pack = ways[0 if "no alcohol" in (await self.alone.draft()).settings.diet else -1]
        while True:
            dealt = replace(settings, deal=secrets.choice(DEALS))
            code = codes.code_for(dealt, pack)
            found, its_pack = await self.deal_of(code)
            is_ours = found == dealt and its_pack is pack
            if is_ours or codes.backs(found, its_pack) == codes.backs(dealt, pack):
                return code


def _both_ways(pack: Pack) -> list[Pack]:
    """A code has No alcohol by default. Only if it was chosen does it drop unmarked foods."""
    lenient = presuming_no_alcohol(pack)
    return [pack] if lenient is pack else [pack, lenient]


@dataclass
class _Typed:
    code: str = ""
    problem: str = ""
    heard: tuple[str, ...] = ()


def path_for(text: str) -> str | None:
    """With one word wrong, it is still a code, and its screen says which."""
    words = re.findall("[a-z]+", text.lower())
    known = sum(word in codes.words() for word in words)
    return f"/six/code/{'-'.join(words)}" if len(words) == codes.LENGTH and known > 1 else None


@routes.screen("/six/code")
async def new_code(alone: Alone, decks: _Decks, context: RequestContext) -> Answer:
    usual: Settings = (await alone.draft()).settings
    diet: tuple[Diet, ...] = usual.diet if usual.alcohol else (*usual.diet, "no alcohol")
    try:
        code = await decks.code_for(Settings(usual.asks, diet=diet))
    except Refused as reason:
        context.tell(str(reason))
        return Redirect("/new/six")
    return Redirect(f"/six/code/{code.replace(' ', '-')}")


@routes.screen("/six/code/<words>")
async def show(words: str, context: RequestContext, decks: _Decks, typed: _Typed) -> Answer:
    if not context.path.startswith("/six/code/"):
        typed.code = typed.problem = ""
    try:
        settings, _ = await decks.deal_of(words)
    except Refused as reason:
        settings, typed.code, typed.problem = None, words.replace("-", " "), str(reason)

    own = codes.words_in(words) if settings else []
    summary = [typed.problem or f"The words are: {', '.join(own)}."]
    return SpokenScreen(
        "games/six/side_by_side.html",
        {"words": own, "settings": settings, "typed": typed, "asks": ASKS.answers},
        menu=Menu(suggestions=["start"], dictation=codes.words()),
        summary=summary,
    )


@routes.tap("/six/code/<words>")
async def start(words: str, context: RequestContext, decks: _Decks, typed: _Typed) -> Answer:
    """Words in the box win over the phone's own, which would quietly deal other cards."""
    entered = context.form.get("code", typed.code).strip()
    try:
        return await decks.alone.start(*await decks.deal_of(entered or words))
    except Refused as reason:
        typed.code, typed.problem = entered, str(reason)
        return None


@routes.signal("/said/dictated")
async def take_down(context: RequestContext, decks: _Decks, typed: _Typed) -> Answer:
    """Talk is full of these words, so only the last three count, and only if they are a code."""
    said = context.form["value"].split()
    typed.heard = (*typed.heard, *said)[-codes.LENGTH :]
    try:
        await decks.deal_of(code := "-".join(typed.heard))
    except Refused:
        if len(said) == codes.LENGTH:
            raise
        return None
    typed.code = typed.problem = ""
    return Redirect(f"/six/code/{code}")
