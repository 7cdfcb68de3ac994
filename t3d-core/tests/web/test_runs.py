from chromium import png_size
from probe import SCREEN, ProbeTest, run_on_desktop


class Runs(ProbeTest):
    def printed(self):
        return [text for level, text in self.tab.console() if level == "log"]

    def test_a_save_survives_a_reload_and_seeds_differ(self):
        tab = self.play("must-not-return")
        tab.type("adaSxyz")
        seed = self.expect(name="adaxyz")["seed"]
        self.load()
        self.assertNotEqual(self.expect(name="ada")["seed"], seed)

    def test_a_headless_run_gives_the_desktops_hash(self):
        line = run_on_desktop("--seed", 3, "--ticks", 2000, "--monkey")
        self.new_tab()
        self.load("headless&seed=3&ticks=2000&monkey")
        self.assertIn(line, self.card("status"))
        self.assertEqual(self.printed(), [line])

    def test_a_desktop_recording_that_is_dropped_replays_to_the_same_hash(self):
        recording = self.folder / "desktop.t3drec"
        line = run_on_desktop("--seed", 7, "--ticks", 90, "--monkey", "--record", recording)
        self.play("seed=1").drop(recording)
        self.tab.wait(lambda: self.printed() == [line], self.printed)
        self.assertIn(line, self.card("status"))
        self.tab.click(*self.tab.center_of("button", "Play again"))
        self.tab.wait(lambda: len(self.tab.events("Page.loadEventFired")) == 3)
        self.expect(seed="1")

    def test_a_damaged_recording_is_refused(self):
        self.expected_errors = ["not a t3d recording"]
        recording = self.folder / "damaged.t3drec"
        recording.write_text("nonsense")
        self.play().drop(recording)
        self.tab.wait(lambda: len(self.tab.events("Page.loadEventFired")) == 2)
        self.assertIn("not a t3d recording", self.card("alert"))

    def test_a_screenshot_and_the_gif_and_recording_so_far_are_downloads(self):
        tab = self.play("record=runs/so-far.t3drec&gif=so-far.gif")
        tab.key("keyDown", "ArrowLeft")
        tab.type("I")
        self.assertEqual(png_size(tab.downloaded("probe.png").read_bytes()), SCREEN)
        tick = self.after_ticks(30)["tick"]
        for name in ["so-far.gif", "so-far.t3drec"]:
            tab.click(*tab.center_of("button", name))
        gif = tab.downloaded("so-far.gif").read_bytes()
        self.assertEqual((gif[:6], gif[-1:]), (b"GIF89a", b";"))
        self.assertGreater(gif.count(b"\x21\xf9\x04"), 3, "frames")
        recording = tab.downloaded("so-far.t3drec")
        self.assertEqual(recording.read_bytes()[:8], b"T3DREC\1\0")
        self.assertIn(f'"ticks":{tick},', run_on_desktop("--replay", recording, "--ticks", tick))
        self.assertEqual(self.after_ticks(1)["direction"], [-1, 0])

    def test_a_panic_is_shown_with_the_recording_that_led_to_it(self):
        self.expected_errors = ["the probe was told", "RuntimeError: unreachable"]
        tab = self.play("record=crash.t3drec")
        tab.type("P")
        self.assertRegex(self.card("alert"), r"probe\.rs:\d+.*\n.*the probe was told to <panic>")
        tab.click(*tab.center_of("button", "crash.t3drec"))
        self.assertIn(b"\x85\4P\0\0\0", tab.downloaded("crash.t3drec").read_bytes())

    def test_every_other_failure_is_shown(self):
        for query, message in [
            ("fail-in-build", "the probe was told not to start"),
            ("panic-in-main", "the probe was told to panic early"),
            ("load-in-main", "art/missing.png: a browser has no files"),
            ("seed=many", "--seed needs a whole number"),
            ("replay=run.t3drec", "drop the recording on the page"),
        ]:
            with self.subTest(query):
                self.expected_errors += [message, "RuntimeError: unreachable"]
                self.new_tab()
                self.load(query)
                self.assertIn(message, self.card("alert"))
        self.expected_errors.append("the probe was told to fail")
        self.play().type("E")
        self.assertIn("the probe was told to fail", self.card("alert"))
