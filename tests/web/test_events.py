"""Pages of events, for several seats at once."""

import json
from contextlib import closing

import pytest
from campaigns import started

from rollwright.campaign.sharing.players import Players
from rollwright.campaign.storage.audience import PLAYER, REFEREE, Identity
from rollwright.campaign.storage.entries import with_view
from rollwright.campaign.storage.store import Store
from rollwright.web.events import PAGE, pages_after


@pytest.fixture
def seats(tmp_path):
    """The file, and each seat by its identity."""
    path = tmp_path / "game.rollwright"
    with started(path, "exp-classic") as campaign, closing(Store(path)) as store:
        campaign.set_player("Ann", ["Myra"])
        seated = {Identity(role): campaign.seat(role) for role in (REFEREE, PLAYER)}
        yield (
            store,
            seated | {Identity(PLAYER, Players(store).one("Ann")): campaign.seat(player="Ann")},
        )


def test_seats_that_share_words_each_get_those_of_their_own_log(seats):
    store, seated = seats
    referee, _, ann = seated.values()
    ann.roll("1", visibility="private")
    ann.roll("1")
    referee.undo()
    (secret,) = referee.roll("save-toxin myra intensity=9", visibility="secret", seed=1)
    referee.override(secret.id, "failure", why="an ambush")
    referee.reveal(secret.id)
    referee.hurt(["myra", "ogre"], "d4")
    pages = pages_after(store, [(identity, 0) for identity in seated])
    for seat, page in zip(seated.values(), pages, strict=True):
        heard = [json.loads(event.partition(b"data: ")[2]) for event in page.events.values()]
        assert heard == json.loads(json.dumps(list(map(with_view, seat.log()))))


@pytest.mark.parametrize(("dice", "times"), [("d6", PAGE), ("1000d6", 9)])
def test_a_page_has_more_until_the_log_ends(seats, dice, times):
    store, seated = seats
    seated[Identity(REFEREE)].roll(dice, times=times)
    for identity, seat in seated.items():
        heard, has_more, pages = [0], True, 0
        while has_more:
            ((events, _, has_more),) = pages_after(store, [(identity, heard[-1])])
            heard, pages = [*heard, *events], pages + 1
            assert events
        assert heard[1:] == [entry.id for entry in seat.log()] and pages > 1
