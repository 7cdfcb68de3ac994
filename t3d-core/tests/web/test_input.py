from chromium import ALT, CTRL, META
from probe import ProbeTest, run_on_desktop

# The browser's name for a key, and ours.
KEYS = """KeyA=A KeyZ=Z Digit0 Enter Escape Space Minus Backslash Quote Slash CapsLock F1 F24 Home PageDown
    Numpad7 NumpadEnter NumpadDecimal IntlBackslash ArrowUp=Up BracketLeft=LeftBracket ContextMenu=Menu
    ControlLeft=LeftControl ShiftRight=RightShift AltRight=RightAlt MetaLeft=LeftSuper""".split()
PHONE = {"size": (390, 844), "ratio": 3, "touch": True}
PADS = """
    window.pads = [null, null];
    navigator.getGamepads = () => pads;
    window.rumbles = [];
    window.plug = (index, id, mapping) => pads[index] = {
        id, mapping, connected: true, axes: [0, 0, 0, 0],
        buttons: Array.from({length: 17}, () => ({pressed: false, value: 0})),
        vibrationActuator: {playEffect: async (...effect) => { rumbles.push(effect); throw new Error('refused') }},
    };
    window.push = (index, button, value) => pads[index].buttons[button] = {pressed: value > 0.1, value};
"""


class Keyboard(ProbeTest):
    def test_keys_are_known_by_their_place(self):
        tab = self.play()
        for key in KEYS:
            tab.tap_key(key.split("=")[0])
        self.expect_events(*(f"Key{way}({key.split('=')[-1]})" for key in KEYS for way in ["Down", "Up"]))

    def test_text_follows_the_layout_and_shortcuts_type_nothing(self):
        tab = self.play()
        tab.type("aéx")
        tab.tap_key("Backspace", "Backspace")
        for modifiers in [CTRL, ALT, META]:
            tab.tap_key("KeyB", "b", modifiers)
        tab.tap_key("Equal", "Dead")
        tab.tap_key("KeyQ", "@", CTRL | ALT)
        tab.key("keyDown", "KeyQ", "a")
        tab.key("keyDown", "KeyQ", "a", autoRepeat=True)
        self.expect_events("KeyDown(Q)", "KeyRepeat(Q)")
        self.expect(name="aé@aa")

    def test_the_browser_keeps_its_own_keys_and_no_others(self):
        tab = self.play()
        # Runs after the game's listener, and then stops the browser from acting.
        tab.js("window.left = []; addEventListener('keydown', e => { left.push(!e.defaultPrevented); e.preventDefault() })")
        browsers = [("F5", 0), ("F11", 0), ("F12", 0), ("Tab", 0), ("KeyR", CTRL), ("KeyL", META), ("ArrowLeft", ALT)]
        games = [("ArrowDown", 0), ("Space", 0), ("Space", CTRL), ("Backspace", 0), ("Slash", 0), ("PageDown", 0), ("F1", 0)]
        for code, modifiers in browsers + games:
            tab.tap_key(code, modifiers=modifiers)
        self.assertEqual(tab.js("left"), [True] * len(browsers) + [False] * len(games))


class Mouse(ProbeTest):
    def test_the_mouse_is_in_game_pixels_with_every_button_and_the_wheel(self):
        tab = self.play(size=(1000, 600), ratio=1.5)
        tab.mouse("Moved", *self.place_of(0, 0))
        self.expect(mouse=[0, 0])
        at = self.place_of(159, 119)
        tab.mouse("Pressed", *at, button="left", buttons=1)
        tab.mouse("Pressed", *at, button="right", buttons=3)
        tab.mouse("Released", *at, button="left", buttons=2)
        tab.mouse("Released", *at, button="right", buttons=0)
        tab.mouse("Wheel", *at, deltaX=0, deltaY=-300)
        self.expect_events("MouseAt([159, 119])", "MouseDown(Left)", "MouseDown(Right)", "MouseUp(Left)", "MouseUp(Right)")
        self.until(lambda state: any(event.startswith("Wheel([0.0, ") and "-" not in event for event in state["events"]))
        tab.mouse("Moved", 20, 300)
        self.expect(mouse=[])

    def test_the_game_hides_and_grabs_the_pointer(self):
        tab = self.play()
        look = "[getComputedStyle(document.querySelector('canvas')).cursor, !!document.pointerLockElement]"
        tab.click(400, 300)
        tab.type("G")
        tab.wait(lambda: tab.js(look) == ["none", True], lambda: tab.js(look))
        tab.js("document.pointerLockElement.dispatchEvent(new PointerEvent('pointermove', {movementX: 1000}))")
        self.expect(mouse=[159, 60])
        self.expect_events("MouseMotion([200.0, 0.0])")
        tab.type("G")
        tab.wait(lambda: tab.js(look) == ["auto", False], lambda: tab.js(look))


