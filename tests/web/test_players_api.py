"""Players' own links, and turns, over HTTP."""

import pytest
from campaigns import started
from command import command
from web.serving import Served, listening, next_entry, post

from rollwright import Campaign


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("players") / "game.rollwright"
    started(path, "exp-classic").close()
    with Served(path) as served:
        yield served


@pytest.fixture(scope="module")
def ann(table):
    seated = post(table.referee, "players", name="Ann", characters=["Myra"])
    assert seated["link"] == f"{table.url}/#token={seated['token']}"
    with table.client(seated["token"]) as client:
        yield client


def test_her_token_is_her_seat(table, ann):
    assert post(ann, "roll", request="attribute myra dex", who="Ben")["who"] == "Ann"
    assert table.player.post("/api/roll", json={"request": "attribute myra dex"}).status_code == 403
    assert ann.get("/api/state").json()["player"] == "Ann"
    assert ann.get("/api/players").json()[0] == {"name": "Ann", "characters": ["Myra"]}
    assert "link" in table.referee.get("/api/players").json()[0]
    for route in ("players", "players/allow", "players/remove", "tokens", "turns/next", "undo"):
        assert ann.post(f"/api/{route}", json={"name": "Ann"}).status_code == 403
    assert ann.post("/api/hurt", json={"name": "Myra", "amount": 1}).status_code == 403
    assert ann.get("/api/links").status_code == 403


def test_a_private_roll_reaches_only_her_stream(table, ann):
    with listening(ann) as hers, listening(table.player) as shared:
        post(ann, "roll", request="d100", visibility="private")
        post(ann, "roll", request="d4")
        assert [next_entry(hers)["request"] for _ in range(2)] == ["d100", "d4"]
        assert next_entry(shared)["request"] == "d4"
    exported = table.referee.get("/api/log?shared=true&format=md").text
    assert "d4" in exported and "d100" not in exported


def test_joining_twice_under_one_key_and_losing_the_link(table):
    body, key = {"name": "Ben", "characters": ["gruff"]}, {"Idempotency-Key": "one"}
    first, again = (table.player.post("/api/join", json=body, headers=key) for _ in range(2))
    assert first.json() == again.json()
    assert table.player.post("/api/join", json=body).status_code == 409
    with table.client(first.json()["token"]) as ben, listening(ben) as events:
        assert next(events)[1]["player"] == "Ben"
        new = post(table.referee, "tokens", player="Ben")["token"]
        assert list(events) == [] and ben.get("/api/state").status_code == 401
    with table.client(new) as ben:
        assert post(ben, "claim", characters=["bolt"])["characters"] == ["Gruff Stone", "Bolt"]
        assert table.referee.post("/api/players/remove", json={"name": "Ben"}).status_code == 204
        assert ben.get("/api/state").status_code == 401


def test_a_player_added_by_the_command_is_noticed(table):
    with listening(table.referee) as events:
        command("players", "set", "Cy", "--campaign", table.campaign)
        next(state for _, state in events if "Cy" in str(state.get("players")))
    token = table.referee.get("/api/players").json()[-1]["token"]
    with table.client(token) as cy:
        assert post(cy, "odds", request="d6")


def test_turns(table, ann):
    post(table.referee, "party/copy", name="ogre", copies=2)
    post(
        table.referee, "turns/start", characters=["ogre 2", "myra"], scores={"gruff": 1}, by="d4+1"
    )
    post(table.referee, "turns/add", scores={"ogre 3": 0})
    post(table.referee, "turns/move", name="gruff", place=1)
    post(table.referee, "conditions/set", name=["myra", "ogre 2"], condition="slow", rounds=2)
    post(table.referee, "turns/next")
    assert [row["name"] for row in ann.get("/api/turns").json()["order"]] == ["Gruff Stone", "Myra"]
    assert "ogre" not in (ann.get("/api/log").text + ann.get("/api/state").text).lower()
    assert ann.get("/api/party/sheet?name=myra").json()["conditions"][0]["name"] == "slow"
    assert ann.get("/api/party/sheet?name=ogre").status_code == 422
    post(table.referee, "turns/remove", characters="gruff")
    post(table.referee, "turns/end")
    assert ann.get("/api/turns").json() is None


def test_each_stream_has_the_entries_of_its_own_log(table, ann):
    with listening(ann) as hers, listening(table.player) as shared:
        post(ann, "roll", request="d8", visibility="private")
        post(ann, "roll", request="d6")
        post(table.referee, "hurt", name="myra", amount="d4")
        for events, client, count in ((hers, ann, 4), (shared, table.player, 3)):
            heard = [next_entry(events) for _ in range(count)]
            assert heard == client.get(f"/api/log?last={count}").json()


@pytest.mark.parametrize(("role", "route"), [("referee", "players"), ("player", "join")])
def test_a_late_retry_does_not_bring_a_removed_player_back(table, role, route):
    def seat():
        key = {"Idempotency-Key": f"late {route}"}
        return getattr(table, role).post(f"/api/{route}", json={"name": "Di"}, headers=key)

    assert seat().json()["token"] == seat().json()["token"]
    assert table.referee.post("/api/players/remove", json={"name": "Di"}).status_code == 204
    assert seat().status_code == 409
    assert "Di" not in [one["name"] for one in table.referee.get("/api/players").json()]


def test_a_retry_does_not_replace_a_token_again(table):
    post(table.referee, "players", name="Flo")
    first, again = (
        table.referee.post("/api/tokens", json={"player": "Flo"}, headers={"Idempotency-Key": "t"})
        for _ in range(2)
    )
    assert first.json() == again.json()
    listed = table.referee.get("/api/players").json()[-1]
    assert [first.json()[key] for key in ("link", "qr")] == [listed["link"], listed["qr"]]


def test_messages_go_on_from_where_they_stopped_and_can_leave_secrets_out(table):
    after = post(table.referee, "roll", request="d6 # unseen", visibility="secret")["id"] - 1
    for name in ("early", "late"):
        post(table.referee, "roll", request=f"d6 # {name}", times=60)
    pages = []
    for _ in range(3):
        page = table.referee.get("/api/messages", params={"after": after}).json()
        after, text = page["last_id"], "".join(page["messages"])
        pages.append([text.count(word) for word in ("unseen", "early", "late")])
    assert pages == [[1, 60, 39], [0, 0, 21], [0, 0, 0]]
    shared = table.referee.get("/api/messages?shared=true&last=121").text
    assert "early" in shared and "unseen" not in shared


def test_a_link_that_another_program_makes_works_at_once(table):
    with Campaign(table.campaign) as campaign:
        campaign.set_player("Di")
        for _ in range(5):  # Sooner than the table would look by itself.
            campaign.replace_token(player="Di")
            with table.client(campaign.token(player="Di")) as di:
                assert di.get("/api/state").json()["player"] == "Di"
