"""Chromium at a served table, driven as a person would: by what things are called."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 20_000  # In milliseconds. Only a failure waits that long.

_OPTIONS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--disable-gpu",
    # Each window would load its address bar's menus, which costs more than the page does. This
    # replaces Playwright's own list, so the second line repeats what matters of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate",
]
_NO_CHANCES = """() => {
  const send = fetch;
  window.fetch = (url, options) =>
    /^.api.(requests|forecast)$/.test(url) ? new Promise(() => {}) : send(url, options);
}"""

expect.set_options(timeout=PATIENCE)


def launch(playwright):
    setting = os.environ.get("ROLLWRIGHT_CHROMIUM")
    names = [setting] if setting else ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("ROLLWRIGHT_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("The page's tests need Chromium. Install it, or set ROLLWRIGHT_CHROMIUM to its path.")
    return playwright.chromium.launch(executable_path=path, args=_OPTIONS)


class Tab:
    """One person's page. `faults` gathers script errors and breaches of the security policy."""

    def __init__(self, context, link, faults):
        self.context, self.faults = context, faults
        self.is_hurried = False
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", self._heard)
        page.goto(link)
        self.dialog = page.locator("dialog").last
        self.entries = page.locator(".feed article")
        self.latest = page.get_by_role("region", name="Latest roll")
        self.chance = page.locator(".forecast")
        self.turns = page.get_by_role("region", name="Turns")
        self.connection = page.locator(".connection")

    def _heard(self, message):
        # Chromium reports the API's refusals, such as `need-faces`, and lost connections.
        is_api = "/api/" in message.location["url"] and "Failed to load resource" in message.text
        if message.type in ("error", "warning") and not is_api:
            self.faults.append(message.text)

    def beside(self, link):
        """Another tab of the same browser."""
        return Tab(self.context, link, self.faults)

    def _front(self):
        """The top dialog, if one is open."""
        return self.page.locator("dialog:last-of-type, body:not(:has(dialog)) > #app")

    def button(self, name, within=None):
        return (within or self._front()).get_by_role("button", name=name, exact=True)

    def touch(self, element):
        """A real click costs four times as much, which adds up in a test that tries every rule."""
        if self.is_hurried:
            element.dispatch_event("click")
        else:
            self.click(element)

    def skip_chances(self):
        """For a test that rolls much and reads no chance: working them out would slow it."""
        self.page.evaluate(_NO_CHANCES)

    def click(self, element):
        """A test is quicker than a finger. After typing, a click is never a double tap."""
        self.page.evaluate("dispatchEvent(new Event('input'))")
        element.click()

    def tap(self, *names, within=None):
        """What a tap did may be shown before its answer comes, and till then another joins it."""
        idle = self.page.locator(":not([aria-busy=true])")
        for name in names:
            self.touch(self.button(name, within).and_(idle))

    def pick(self, group, *names):
        """Tap the choices of a group that start with these words."""
        chips = self._front().get_by_role("group", name=group, exact=True)
        for name in names:
            self.tap(re.compile(rf"^{re.escape(name)}($|[ ,]+(\d|hidden|dead))"), within=chips)

    def box(self, label):
        return self._front().get_by_role("textbox", name=label, exact=True)

    def fill(self, **boxes):
        for label, text in boxes.items():
            self.box(label.replace("_", " ")).fill(str(text))

    def submit(self, name):
        """Tap a dialog's button, and wait for the dialog to end."""
        dialogs = self.page.locator("dialog")
        count = dialogs.count()
        self.tap(name)
        expect(dialogs).to_have_count(count - 1)

    def go(self, view):
        tab = self.page.get_by_role("navigation").get_by_role("link", name=view)
        self.click(tab)
        expect(tab).to_have_attribute("aria-current", "page")

    def join(self, name, *characters):
        """From the shared link to one of her own."""
        self.fill(Your_name=name)
        self.pick("Your character", *characters)
        self.tap("Join")
        expect(self.button(f"{(*characters, name)[0]}: change character")).to_be_visible()

    def play_as(self, character=None):
        """Stay on the shared link, with the form of the rules in sight."""
        self.tap("Watch or roll without joining", character or "Play without a character", "Rules")

    def tile(self, label):
        """Tap a part of the sheet that is in sight."""
        named = self.page.get_by_text(label, exact=True)
        self.touch(self.page.locator("button.tile", has=named).first)

    def choose_rule(self, name):
        self.tap("All rolls")
        self.dialog.get_by_text(name, exact=True).first.click()
        expect(self.page.locator("dialog")).to_have_count(0)

    def roll(self):
        self.touch(self.page.locator("#roll"))

    def throw(self, *throws):
        """Enter real dice on the keypad: each throw is its faces, with spaces between."""
        for done, faces in enumerate(map(str, throws)):
            if done:
                expect(self.box("Faces")).to_have_value("")
            self.box("Faces").wait_for()
            self.tap(*faces.split(), "Enter")
        expect(self.page.locator("dialog")).to_have_count(0)

    def switch(self, *names):
        """The switches beside Roll. The log may have an Apply button too."""
        self.pick("How to roll", *names)

    def switch_on(self, name):
        if self.button(name).get_attribute("aria-pressed") == "false":
            self.tap(name)

    def type_line(self, line):
        self.switch_on("Dice or a line")
        self.box("Request").fill(line)

    def entry(self, text):
        return self.entries.filter(has_text=text).first

    def open_entry(self, text):
        self.click(self.entry(text).locator(".summary"))
        return self.entry(text)
