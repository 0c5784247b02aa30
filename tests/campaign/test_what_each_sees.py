"""Over generated evenings, a player can't tell a table with others' secrets from one without.

Each evening is played twice. One has only what she may know of; the other also has hidden
characters, secret and blind rolls, and all that another player does in private.
"""

import json
import random
import re
from contextlib import suppress

import pytest
from campaigns import refusal

from rollwright import NeedChoice, RollwrightError
from rollwright.formats.files import in_memory

LUCK = """
from rollwright import Dice, rule

@rule
def dare(dice: Dice, stake: int = 0) -> int:
    face = dice.roll("d6")
    return stake + (face if dice.choose(["keep", "again"]) == "keep" else dice.roll("d6"))
"""
SHEET = {"dex": 12, "con": 18, "pstr": 10, "awe": 9, "hps": 9000, "armour": 500, "level": 2}
HIDDEN = ("Zugzug", "Wraith")
PROBES = (
    *("attribute zugzug dex", "d20+@wraith.dex", "attribute lurkers dex", "attribute myra venom"),
    *("attribute everyone except zugzug dex", "to-hit myra vs zugzug d6", "ambush"),
)


class Evening:
    def __init__(self, campaign, seed, has_secrets):
        self.referee, self.has_secrets = campaign, has_secrets
        self.openly, self.secretly = random.Random(seed), random.Random(-seed)
        self.open_actions, self.sent, self.gruff = [], [], "Gruff"
        for name in ("Myra", "Gruff", "Kit"):
            campaign.set_character(name, SHEET)
        campaign.set_player("Ann", ["myra"])
        campaign.set_player("Ben", ["gruff"])
        campaign.allow_players(sheets=True, apply=True)
        self.ann, self.ben = (campaign.seat(player=name) for name in ("Ann", "Ben"))
        for name in self.also_hidden([]):
            campaign.set_character(name, SHEET, hidden=True, team="lurkers", venom=777)

    def also_hidden(self, names):
        names = list(names)
        for name in HIDDEN * self.has_secrets:
            names.insert(self.secretly.randint(0, len(names)), name)
        return names

    def pass_the_hidden(self):
        while (turns := self.referee.turns()) and turns["turn"].title() in HIDDEN:
            self.referee.next_turn()

    def in_the_open(self):
        referee, ann, chance = self.referee, self.ann, self.openly
        seed, face = chance.randrange(99), chance.randint(1, 20)
        some = chance.sample(["Myra", self.gruff, "Kit"], chance.randint(1, 3))
        how = chance.choice(["public", "private"])
        earlier = chance.choice(self.open_actions[-3:] or [None])
        save = {"request": "save-toxin myra intensity=4", "faces": [20, "=9"], "visibility": how}

        def call():
            (called,) = referee.call("attribute myra dex", visibility=how)
            self.sent.append(ann.state()["calls"])
            return ann.answer_call(called["id"], faces=[face])

        def dare():
            need = refusal(ann.roll, "dare", faces=[2], choices=[], visibility=how)
            self.sent += [ann.waiting(), ann.advice(None, "highest").as_dict()]
            return ann.choose(need.id, "again", faces=[5])

        def rename():
            old, self.gruff = self.gruff, f"Gruff {'Ab'[self.gruff.endswith('A')]}"
            return referee.rename_character(old, self.gruff)

        hers = [
            lambda: ann.roll(**save),
            lambda: ann.roll(**save, apply=True),
            lambda: ann.apply(),
            lambda: ann.hurt("myra", 1),
            lambda: ann.note("A word.", visibility=how),
            lambda: ann.set_condition("myra", "dazed", 2),
            call,
            dare,
        ]
        theirs = [
            lambda: referee.roll("attribute myra dex", seed=seed, visibility=how),
            lambda: referee.hurt(self.also_hidden(some), "2d4", seed=seed),
            lambda: referee.set_character(self.also_hidden(some), level=seed + face),
            lambda: referee.set_condition(self.also_hidden(some), "slow", face),
            lambda: referee.start_turns(self.also_hidden(some), by="hand"),
            *[referee.next_turn] * 3,
            referee.end_turns,
            lambda: referee.override(earlier, "success", why="luck"),
            lambda: referee.reveal(earlier),
            lambda: referee.undo(earlier),
            rename,
        ]
        act = chance.choice(hers + theirs)
        is_about_a_roll = act in theirs[-4:-1]
        if is_about_a_roll and earlier is None:
            return
        if act is rename:
            self.clear_the_table()
        try:
            entries = act()
        except RollwrightError as error:
            self.sent.append(str(error) if act in hers else "refused")
            return
        if act in hers:
            self.sent.append([entry.as_dict() for entry in entries])
        if entries and entries[0].kind == "roll":
            self.open_actions.append(next(referee.log(last=1)).action)
        self.pass_the_hidden()

    def clear_the_table(self):
        state = self.referee.state()
        for call in state["calls"]:
            self.referee.withdraw_call(call["id"])
        for roll in state["waiting"]:
            self.referee.withdraw_roll(roll["id"])

    def in_secret(self):
        referee, ben, gruff, chance = self.referee, self.ben, f'"{self.gruff}"', self.secretly
        private, hidden = {"visibility": "private"}, chance.choice(HIDDEN)

        def last():
            return next(referee.log(last=1)).id

        def answered():
            (call,) = referee.call(f"attribute {gruff} awe", **private)
            return ben.answer_call(call["id"])

        acts = [
            lambda: ben.roll(f"attribute {gruff} dex # poison the well", **private),
            lambda: (ben.roll("d20", **private), referee.undo(last())),
            lambda: (ben.roll("d20", **private), referee.override(last(), 77, why="ambush")),
            lambda: ben.roll("dare stake=777", choices=[], **private),
            lambda: ben.choose(None, "again"),
            lambda: ben.note("I betray them.", **private),
            lambda: ben.roll("d100", visibility="blind"),
            lambda: referee.call(f"attribute {gruff} awe", **private),
            answered,
            lambda: referee.roll(f"attribute {gruff} con", **private),
            lambda: referee.roll(f"to-hit myra vs {hidden} d6", **private),
            lambda: referee.roll(f"competition myra {hidden} pstr"),
            lambda: referee.roll("dare stake=777", choices=[]),
            lambda: referee.note("An ambush.", visibility="secret"),
            lambda: referee.hurt(hidden, "d6"),
            lambda: referee.set_condition("lurkers", "unseen", chance.randint(1, 9)),
            lambda: referee.copy_character(hidden),
            lambda: referee.set_player("Ben", [self.gruff, hidden]),
            lambda: referee.save_request("ambush", "attribute lurkers dex"),
            lambda: referee.turns() and referee.add_to_turns(hidden, by="hand"),
        ]
        with suppress(NeedChoice, RollwrightError):
            chance.choice(acts)()

    def play(self):
        ann, heard = self.ann, 0
        for _ in range(30):
            for _ in range(3 * self.has_secrets):
                self.in_secret()
            self.in_the_open()
            news = [{**e.as_dict(), "view": e.view().as_json()} for e in ann.log(after=heard)]
            self.sent += [news, ann.state(), ann.turns(), ann.players()]
            heard += len(news)
        self.sent += [
            [str(entry) for entry in ann.log()],
            in_memory(ann.export_party, form="csv").decode(),
        ]
        self.sent += [[e.id for e in ann.log(character=self.gruff)], ann.sheet(self.gruff)]
        for probe in PROBES:
            self.sent += [str(refusal(ask, probe)) for ask in (ann.roll, ann.odds)]
        for act in (ann.sheet, ann.claim, lambda name: ann.hurt(name, 1)):
            self.sent.append(str(refusal(act, "zugzug")))
        text = json.dumps(self.sent, indent=0)
        return re.sub(r'\d{4}-\d\d-\d\dT[\d:]{8}|"id": "[0-9a-f]{12,}"', "*", text).splitlines()


@pytest.mark.parametrize("seed", range(1, 9))
def test_an_evening(start_empty, tmp_path, seed):
    (tmp_path / "luck.py").write_text(LUCK)
    plain, secretive = (
        Evening(start_empty(load=[tmp_path / "luck.py"]), seed, has_secrets)
        for has_secrets in (False, True)
    )
    assert secretive.play() == plain.play()
    counts = [len(list(one.referee.log())) for one in (plain, secretive)]
    assert counts[1] > counts[0] + 50