class Touch(ProbeTest):
    def test_fingers_on_the_picture_are_touches_and_the_first_is_the_mouse(self):
        tab = self.play("record=run.t3drec", **PHONE)
        first, second = self.place_of(10, 20), self.place_of(100, 110)
        tab.touch("Start", {4: first})
        tab.touch("Start", {4: first, 9: second})
        self.expect(touches=[[10, 20], [100, 110]], mouse=[10, 20])
        tab.touch("Move", {4: self.place_of(50, -20), 9: second})
        self.expect(touches=[[50, 0], [100, 110]], mouse=[50, 0])
        tab.touch("End", {})
        events = self.expect(touches=[])["events"]
        self.assertEqual([events.count("MouseDown(Left)"), events.count("MouseUp(Left)")], [1, 1])

        tab.type("Q")
        recording = tab.downloaded("run.t3drec")
        self.assertEqual(recording.read_bytes()[:8], b"T3DREC\2\0")
        self.assertIn(f'"ticks":{self.state()["tick"] + 1},', run_on_desktop("--replay", recording))

    def test_the_pad_works_two_thumbs_either_way_up(self):
        tab = self.play(**PHONE)
        for size in [(390, 844), (844, 390)]:
            tab.resize(size, 3)
            tab.wait(lambda: min(self.picture()[:2]) == 0 and (self.picture()[0] == 0) == (size[0] == 390))
            (x, y), button = tab.center_of("#t3d-pad .dpad"), tab.center_of("#t3d-pad div", "A")
            left, top, width, height = self.picture()
            self.assertTrue(y - 72 > top + height or (x + 72 < left and button[0] > left + width))
            tab.touch("Start", {0: (x - 45, y)})
            tab.touch("Start", {0: (x - 45, y), 1: button})
            self.expect(direction=[-1, 0], touches=[])
            tab.touch("Move", {0: (x, y - 45), 1: button})
            self.expect(direction=[0, -1])
            tab.touch("End", {})
            events = self.expect(direction=[0, 0])["events"]
        self.expect_events(*["KeyDown(Left)", "KeyDown(Space)", "PadDown(0, South)", "KeyUp(Space)"] * 2)
        self.assertNotIn("MouseDown(Left)", events)

    def test_the_fullscreen_button_keeps_off_the_picture_of_a_short_phone(self):
        tab = self.play(**PHONE | {"size": (390, 664)})
        _, top, _, height = self.picture()
        self.assertGreater(tab.center_of("button[title^=Fullscreen]")[1] - 20, top + height)

    def test_the_pad_shows_only_for_touch_and_a_game_can_turn_it_off(self):
        has_pad = lambda: self.tab.js("document.querySelectorAll('#t3d-pad div').length > 0")
        self.play()
        self.assertFalse(has_pad())
        self.play("no-pad", **PHONE)
        self.assertFalse(has_pad())
        tab = self.play(**PHONE)
        self.assertTrue(has_pad())
        tab.tap_key("KeyW")
        tab.wait(lambda: not has_pad())
        tab.touch("Start", {0: (5, 5)})
        tab.wait(has_pad)


class Gamepads(ProbeTest):
    def test_pads_come_and_go_with_buttons_sticks_triggers_and_motors(self):
        tab = self.play(script=PADS)
        tab.js("plug(1, 'Known', 'standard'); push(1, 9, 1); push(1, 7, 0.75); pads[1].axes[1] = -1")
        self.expect_events("PadConnected(0)", "PadAxis(0, RightTrigger, 0.75)", "PadDown(0, Start)")
        self.expect(direction=[0, -1])
        tab.js("plug(0, 'Unknown', ''); push(0, 0, 1); push(0, 14, 1); push(1, 9, 0)")
        self.expect_events("PadDown(1, South)", "PadDown(1, Raw(14))", "PadUp(0, Start)")
        tab.type("R")
        effect = ["dual-rumble", {"strongMagnitude": 1, "weakMagnitude": 0.5, "duration": 200}]
        self.assertEqual(tab.wait(lambda: tab.js("rumbles")), [effect])
        tab.js("pads[1] = null")
        self.expect(direction=[0, 0])
        tab.js("plug(2, 'Known', 'standard'); push(2, 14, 1)")
        self.expect_events("PadDisconnected(0)", "PadConnected(0)", "PadDown(0, DPadLeft)")

    def test_a_page_that_may_not_use_pads_plays_on(self):
        self.expected_errors = ["gamepads are unavailable"]
        self.play(script="navigator.getGamepads = () => { throw new DOMException('', 'SecurityError') }")
        self.after_ticks(5)
