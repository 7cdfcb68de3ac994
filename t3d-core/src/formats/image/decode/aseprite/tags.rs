//! Spells out each tag as the frames that it plays.

use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};

use crate::formats::image::content::Tag;
use crate::value::error::{Error, ErrorKind};

const MAX_TAGS: usize = 4096;
/// Over all tags. A repeat count makes a few bytes stand for very many steps.
const MAX_STEPS: usize = 1 << 20;

pub(super) fn convert(stored: &[tags::Tag<'_>], frame_count: usize) -> Result<Vec<Tag>, Error> {
    let mut steps = 0;
    let mut converted = Vec::new();
    for tag in stored {
        // Deleting frames can leave a tag that reaches past the last one.
        let (first, last) = (usize::from(*tag.frames.start()), usize::from(*tag.frames.end()));
        let range = first..frame_count.min(last + 1);
        steps += range.len() * usize::from(tag.animation_repeat.max(2));
        if steps > MAX_STEPS || stored.len() > MAX_TAGS {
            let message =
                format!("the limit is {MAX_TAGS} tags that play {MAX_STEPS} frames in all");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if !range.is_empty() {
            let frames = play(range.collect(), tag.animation_direction, tag.animation_repeat);
            converted.push(Tag {
                name: tag.name.to_owned(),
                frames,
                one_shot: tag.animation_repeat > 0,
            });
        }
    }
    Ok(converted)
}

/// With no count of `passes`, this is one lap of a loop. Each way of a ping-pong is a pass.
fn play(mut pass: Vec<usize>, direction: AnimationDirection, passes: u16) -> Vec<usize> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};

    if matches!(direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    if !matches!(direction, PingPong | PingPongReverse) || pass.len() == 1 {
        return pass.repeat(passes.max(1).into());
    }
    let steps = pass.len() - 1;
    let lap = pass[..steps].iter().chain(pass[1..].iter().rev());
    lap.cycle()
        .take(if passes == 0 { 2 * steps } else { usize::from(passes) * steps + 1 })
        .copied()
        .collect()
}
