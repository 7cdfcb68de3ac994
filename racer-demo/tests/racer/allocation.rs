//! A steady frame allocates nothing.

use racer_demo::exhibition;
use t3d_sound::Audio;

/// Over a lap, so with skids, knocks and the crossing of the line.
#[test]
fn a_racing_frame_allocates_nothing() {
    let audio = Audio::offline(48_000);
    let mut run = exhibition(audio.clone()).unwrap();
    let mut sound = [[0.0; 2]; 800];
    let mut frames = |count| {
        let mut knocks = 0;
        for _ in 0..count {
            run.step(1).unwrap();
            run.draw();
            audio.render(&mut sound);
            knocks +=
                run.game().report().state().cars.iter().filter(|car| car.impact > 0.5).count();
        }
        knocks
    };
    // The first lap's time is the first entry in the best laps.
    frames(1200);
    let mut knocks = 0;
    let counted = allocation_counter::measure(|| knocks = frames(2400));
    assert!(knocks > 0);
    assert_eq!(counted.count_total, 0);
}
