import html

from chromium import ALT, png_rows
from probe import PAGE, SCREEN, ProbeTest

BLACK, BLUE, ORANGE = (0, 0, 0), (0x20, 0x40, 0xA0), (0xFF, 0x80, 0)


class Picture(ProbeTest):
    def test_the_picture_has_the_games_colors_and_follows_the_keys(self):
        tab = self.play(size=(400, 240))
        row = png_rows(tab.screenshot(), 141)[140]
        self.assertEqual(row, [BLACK] * 40 + [BLUE] * 150 + [ORANGE] * 20 + [BLUE] * 150 + [BLACK] * 40)
        tab.key("keyDown", "ArrowRight")
        self.until(lambda state: state["at"][0] > 81)
        tab.key("keyUp", "ArrowRight")
        x = int(self.expect(direction=[0, 0])["at"][0])
        self.assertEqual(png_rows(tab.screenshot(), 141)[140].index(ORANGE), 40 + 2 * (x - 5))

    def test_pixels_are_sharp_and_even_at_any_size_and_ratio(self):
        tab = self.play()
        for size, ratio in [((701, 300), 1), ((500, 275), 1.25), ((333, 210), 2.625), ((400, 200), 1), ((300, 190), 3)]:
            with self.subTest(size=size, ratio=ratio):
                tab.resize(size, ratio)
                tab.wait(lambda: abs(self.picture()[3] - size[1]) < 1, self.picture)
                left, _, width, _ = (length * ratio for length in self.picture())
                self.assertAlmostEqual(width, size[1] * ratio * 4 / 3, delta=2)
                self.assertAlmostEqual(2 * left + width, size[0] * ratio, delta=2)
                self.check_stripes([red / 255 for red, _, _ in png_rows(tab.screenshot(), 6)[5]], left, width)

    def check_stripes(self, light, left, width):
        scale = width / SCREEN[0]
        for stripe in range(1, SCREEN[0] - 1, 2):
            # From the middle of the black stripe before to that of the one after.
            start, end = (round(left + (stripe + side) * scale) for side in [-0.5, 1.5])
            self.assertAlmostEqual(sum(light[start:end]), scale, delta=0.2, msg=f"stripe {stripe}")
            self.assertLessEqual(sum(0.15 < share < 0.85 for share in light[start:end]), 2)

    def test_integer_scaling_counts_device_pixels(self):
        tab = self.play("integer", size=(400, 200), ratio=1.5)
        row = png_rows(tab.screenshot(), 36)[35]
        self.assertEqual([red for red, _, _ in row], [0] * 140 + [0, 0, 255, 255] * 80 + [0] * 140)

    def test_in_a_frame_it_fits_takes_keys_once_clicked_and_does_not_scroll_the_page(self):
        frame = f'<iframe width=320 height=300 style="border:0" srcdoc="{html.escape(PAGE.read_text())}"></iframe>'
        outer = self.folder / "outer.html"
        outer.write_text(f'<!DOCTYPE html><meta charset=utf-8><body style="margin:0;height:5000px">{frame}')
        tab, self.document = self.new_tab(), "frames[0].document"
        tab.open(outer.as_uri())
        self.until(lambda state: True)
        self.assertEqual(self.picture(), [0, 30, 320, 240])
        self.assertIn("Click to play", tab.js("frames[0].document.body.innerText"))
        tab.click(101, 51)
        tab.tap_key("ArrowDown", "ArrowDown", windowsVirtualKeyCode=40)
        tab.tap_key("Space", " ", text=" ", windowsVirtualKeyCode=32)
        tab.mouse("Wheel", 101, 51, deltaX=0, deltaY=100)
        self.expect_events("MouseAt([50, 10])", "MouseDown(Left)", "KeyUp(Down)", "KeyUp(Space)", "Wheel([0.0, -1.0])")
        self.after_ticks(20)
        self.assertEqual(tab.js("scrollY"), 0)
        self.assertNotIn("Click to play", tab.js("frames[0].document.body.innerText"))
        tab.key("keyDown", "ArrowLeft")
        tab.click(600, 400)
        self.expect_events("KeyDown(Left)", "FocusLost")
        self.expect(direction=[0, 0])

    def test_fullscreen_comes_from_the_keys_the_game_or_the_button(self):
        tab = self.play(size=(1000, 600))
        is_on = lambda: tab.js("document.fullscreenElement != null")
        tab.tap_key("Enter", "Enter", ALT)
        self.assertNotIn("KeyDown(Enter)", self.expect(fullscreen=True)["events"])
        self.assertTrue(is_on())
        tab.type("F")
        tab.wait(lambda: not is_on())
        self.expect(fullscreen=False)
        tab.click(*tab.center_of("button[title^=Fullscreen]"))
        self.assertNotIn("MouseDown(Left)", self.expect(fullscreen=True)["events"])

    def test_starting_in_fullscreen_waits_for_a_gesture(self):
        tab = self.play("fullscreen")
        self.assertFalse(tab.js("document.fullscreenElement != null"))
        tab.click(400, 300)
        tab.wait(lambda: tab.js("document.fullscreenElement != null"))

    def test_ticks_keep_their_rate_on_any_display(self):
        script = """
            let next, now = 0;
            requestAnimationFrame = callback => next = callback;
            window.show = (hz, count) => { while (count--) next(now += 1000 / hz) };
            window.isReady = () => !!next;
        """
        tab = self.new_tab()
        tab.before_load(script)
        self.load()
        tab.wait(lambda: tab.js("isReady()"))
        tab.js("show(60, 2)")
        for hz in [30, 60, 75, 144]:
            start = self.state()["tick"]
            tab.js(f"show({hz}, {5 * hz})")
            self.assertAlmostEqual(self.state()["tick"] - start, 300, delta=1)

    def test_a_hidden_page_loses_focus_and_goes_on_ticking(self):
        tab = self.play()
        other = tab.chromium.call("Target.createTarget", url="about:blank", **tab.profile)
        tab.wait(lambda: tab.js("document.hidden"))
        self.expect_events("FocusLost")
        self.after_ticks(30)
        tab.chromium.call("Target.closeTarget", **other)
        tab.call("Page.bringToFront")
        self.expect_events("FocusLost", "FocusGained")
