//! Finds state that a snapshot misses, by running each tick twice.

use super::context::Context;
use super::stage::{Slot, Stage};
use super::storage::Storage;
use crate::value::checksum::Checksum;
use crate::value::error::{Error, ErrorKind};

/// All that can be seen of a tick's result.
struct Outcome {
    generator: u64,
    checksum: u64,
    picture: u32,
    storage: Storage,
    has_quit: bool,
}

impl Outcome {
    fn of(cx: &Context, stage: &mut dyn Stage, has_quit: bool, scratch: &mut Vec<u8>) -> Self {
        let mut sum = Checksum::new();
        stage.checksum(&mut sum);
        Self {
            generator: cx.rng.state(),
            checksum: sum.value(),
            picture: stage.draw(&cx.palette).crc(&cx.palette, scratch),
            storage: cx.storage.clone(),
            has_quit,
        }
    }

    fn first_difference(&self, other: &Self) -> Option<&'static str> {
        let parts = [
            ("checksum", self.checksum == other.checksum),
            ("use of the random generator", self.generator == other.generator),
            ("storage", self.storage == other.storage),
            ("choice to quit", self.has_quit == other.has_quit),
            ("picture", self.picture == other.picture),
        ];
        parts.into_iter().find(|(_, is_same)| !is_same).map(|(part, _)| part)
    }
}

/// Runs a tick, and then runs it on a copy that was made before. The run goes on with the original,
/// or fails if the two differ.
pub(super) fn run_tick_twice(cx: &mut Context, stage: &mut dyn Stage, scratch: &mut Vec<u8>) {
    let (tick, mut copy) = (cx.tick, cx.save());
    stage.save(Slot::Check);
    cx.run_tick(stage);
    let first = Outcome::of(cx, stage, cx.outcome.is_some(), scratch);

    cx.swap(&mut copy);
    stage.swap(Slot::Check);
    let has_quit = cx.rerun_tick(stage);
    let second = Outcome::of(cx, stage, has_quit, scratch);
    cx.swap(&mut copy);
    stage.swap(Slot::Check);

    if let Some(part) = first.first_difference(&second) {
        let message = format!(
            "tick {tick} differs in its {part} when it is run again from a snapshot. The game has \
             state that `Clone` does not copy, such as a `static`, a shared cell or a clock"
        );
        cx.fail(Error::new(ErrorKind::Drift, message));
    }
}
