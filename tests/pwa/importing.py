"""Importing a pack, through its screens."""

from tests.helpers.spreadsheets import CARD_ROWS, as_text
from wellplayed_pwa.core.web import Upload


def offered(player, rows=CARD_ROWS, name="Mine"):
    upload = Upload(f"{name}.csv", as_text(rows).encode())
    return player.visit("/packs/import").request("POST", "/packs/import", files={"file": upload})


def imported(player, rows=CARD_ROWS, name="Mine"):
    return offered(player, rows, name).tap("Keep this pack")
