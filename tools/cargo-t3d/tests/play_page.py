"""Plays the page of a game from `cargo t3d new`, for scripts/check-install.

Prints the line that `--headless --monkey --seed 1 --ticks 600` gives there.
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from chromium import Chromium, Tab, png_rows

page = Path(sys.argv[1]).resolve().as_uri()

with closing(Chromium(os.environ["T3D_CHROMIUM"])) as chromium, tempfile.TemporaryDirectory() as downloads:
    tab = Tab(chromium, downloads, size=(320, 180))
    tab.open(page)
    colors = lambda: {color for row in png_rows(tab.screenshot(), 180) for color in row}
    # The submarine's yellow.
    tab.wait(lambda: (255, 206, 58) in colors(), lambda: "the title screen")

    # The first pearl is straight ahead, and taking it saves a best score.
    assert tab.js("localStorage.length") == 0
    tab.key("keyDown", "ArrowRight")
    tab.wait(lambda: tab.js("localStorage.length"), lambda: "a save")
    tab.key("keyUp", "ArrowRight")

    tab.open(f"{page}?headless&monkey&seed=1&ticks=600")
    print(*tab.wait(lambda: [text for _, text in tab.console() if "state_hash" in str(text)]))

    requests = [event["request"]["url"] for event in tab.events("Network.requestWillBeSent")]
    strays = [url for url in requests if not url.startswith((page, "data:", "blob:"))]
    errors = [text for level, text in tab.console() if level == "error"]
    assert not strays and not errors, (strays, errors)
