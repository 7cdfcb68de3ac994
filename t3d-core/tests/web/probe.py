"""What the browser tests share. scripts/test-web builds the probe and sets the variables."""

import atexit
import functools
import json
import os
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from chromium import Chromium, Tab

PAGE = Path(os.environ["T3D_PROBE_PAGE"]).resolve()
SCREEN = (160, 120)


@functools.cache
def shared_chromium():
    chromium = Chromium(os.environ["T3D_CHROMIUM"])
    atexit.register(chromium.close)
    return chromium


def run_on_desktop(*flags):
    """The last line of the probe's headless run on this machine."""
    command = [os.environ["T3D_PROBE"], "--headless", *map(str, flags)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()[-1]


class ProbeTest(unittest.TestCase):
    """Each test also fails if the page makes a request, or says in the console what it should not."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.expected_errors = []
        self.tab = None
        self.addCleanup(self.close_tab)
        # The document that holds the game.
        self.document = "document"

    def new_tab(self, **options):
        self.close_tab()
        self.tab = Tab(shared_chromium(), self.folder, **options)
        return self.tab

    def close_tab(self):
        tab, self.tab = self.tab, None
        if tab:
            with closing(tab):
                self.check_quiet(tab)

    def play(self, query="", script="", **options):
        """Opens the probe from its file in a new tab, and waits for its first tick."""
        self.new_tab(**options).before_load(script)
        self.load(query)
        self.until(lambda state: True)
        return self.tab

    def load(self, query=""):
        self.tab.open(f"{PAGE.as_uri()}?{query}")

    def state(self):
        title = self.tab.js(f"{self.document}.title")
        return json.loads(title) if title.startswith("{") else None

    def until(self, condition):
        """Waits for a state of the game that meets `condition`, and returns it."""
        meets = lambda: (state := self.state()) and condition(state) and state
        return self.tab.wait(meets, self.state)

    def expect(self, **fields):
        return self.until(lambda state: fields.items() <= state.items())

    def expect_events(self, *events):
        """Waits until the game has seen these in this order, among others."""

        def has_all(state):
            seen = iter(state["events"])
            return all(event in seen for event in events)

        return self.until(has_all)

    def after_ticks(self, count):
        start = self.state()["tick"]
        return self.until(lambda state: state["tick"] >= start + count)

    def card(self, role):
        """Waits for the card that ends a run, and returns its text."""
        return self.tab.wait(lambda: self.tab.js(f"document.querySelector('[role={role}]')?.innerText"))

    def picture(self):
        """The picture's left, top, width and height in CSS pixels."""
        box = f"{self.document}.querySelector('canvas').getBoundingClientRect().toJSON()"
        return [self.tab.js(box)[side] for side in ["x", "y", "width", "height"]]

    def place_of(self, x, y):
        """The middle of a game pixel."""
        left, top, width, height = self.picture()
        return left + (x + 0.5) * width / SCREEN[0], top + (y + 0.5) * height / SCREEN[1]

    def check_quiet(self, tab):
        complaints = [text for level, text in tab.console() if level in ["error", "warning"]]
        unexpected = [text for text in complaints if not any(part in text for part in self.expected_errors)]
        self.assertEqual(unexpected, [])
        requests = [sent for sent in tab.events("Network.requestWillBeSent") if sent["type"] != "Document"]
        urls = [sent["request"]["url"] for sent in requests]
        self.assertEqual([url for url in urls if not url.startswith(("data:", "blob:"))], [])
