"""A short run of the fuzz of room commands. `make soak` is the long one."""

import pytest

from tests.helpers.soak.commands import Fuzzer
from wellplayed_engine.room import management


@pytest.mark.slow
def test_no_run_of_commands_breaks_a_room(database):
    done = Fuzzer(1, database).run(150).done
    assert done["event"] > 50


def test_the_fuzz_would_notice_a_seat_left_to_a_phone_that_has_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(management, "_vacate", lambda room, seat: ())
    with pytest.raises(AssertionError, match="has nobody"):
        Fuzzer(0, tmp_path / "rooms.db").run(1000)
