"""Merging a backup into what a device holds. Nothing readable is lost, and nothing is doubled."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from operator import eq, methodcaller
from typing import Any

from wellplayed_engine import Save
from wellplayed_engine.packs import Pack, limits
from wellplayed_engine.plan import Plan
from wellplayed_engine.seats import MAX_NAME_LENGTH, same_name
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.storage import own_packs, plans, setups
from wellplayed_pwa.storage.backup.file import Library, SavedSetup
from wellplayed_pwa.storage.backup.gather import named_setups, readable_packs
from wellplayed_pwa.storage.games import RawGame, SavedGames, Summary
from wellplayed_pwa.storage.store import Store


@dataclass
class Tally:
    added: Counter[str] = field(default_factory=Counter)
    updated: Counter[str] = field(default_factory=Counter)
    already_here: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return (self.added + self.updated + self.already_here)["game"]


@dataclass
class GameMerge:
    """Copies are looked for only among what was here before: two alike in a backup stay two."""

    store: Store
    games: SavedGames
    tally: Tally
    _listed: dict[str, Summary | None] = field(default_factory=dict)
    _by_seed: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))

    async def look_around(self) -> None:
        """Once, before the first batch."""
        self._listed = await self.games.summaries()
        for game_id, header in (await self.games.headers()).items():
            self._by_seed[str(header.get("seed"))][game_id] = header

    async def take_in(self, batch: list[RawGame], packs: dict[str, str]) -> None:
        """Takes out of `packs` those that it stores."""
        ids = {game.id for game in batch}
        new = [await self._with_free_id(game) for game in batch if not await self._has(game, ids)]
        used = {game.save["pack"] for game in batch} & packs.keys()
        await self.games.add_raw(new, {digest: packs.pop(digest) for digest in used})
        self.tally.added["game"] += len(new)

    async def _has(self, game: RawGame, batch_ids: set[str]) -> bool:
        """Whether the device has this game. If its copy is behind, that is brought up to date."""
        alike = self._by_seed[game.save["seed"]]
        with suppress(Malformed):
            # The usual copy needs no replay: it is the very same data, under the same id.
            header = self._listed.get(game.id) and alike.get(game.id)
            if header and header | {"events": await self.games.log(game.id)} == game.save:
                self.tally.already_here["game"] += 1
                return True
        with suppress(Malformed):
            return bool(alike) and await self._has_copy(game, await self._saves(alike), batch_ids)
        return False

    async def _has_copy(self, game: RawGame, alike: dict[str, Save], batch_ids: set[str]) -> bool:
        theirs = Save.from_data(game.save)
        if any(_leads_to(theirs, ours) for ours in alike.values()):
            self.tally.already_here["game"] += 1
            return True
        # A copy that the backup holds under its own id is not this game's to bring up to date.
        unclaimed = alike.keys() - (batch_ids - {game.id})
        if behind := [key for key in unclaimed if _leads_to(alike[key], theirs)]:
            ours = await self.games.open(game.id if game.id in behind else min(behind))
            later = theirs.events[ours.position.version :]
            await self.games.append(ours, later, game.summary.played)
            self.tally.updated["game"] += 1
        return bool(behind)

    async def _with_free_id(self, game: RawGame) -> RawGame:
        """Beside a copy that went on differently; in place of one that is damaged."""
        if game.id in self._listed:
            if await self._saves([game.id]):
                return replace(game, id=secrets.token_hex(6))
            removal = await self.games.removal(game.id)
            await self.store.write({key: None for key in removal if not key.startswith("pack/")})
        return game

    async def _saves(self, ids: Iterable[str]) -> dict[str, Save]:
        saves = {}
        for game_id in ids:
            with suppress(Malformed):
                saves[game_id], _ = await self.games.whole(game_id)
        return saves


@dataclass
class LibraryMerge:
    store: Store
    tally: Tally

    async def take_in(self, library: Library) -> None:
        pack_names = await self._merge_packs(library.packs) if library.packs else {}
        await self._merge_plans(library.plans)
        await self._merge_setups(library.setups, pack_names)

    async def _merge_plans(self, incoming: tuple[Plan, ...]) -> None:
        names = {each.id: each.name for each in await plans.readable(self.store)}
        for plan in incoming:
            ours = None
            with suppress(Malformed):
                ours = await plans.read(self.store, plan.id)
            merged = ours.merged(plan) if ours else plan
            # A seat is dealt the plan that has its name, so no two may share one.
            others = [name for key, name in names.items() if key != plan.id]
            names[plan.id] = _free_name(merged.name, others, MAX_NAME_LENGTH, same_name)
            merged = replace(merged, name=names[plan.id])
            if merged == ours:
                self.tally.already_here["plan"] += 1
            else:
                await plans.write(self.store, merged)
                (self.tally.updated if ours else self.tally.added)["plan"] += 1

    async def _merge_packs(self, incoming: tuple[Pack, ...]) -> dict[str, str]:
        """Gives the name that each pack of the backup has on this device."""
        here, names = await readable_packs(self.store), {}
        taken = {pack.name for pack in here}
        for pack in incoming:
            if twins := [ours.name for ours in here if replace(ours, name=pack.name) == pack]:
                names[pack.name] = pack.name if pack.name in twins else twins[0]
                self.tally.already_here["pack"] += 1
                continue
            name = names[pack.name] = _free_name(pack.name, taken, limits.NAME_CHARACTERS)
            taken.add(name)
            changes = own_packs.changes_for(replace(pack, name=name))
            await self.store.update(methodcaller("write", changes))
            self.tally.added["pack"] += 1
        return names

    async def _merge_setups(
        self, incoming: tuple[SavedSetup, ...], pack_names: dict[str, str]
    ) -> None:
        here = [ours.draft for ours in await named_setups(self.store)]
        for setup in incoming:
            packs = tuple(pack_names.get(name, name) for name in setup.draft.packs)
            if (draft := replace(setup.draft, packs=packs)) in here:
                self.tally.already_here["set-up"] += 1
                continue
            taken = await setups.read_all(self.store, draft.game)
            await setups.write(self.store, draft, _free_name(setup.name, taken, MAX_NAME_LENGTH))
            self.tally.added["set-up"] += 1


def _leads_to(earlier: Save, later: Save) -> bool:
    return replace(later, events=later.events[: len(earlier.events)]) == earlier


def _free_name(
    name: str, taken: Collection[str], longest: int, same: Callable[[str, str], bool] = eq
) -> str:
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: longest - len(ending)] + ending for ending in endings)
    return next(name for name in names if not any(same(name, other) for other in taken))
