"""Six Cards in a room: phones, a latecomer, the big screen and the host."""

from tests.pwa.rooms.linked import Linked, a_class, sync


def test_the_big_screen_counts_choices_and_names_only_leaders_and_the_host_gets_the_misses(api):
    ana, ben, screen, rest = a_class(api, 12)
    ana.choose("countdown", 30).sync().tap("Start$").sync()
    for phone in rest:
        phone.do("choose", value=2)
    sync(ana, ben, screen)
    assert "10 of 12 have chosen" in screen.text
    assert not ben.find("Reveal|Pause")
    assert "You join at the next card" in Linked(api).join(ana.code, "Cy").text
    ana.step().sync().tap("Reveal now")
    sync(ana, ben, screen)
    assert screen.page.texts(".takers")[:2] == ["1", "10"]
    for _ in range(5):
        ana.tap("Next card").sync().step().sync().tap("Reveal now").sync()
    ana.tap("See the result")
    sync(ana, ben)
    assert "The hardest cards" in ana.text
    assert "The hardest cards" not in ben.text
    assert ben.page.texts(".record-lines b") == [f"Best: {ben.state.right(1)} of 6"]
    listed = screen.sync().page.texts(".big-standings b")
    assert 0 < len(listed) <= 6
    assert "Cy" not in listed
    records = ana.visit("/records").page.texts("h2")
    assert records == ["Six Cards", "How often Ana picks best"]


def test_nobody_joins_a_finished_game_but_anybody_may_join_the_next(api):
    ana, *_ = a_class(api, 2)
    ana.tap("Start$").sync()
    for _ in range(6):
        ana.step().sync().tap("Reveal now").sync().tap("Next card|See the result").sync()
    assert "That game is over" in Linked(api).join(ana.code, "Cy").text
    assert len(ana.sync().state.seats) == 2
    ana.tap("Play again").sync()
    assert "You join at the next card" in Linked(api).join(ana.code, "Cy").text
