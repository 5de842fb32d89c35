import asyncio
from concurrent.futures import ThreadPoolExecutor

from tests.browser.platform.driving import python_worker, store
from tests.browser.platform.probe import call
from wellplayed_pwa.storage.store import MemoryStore

CALLS = [
    ("write", {"a/2": "two", "a/10": "ten", "a/": "", "a0": "李🎲", "10": "x", "9": "y"}),
    ("get", "a0"),
    ("get", "a/"),
    ("get", "missing"),
    ("scan", ""),
    ("scan", "a/"),
    ("scan", "a/", "a/"),
    ("scan", "a/", "a/10"),
    ("scan", "a/", "0"),
    ("scan", "a/", "z"),
    ("write", {"a/2": None, "b": "new"}, {"a/10": "ten", "b": None}),
    ("write", {"a0": "lost"}, {"b": None}),
    ("write", {"a0": "lost"}, {"a/": None}),
    ("write", {"a0": "lost"}, {"a/10": "ten", "missing": "there"}),
    ("scan", ""),
]
FAIL = """([owner, method, name, spared, times]) => {
    const { prototype } = self[owner];
    const original = prototype[method];
    prototype[method] = function (...values) {
        if (spared-- <= 0 && times-- > 0) throw new DOMException("", name);
        return original.apply(this, values);
    };
}"""


def test_indexeddb_answers_as_the_memory_store_does(probe):
    async def in_memory():
        memory = MemoryStore()
        return [await call(memory, *each) for each in CALLS]

    with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop.
        expected = thread.submit(asyncio.run, in_memory()).result()
    assert expected.count("Conflict()") == 3
    assert [store(probe.page, *each) for each in CALLS] == expected


def test_a_stale_tab_is_refused_and_a_killed_browser_loses_nothing(probe):
    other = probe.new_tab()
    assert store(other, "write", {"game": "theirs"}, {"game": None}) is None
    assert store(probe.page, "write", {"game": "ours"}, {"game": None}) == "Conflict()"
    assert store(probe.kill().open().page, "get", "game") == "theirs"


def test_a_lost_connection_is_reopened_once_and_a_failed_write_changes_nothing(probe):
    page, worker = probe.page, python_worker(probe.page)
    worker.evaluate(FAIL, ["IDBDatabase", "transaction", "UnknownError", 0, 1])
    assert store(page, "write", {"kept": "yes"}) is None
    worker.evaluate(FAIL, ["IDBDatabase", "transaction", "UnknownError", 0, 2])
    assert store(page, "get", "kept") == "StorageFailed('UnknownError')"
    worker.evaluate(FAIL, ["IDBObjectStore", "put", "QuotaExceededError", 1, 1])
    assert store(page, "write", {"a": "1", "b": "2"}) == "StorageFailed('QuotaExceededError')"
    assert store(page, "scan", "") == [["kept", "yes"]]
