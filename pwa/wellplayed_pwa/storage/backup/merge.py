"""Merging a backup into what a device holds. Nothing readable is lost, and nothing is doubled."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count

from wellplayed_engine import Save
from wellplayed_engine.packs import Pack, limits
from wellplayed_engine.plan import Plan
from wellplayed_engine.seats import MAX_NAME_LENGTH, same_name
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.storage import challenges, own_packs, plans, setups
from wellplayed_pwa.storage.backup.file import Backup, SavedGame, SavedSetup
from wellplayed_pwa.storage.backup.gather import named_setups, readable_packs
from wellplayed_pwa.storage.games import SavedGames, Unreadable
from wellplayed_pwa.storage.store import Store


@dataclass
class Tally:
    added: Counter[str] = field(default_factory=Counter)
    updated: Counter[str] = field(default_factory=Counter)
    already_here: Counter[str] = field(default_factory=Counter)


class Merge:
    """Copies are looked for only among what was here before: two alike in a backup stay two."""

    def __init__(self, store: Store, games: SavedGames) -> None:
        self._store, self._games = store, games
        self._tally = Tally()
        self._listed: set[str] = set()
        self._by_seed: dict[str, list[str]] = defaultdict(list)

    async def look_around(self) -> None:
        """Once, before the first batch."""
        self._listed = set(await self._games.summaries())
        async for game_id, header in self._games.headers():
            self._by_seed[header.seed].append(game_id)

    async def take_in(self, batch: Backup) -> Tally:
        """Gives the tally of all the batches so far."""
        await self._merge_games(batch.games)
        pack_names = await self._merge_packs(batch.packs) if batch.packs else {}
        await self._merge_plans(batch.plans)
        await self._merge_setups(batch.setups, pack_names)
        return deepcopy(self._tally)

    async def _merge_games(self, incoming: tuple[SavedGame, ...]) -> None:
        incoming_ids = {game.id for game in incoming}
        for game in incoming:
            header = replace(game.save, events=())
            alike = (await self._saves(self._by_seed.get(header.seed, ()))).items()
            copies = {key: ours for key, ours in alike if replace(ours, events=()) == header}
            # A copy that the backup holds under its own id is not this game's to bring up to date.
            unclaimed = copies.keys() - (incoming_ids - {game.id})
            behind = [key for key in unclaimed if _leads_to(copies[key], game.save)]
            if any(_leads_to(game.save, ours) for ours in copies.values()):
                self._tally.already_here["game"] += 1
            elif behind:
                ours = await self._games.open(game.id if game.id in behind else min(behind))
                await self._games.append(ours, game.save.events[ours.position.version :])
                self._tally.updated["game"] += 1
            else:
                await self._add_game(game, taken=game.id in self._listed)

    async def _add_game(self, game: SavedGame, taken: bool) -> None:
        """Beside a copy that went on differently; in place of one that is damaged."""
        if taken and not await self._saves([game.id]):
            await self._store.write(await self._games.removal(game.id))
            taken = False
        added = await self._games.add(game.save, game.pack, "" if taken else game.id, game.played)
        if game.challenge:
            await challenges.write(self._store, added.id, game.challenge)
        self._tally.added["game"] += 1

    async def _saves(self, ids: Iterable[str]) -> dict[str, Save]:
        saves = {}
        for game_id in ids:
            with suppress(Unreadable):
                await self._games.open(game_id)  # Raises unless the log replays.
                saves[game_id], _ = await self._games.whole(game_id)
        return saves

    async def _merge_plans(self, incoming: tuple[Plan, ...]) -> None:
        for plan in incoming:
            ours = None
            with suppress(Malformed):
                ours = await plans.read(self._store, plan.id)
            merged = await self._named_apart(ours.merged(plan) if ours else plan)
            if merged == ours:
                self._tally.already_here["plan"] += 1
            else:
                await plans.write(self._store, merged)
                (self._tally.updated if ours else self._tally.added)["plan"] += 1

    async def _named_apart(self, plan: Plan) -> Plan:
        """A seat is dealt the plan that has its name, so no two may share one."""
        others = [each.name for each in await plans.readable(self._store) if each.id != plan.id]
        names = _names_like(plan.name, MAX_NAME_LENGTH)
        free = (name for name in names if not any(same_name(name, other) for other in others))
        return replace(plan, name=next(free))

    async def _merge_packs(self, incoming: tuple[Pack, ...]) -> dict[str, str]:
        """Gives the name that each pack of the backup has on this device."""
        here, names = await readable_packs(self._store), {}
        taken = {pack.name for pack in here}
        for pack in incoming:
            if twins := [ours.name for ours in here if replace(ours, name=pack.name) == pack]:
                names[pack.name] = pack.name if pack.name in twins else twins[0]
                self._tally.already_here["pack"] += 1
                continue
            name = names[pack.name] = _free_name(pack.name, taken, limits.NAME_CHARACTERS)
            taken.add(name)
            await self._store.write(own_packs.changes_for(replace(pack, name=name)))
            self._tally.added["pack"] += 1
        return names

    async def _merge_setups(
        self, incoming: tuple[SavedSetup, ...], pack_names: dict[str, str]
    ) -> None:
        here = [ours.draft for ours in await named_setups(self._store)]
        for setup in incoming:
            packs = tuple(pack_names.get(name, name) for name in setup.draft.packs)
            if (draft := replace(setup.draft, packs=packs)) in here:
                self._tally.already_here["set-up"] += 1
                continue
            taken = await setups.read_all(self._store, draft.game)
            await setups.write(self._store, draft, _free_name(setup.name, taken, MAX_NAME_LENGTH))
            self._tally.added["set-up"] += 1


def _leads_to(earlier: Save, later: Save) -> bool:
    return later.events[: len(earlier.events)] == earlier.events


def _free_name(name: str, taken: Container[str], longest: int) -> str:
    return next(name for name in _names_like(name, longest) if name not in taken)


def _names_like(name: str, longest: int) -> Iterator[str]:
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    return (name[: longest - len(ending)] + ending for ending in endings)
