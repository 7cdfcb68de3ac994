use t3d_core::input::Event;
use t3d_core::prelude::*;

use crate::rover::{self, TOUR_TICKS};

#[test]
fn a_steady_frame_allocates_nothing_even_while_recording() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = rover::start(rover::app().record(folder.path().join("run"))).unwrap();
    let counts = allocation_counter::measure(|| {
        rover::tour(&mut run, |run| {
            for step in 0..500 {
                run.send(Event::MouseMotion([1.0, 0.0]));
                run.send(Event::PadAxis(0, Axis::RightX, step as f32 / 500.0));
            }
            run.draw();
        });
    });
    assert_eq!(counts.count_total, 0);
}

#[test]
fn a_replayed_frame_allocates_nothing() {
    let mut run = rover::start(rover::app().replay(rover::recorded_tour())).unwrap();
    let counts = allocation_counter::measure(|| run.step(TOUR_TICKS).unwrap());
    assert_eq!(counts.count_total, 0);
}
