//! Touches in recordings.

use t3d_core::Checksum;
use t3d_core::input::Event;
use t3d_core::prelude::*;

/// Each finger's stroke, from where it landed to where it was lifted.
#[derive(Default)]
struct Strokes(Vec<[[i32; 2]; 2]>);

impl Game for Strokes {
    fn update(&mut self, cx: &mut Context) {
        let lifted = cx.input().touches().iter().filter(|touch| touch.released());
        self.0.extend(lifted.map(|touch| [touch.start(), touch.position()]));
    }

    fn draw(&self, _: &mut Surface) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u64(self.0.len() as u64);
    }
}

const TOUCHES: [Event; 5] = [
    Event::TouchDown(0, [1, 2]),
    Event::TouchDown(9, [300, 4]),
    Event::TouchMove(0, [5, 260]),
    Event::TouchUp(9),
    Event::TouchUp(0),
];
const FIXTURE: &[u8] = include_bytes!("version2-touch.t3drec");

fn app() -> App {
    App::new("Strokes", (320, 320))
}

/// The file of a run with one event in each tick.
fn record(events: &[Event]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.t3drec");
    let mut run = app().record(&path).headless(|_| Ok(Strokes::default())).unwrap();
    for &event in events {
        run.send(event);
        run.step(1).unwrap();
    }
    run.finish().unwrap();
    std::fs::read(path).unwrap()
}

#[test]
fn touches_replay_from_a_new_recording_and_from_the_fixture() {
    for bytes in [&record(&TOUCHES), FIXTURE] {
        let recording = Recording::from_bytes(bytes).unwrap();
        let mut run = app().replay(recording).headless(|_| Ok(Strokes::default())).unwrap();
        run.step_to_end().unwrap();
        assert_eq!(run.game().0, [[[300, 4], [300, 4]], [[1, 2], [5, 260]]]);
    }
}

#[test]
fn only_a_recording_with_a_touch_is_in_format_2() {
    let untouched = record(&[Event::KeyDown(Key::A)]);
    let edited = Recording::from_bytes(&untouched).unwrap().map_events(|_, _| Some(TOUCHES[0]));
    assert_eq!(
        [&untouched, &record(&TOUCHES), &edited.to_bytes()].map(|bytes| bytes[6]),
        [1, 2, 2]
    );
    assert_eq!(Recording::from_bytes(&edited.to_bytes()).unwrap(), edited);
}
