"""Group commit: requests that arrive while the disk is busy are stored together in the next commit.

One worker decides and stores them all. A request is answered, and its entries are sent to the
room, only once its commit is on the disk.
"""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue

from wellplayed_server.rooms.errors import ApiError, no_such_room
from wellplayed_server.rooms.live import Answer, LiveRoom, Request, State
from wellplayed_server.store import Step, Store, StoreUnavailable

_COMMIT_DELAY_SECONDS = 0.004
"""A commit costs as much as several moves, so a busy server lets a few more arrive for each."""

_Outcome = Answer | Exception | None
"""None: it was not stored, because the room had moved on or the request had come before."""


@dataclass
class _Job:
    live: LiveRoom
    request: Request
    outcome: _Outcome = None
    reply: SimpleQueue[_Outcome] = field(default_factory=SimpleQueue)


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._jobs = SimpleQueue[_Job | None]()

    def submit(self, live: LiveRoom, request: Request) -> Answer:
        """Decide a request once, whatever else reaches any process, and return its answer."""
        while True:
            live.catch_up_if_notified()
            steps = live.state.steps
            self._jobs.put(job := _Job(live, request))
            if isinstance(outcome := job.reply.get(), dict):
                return outcome
            if outcome is None and live.has_moved_on(steps):
                continue  # At once: the longer it takes, the likelier it is to lose again.
            if outcome is None and not live.refresh():
                raise no_such_room()
            if isinstance(outcome, ApiError | None) and (earlier := live.answer_to(request.key)):
                return earlier
            if outcome is not None:
                raise outcome

    def run(self) -> None:
        """Work until `stop`."""
        while True:
            taken = [self._jobs.get(), *(self._jobs.get() for _ in range(self._jobs.qsize()))]
            jobs = [job for job in taken if job]
            try:
                latest_steps = self._commit(jobs)
            except Exception as error:
                latest_steps = {}
                for job in jobs:
                    job.outcome = error
            for job in jobs:
                job.reply.put(job.outcome)
            if latest_steps:
                self._store.notify(latest_steps)
            if None in taken:
                return
            if len(latest_steps) > 1:
                time.sleep(_COMMIT_DELAY_SECONDS)

    def stop(self) -> None:
        self._jobs.put(None)

    def _commit(self, jobs: list[_Job]) -> dict[int, int]:
        """Set each job's outcome, and return the latest step of each room that has moved on."""
        drafts: dict[LiveRoom, list[tuple[Step, State]]] = defaultdict(list)
        for job in jobs:
            # A draft from an old state would fail the whole commit. `submit` reports any error.
            with suppress(ApiError, StoreUnavailable):
                job.live.catch_up_if_notified()
        for job in jobs:
            _draft(job, drafts[job.live])
        refused = self._store.add_steps(
            [[step for step, _ in own] for own in drafts.values() if own]
        )
        for job in jobs:
            if job.live.row.id in refused:
                job.outcome = None
        latest_steps = {}
        for live, own in drafts.items():
            for step, state in () if live.row.id in refused else own:
                live.advance(step, state)
                latest_steps[step.room] = step.number
        return latest_steps


def _draft(job: _Job, drafts: list[tuple[Step, State]]) -> None:
    """Decide a request as if its room's earlier drafts were stored, and add it to them."""
    if any(step.key == job.request.key for step, _ in drafts):
        return  # A second copy: it will find the first one's answer.
    try:
        before = drafts[-1][1] if drafts else job.live.state
        step, state, job.outcome = job.live.draft(before, job.request)
        drafts.append((step, state))
    except Exception as error:
        job.outcome = error
