"""Drives a headless Chromium through its DevTools pipe, with nothing but Python's library.

Unlike the usual test drivers, this evaluates scripts without counting them as the player's gesture.
"""

import base64
import json
import os
import select
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

# Only a failing test waits this long.
PATIENCE = 60
FLAGS = """--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync --no-pings
    --disable-default-apps --force-color-profile=srgb --password-store=basic""".split()
ALT, CTRL, META, SHIFT = 1, 2, 4, 8


class Chromium:
    def __init__(self, program, flags=()):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*FLAGS, *flags, f"--user-data-dir={self.folder.name}"]
        flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        # Chromium's sandbox refuses root.
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        # It takes commands on descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.last_id, self.events = b"", 0, []

    def close(self):
        self.process.terminate()
        self.process.communicate()
        self.folder.cleanup()

    def call(self, method, session=None, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params}
        message |= {"sessionId": session} if session else {}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self.read()).get("id") != self.last_id:
            self.events.append(answer)
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']['message']}")
        return answer["result"]

    def read(self):
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            more = is_ready and os.read(self.process.stdout.fileno(), 1 << 20)
            if not more:
                raise ConnectionError("Chromium has stopped answering")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)


class Tab:
    """A page with a profile of its own, whose downloads go to `downloads`."""

    def __init__(self, chromium, downloads, size=(800, 600), ratio=1, touch=False):
        self.chromium, self.downloads = chromium, Path(downloads)
        self.profile = chromium.call("Target.createBrowserContext")
        chromium.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads), **self.profile)
        self.target = chromium.call("Target.createTarget", url="about:blank", **self.profile)
        self.session = chromium.call("Target.attachToTarget", flatten=True, **self.target)["sessionId"]
        for domain in ["Page", "Runtime", "Log", "Network"]:
            self.call(f"{domain}.enable")
        self.is_touch = touch
        if touch:
            self.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.resize(size, ratio)

    def close(self):
        self.chromium.call("Target.disposeBrowserContext", **self.profile)

    def call(self, method, **params):
        return self.chromium.call(method, self.session, **params)

    def resize(self, size, ratio=1):
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": self.is_touch}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)

    def before_load(self, script):
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def open(self, url):
        loads = len(self.events("Page.loadEventFired"))
        self.call("Page.navigate", url=url)
        self.wait(lambda: len(self.events("Page.loadEventFired")) > loads)

    def js(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def wait(self, condition, describe=lambda: ""):
        """Returns the first true result of `condition`."""
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain: {describe()}\nconsole: {self.console()}")
            time.sleep(0.02)
        return result

    def events(self, method):
        # Events are read while waiting for an answer.
        self.chromium.call("Browser.getVersion")
        events = [event for event in self.chromium.events if event.get("sessionId") == self.session]
        return [event["params"] for event in events if event["method"] == method]

    def console(self):
        """Each message as a level and a text, with uncaught exceptions and the browser's own."""
        calls = self.events("Runtime.consoleAPICalled")
        return [
            *((call["type"], call["args"][0].get("value")) for call in calls),
            *((log["entry"]["level"], log["entry"]["text"]) for log in self.events("Log.entryAdded")),
            *(("error", str(thrown["exceptionDetails"])) for thrown in self.events("Runtime.exceptionThrown")),
        ]

    def key(self, kind, code, key="Unidentified", modifiers=0, **more):
        self.call("Input.dispatchKeyEvent", type=kind, code=code, key=key, modifiers=modifiers, **more)

    def tap_key(self, code, key="Unidentified", modifiers=0, **more):
        for kind in ["keyDown", "keyUp"]:
            self.key(kind, code, key, modifiers, **more)

    def type(self, text):
        for character in text:
            self.tap_key("Backquote", character, text=character)

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **more)

    def click(self, x, y):
        self.mouse("Pressed", x, y, button="left", buttons=1, clickCount=1)
        self.mouse("Released", x, y, button="left", buttons=0, clickCount=1)

    def touch(self, kind, fingers):
        """`fingers` maps ids to places: all that are down, or for "End" those that are lifted."""
        points = [{"id": id, "x": x, "y": y} for id, (x, y) in fingers.items()]
        self.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            self.call("Input.dispatchDragEvent", type=kind, x=50, y=50, data=data)

    def center_of(self, selector, text=""):
        """Waits for an element that contains `text`."""
        return self.wait(lambda: self.js(f"""{{
            const all = [...document.querySelectorAll({json.dumps(selector)})];
            const box = all.find(one => one.textContent.includes({json.dumps(text)}))?.getBoundingClientRect();
            box?.width && [box.x + box.width / 2, box.y + box.height / 2]
        }}"""), lambda: f"{selector} {text}")

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def downloaded(self, name):
        self.wait((self.downloads / name).exists, lambda: name)
        return self.downloads / name


def png_size(png):
    return struct.unpack(">II", png[16:24])


def png_rows(png, count):
    """The first `count` rows of an 8-bit RGB or RGBA file, as lists of (red, green, blue)."""
    width, step, data, at = png_size(png)[0], {2: 3, 6: 4}[png[25]], b"", 8
    while at < len(png):
        length, kind = struct.unpack(">I4s", png[at : at + 8])
        data += png[at + 8 : at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    data, stride = zlib.decompress(data), width * step + 1
    above, rows = bytearray(stride - 1 + step), []
    for y in range(count):
        kind, row = data[y * stride], bytearray(step) + data[y * stride + 1 : (y + 1) * stride]
        if kind == 2 and not any(row):
            rows.append(rows[-1] if rows else [(0, 0, 0)] * width)
            continue
        for x in range(step, len(row)):
            left, up, corner = row[x - step], above[x], above[x - step]
            if kind == 4:
                guess = min(left, up, corner, key=lambda near: abs(left + up - corner - near))
            else:
                guess = (0, left, up, (left + up) // 2)[kind]
            row[x] = (row[x] + guess) & 255
        above = row
        rows.append([tuple(row[x : x + 3]) for x in range(step, len(row), step)])
    return rows
