//! A recording made on x86-64 Linux in format 1 must replay on every machine, for good.

use crate::rover::{self, TOUR_TICKS, VERSION_1};

#[test]
fn version_1_replays_to_the_same_state_and_pictures() {
    let recording = rover::recorded_tour();
    assert_eq!((recording.game_name(), recording.game_version()), ("Rover", "1.0"));
    assert_eq!(
        (recording.seed(), recording.tick_rate(), recording.setup()),
        (0x5eed, 50, &[13][..])
    );
    assert_eq!((recording.ticks(), recording.is_complete()), (TOUR_TICKS, true));

    let mut run = rover::start(rover::app().replay(recording)).unwrap();
    run.step_to_end().unwrap();
    assert_eq!((run.context().tick(), run.picture_drift()), (TOUR_TICKS, None));
    assert_eq!((run.game().pos.x, run.game().pos.y), (56.778145, 22.820425));
}

#[test]
fn the_recorder_still_writes_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour.t3drec");
    rover::record_tour(&path);
    assert_eq!(std::fs::read(path).unwrap(), VERSION_1);
}
