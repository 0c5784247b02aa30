"""The page's main paths in Firefox, if it is on the path."""

import pytest
from firefox import PROGRAM, firefox, until
from web.serving import Served, post

from rollwright import Campaign

PARTY = "Name,DEX,Spot Hidden\nAda Quill,50,60\nSilas Thorne,70,25\n"
# In the top dialog, or else on the page: a control that starts with these words, once it is still.
FIND = """
const front = document.querySelector("dialog:last-of-type") ?? document;
const named = (one) => (one.ariaLabel ?? one.textContent).startsWith(arguments[0]);
dispatchEvent(new Event("input")); // After typing, a click is never a double tap.
const found = [...front.querySelectorAll("button, a")].findLast(named);
return !front.querySelector(".settling") && found;
"""


def tap(fox, *names):
    for name in names:
        found = until(lambda name=name: fox.do("ExecuteScript", script=FIND, args=[name]))
        fox.do("ElementClick", id=next(iter(found.values())))


@pytest.mark.browser
@pytest.mark.skipif(PROGRAM is None, reason="Firefox isn't on the path.")
def test_an_evening_in_firefox(tmp_path):
    Campaign.create(tmp_path / "table.rw", "coc7").close()
    (tmp_path / "party.csv").write_text(PARTY, encoding="utf-8")
    with Served(tmp_path / "table.rw") as table, firefox(tmp_path / "profile") as fox:
        fox.do("Navigate", url=table.links["referee_link"])
        fox.expect("main", "Who is in the party?")
        fox.type("input[type=file]", str(tmp_path / "party.csv"))
        fox.expect(".feed", "Ada Quill is added")
        tap(fox, "Party", "Start turns", "Start")
        fox.expect(".turns", "Round 1 Silas Thorne's turn")

        fox.do("Navigate", url=table.links["player_link"])
        fox.expect("main", "Join the table")
        fox.type("main input", "Ann")
        tap(fox, "Ada Quill", "Join")
        fox.expect("header .me", "Ada Quill")

        # Her Spot Hidden is 60. She throws 85, pushes, and throws 23.
        tap(fox, "Spot hidden")
        fox.expect(".forecast", "60.0%")
        tap(fox, "Real dice")
        fox.do("ElementClick", id=fox.element("css selector", "#roll"))
        for faces, then in (("85", "Push"), ("23", "Odds")):
            for die, face in zip(("Tens", "Units"), faces, strict=True):
                fox.expect("dialog .asking", die)
                tap(fox, face)
                fox.type("dialog input", "\ue007")  # Enter
            until(lambda: not fox.text("dialog"))
            tap(fox, then)
        entry = table.referee.get("/api/log?last=1").json()[0]
        assert (entry["who"], entry["choices"], entry["success"]) == ("Ann", ["push"], True)

        fox.expect("main", "Work it out")
        fox.type("main input", "2d6 >= 11\ue007")
        fox.expect("main", "8.33%")
        tap(fox, "Roll")
        post(table.referee, "note", text="The lamp goes out.")
        fox.expect(".feed article", "The lamp goes out.")
