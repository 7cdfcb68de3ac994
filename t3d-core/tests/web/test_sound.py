from probe import ProbeTest

# Records the left side of what reaches the output, on the audio thread, where no stall reaches it.
LISTENER = """
    window.heard = [];
    window.contexts = [];
    const worklet = `registerProcessor('listener', class extends AudioWorkletProcessor {
        process([[left]]) { this.port.postMessage(left ?? new Float32Array(128)); return true }
    })`;
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
        connect.call(this, this.context.tap);
        return connect.call(this, target);
    };
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            contexts.push(this);
            this.tap = this.createGain();
            this.audioWorklet.addModule('data:text/javascript,' + encodeURIComponent(worklet)).then(() => {
                const listener = new AudioWorkletNode(this, 'listener');
                listener.port.onmessage = ({data}) => heard.push(...data);
                connect.call(this.tap, listener);
                connect.call(listener, this.destination);
            });
        }
    };
"""
LEVEL = 0.4


class Sound(ProbeTest):
    def listen(self, seconds):
        """The next `seconds` of output, by the audio clock."""
        self.rate = self.tab.wait(lambda: self.tab.js("contexts[0]?.sampleRate"))
        start, count = self.tab.js("heard.length"), int(seconds * self.rate)
        self.tab.wait(lambda: self.tab.js("heard.length") >= start + count)
        return self.tab.js(f"heard.slice({start}, {start + count})")

    def wait_for_tone(self):
        """A busy machine may leave gaps, so this waits for a stretch with none."""

        def is_tone():
            samples = self.listen(0.1)
            rises = sum(a <= 0 < b for a, b in zip(samples, samples[1:]))
            power = sum(sample * sample for sample in samples) / len(samples)
            return abs(rises - 44) <= 1 and abs((2 * power) ** 0.5 - LEVEL) < 0.005

        self.tab.wait(is_tone)

    def wait_for_silence(self):
        self.tab.wait(lambda: self.tab.js("contexts[0].state == 'closed'"))

    def test_sound_waits_for_a_real_gesture_of_any_kind(self):
        for touch, gesture in [
            (False, lambda tab: tab.tap_key("ArrowUp", "ArrowUp", windowsVirtualKeyCode=38)),
            (False, lambda tab: tab.click(100, 100)),
            (True, lambda tab: [tab.touch("Start", {0: (100, 100)}), tab.touch("End", {})]),
        ]:
            tab = self.play("tone", LISTENER, touch=touch)
            tab.js("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyA'}))")
            self.after_ticks(20)
            self.assertEqual(tab.js("contexts.length"), 0)
            gesture(tab)
            self.wait_for_tone()

    def test_stalls_make_no_click_and_the_tone_comes_back(self):
        tab = self.play("tone", LISTENER)
        tab.click(100, 100)
        self.wait_for_tone()
        start = tab.js("heard.length")
        for stall in [0.03, 0.06, 0.09, 0.5]:
            # By the audio clock, which falls behind on a busy machine.
            tab.js(f"for (const end = contexts[0].currentTime + {stall}; contexts[0].currentTime < end;);")
            self.wait_for_tone()
        samples = tab.js(f"heard.slice({start})")
        # The tone itself bends by 0.002 from one sample to the next.
        bends = [abs(a - 2 * b + c) for a, b, c in zip(samples, samples[1:], samples[2:])]
        self.assertLess(max(bends), 0.02)
        self.assertGreater(samples.count(0), 0.2 * self.rate, "the longest stall was heard")

    def test_streamed_music_plays_past_what_is_decoded_at_its_start(self):
        tab = self.play(script=LISTENER)
        tab.type("M")
        tab.wait(lambda: tab.js("contexts.length && heard.filter(sample => sample).length > 2 * contexts[0].sampleRate"))

    def test_a_panic_an_error_or_quitting_stops_the_sound(self):
        self.expected_errors = ["the probe was told", "RuntimeError: unreachable"]
        for command in "PEQ":
            tab = self.play("tone", LISTENER)
            tab.click(100, 100)
            self.wait_for_tone()
            tab.type(command)
            self.wait_for_silence()
