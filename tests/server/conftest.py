import pytest

from tests.server.phones import Api, Clock
from tests.server.postgres import running_postgres


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    """Where an empty store is: each test that asks runs on both kinds."""
    if request.param == "sqlite":
        return str(tmp_path / "rooms.db")
    return request.getfixturevalue("postgres").empty_database()


@pytest.fixture
def start_api():
    """Starts the API on a database, as often as asked, on one clock."""
    clock, started = Clock(), []

    def start(database, **options):
        started.append(Api(database, clock, **options))
        return started[-1]

    yield start
    for api in started:
        api.rooms.close()


@pytest.fixture
def api(start_api, tmp_path):
    return start_api(tmp_path / "rooms.db")
