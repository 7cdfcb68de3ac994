//! Cuts a mix into chunks that are queued ahead of a browser's audio clock.
//!
//! Each chunk fades in and out, and overlaps the next by the length of the fade. On time, they sum
//! to the mix itself. When the page stalls, the sound fades out and later fades in, with no click.

/// The frames that one chunk shares with the next.
const OVERLAP: usize = 256;
/// A smaller chunk is not worth the objects that it costs.
const SHORTEST_CHUNK: usize = 512;
/// Seconds of sound to keep queued, beyond what the output takes at once.
const SHORTEST_LEAD: f64 = 0.055;
const LONGEST_LEAD: f64 = 0.16;
/// The lead grows by this much each time that the queue runs dry.
const LEAD_STEP: f64 = 0.025;
/// It shrinks by this many seconds in each second of sound.
const LEAD_DECAY: f64 = 0.001;

pub(super) struct Chunks {
    rate: f64,
    /// The seconds of sound that the output takes at once.
    burst: f64,
    lead: f64,
    /// The frame of the audio clock at which the next chunk is due, once there has been one.
    due: Option<u64>,
    /// The last chunk before its fades.
    frames: Vec<[f32; 2]>,
    sides: [Vec<f32>; 2],
}

impl Chunks {
    pub(super) fn new(rate: f64, burst: f64) -> Self {
        let frames = vec![[0.0; 2]; OVERLAP];
        Self { rate, burst, lead: SHORTEST_LEAD, due: None, frames, sides: Default::default() }
    }

    /// Renders a chunk if the queue has room for one when the audio clock reads `now`. Gives its
    /// time on that clock, and its left and right samples.
    pub(super) fn next(
        &mut self,
        now: f64,
        render: impl FnOnce(&mut [[f32; 2]]),
    ) -> Option<(f64, &[Vec<f32>; 2])> {
        let frame_at = |seconds: f64| (seconds * self.rate) as u64;
        let start = match self.due {
            Some(due) if due > frame_at(now) => due,
            missed => {
                if missed.is_some() {
                    self.lead = (self.lead + LEAD_STEP).min(LONGEST_LEAD);
                }
                frame_at(now + self.burst) + OVERLAP as u64
            }
        };
        let length = frame_at(now + self.burst + self.lead).saturating_sub(start) as usize;
        if length < SHORTEST_CHUNK {
            return None;
        }
        self.due = Some(start + length as u64);
        self.lead = (self.lead - LEAD_DECAY * length as f64 / self.rate).max(SHORTEST_LEAD);

        self.frames.drain(..self.frames.len() - OVERLAP);
        self.frames.resize(OVERLAP + length, [0.0; 2]);
        render(&mut self.frames[OVERLAP..]);
        for (side, samples) in self.sides.iter_mut().enumerate() {
            samples.clear();
            samples.extend(self.frames.iter().map(|frame| frame[side]));
            for index in 0..OVERLAP {
                let rise = index as f32 / OVERLAP as f32;
                samples[index] *= rise;
                samples[length + index] *= 1.0 - rise;
            }
        }
        Some((start as f64 / self.rate, &self.sides))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: f64 = 44_100.0;

    /// Two seconds of the left side, if the mix is `signal` and is topped up at these milliseconds.
    fn heard(signal: fn(usize) -> f32, times: impl Iterator<Item = u32>) -> Vec<f32> {
        let (mut chunks, mut heard) = (Chunks::new(RATE, 0.0), vec![0.0; 2 * RATE as usize]);
        let mut mix = (0..).map(signal);
        for now in times.map(|milliseconds| f64::from(milliseconds) / 1000.0) {
            let render = |frames: &mut [[f32; 2]]| frames.fill_with(|| [mix.next().unwrap(), 0.0]);
            if let Some((start, [left, _])) = chunks.next(now, render) {
                assert!((now..now + LONGEST_LEAD).contains(&start));
                let place = &mut heard[(start * RATE).round() as usize..];
                place.iter_mut().zip(left).for_each(|(sum, sample)| *sum += sample);
            }
        }
        heard
    }

    #[test]
    fn chunks_that_are_on_time_sum_to_the_mix() {
        let signal = |frame| (frame as f32 * 0.37).sin();
        let heard = heard(signal, (0..1500).filter(|time| time % 37 == 0 || time % 50 == 0));
        for (frame, sample) in heard[2 * OVERLAP..RATE as usize].iter().enumerate() {
            assert!((sample - signal(frame)).abs() < 1e-6, "frame {frame}");
        }
    }

    #[test]
    fn a_stall_of_any_length_is_a_gap_with_soft_edges() {
        for stall in (40..80).chain([500]) {
            let heard =
                heard(|_| 1.0, (0..=500).step_by(10).chain((500 + stall..1500).step_by(10)));
            let steps = heard[4 * OVERLAP..].windows(2).map(|pair| (pair[0] - pair[1]).abs());
            assert!(steps.fold(0.0, f32::max) < 1.01 / OVERLAP as f32, "{stall} ms");
            assert!(heard.iter().all(|&sample| sample <= 1.0), "{stall} ms");
            assert_eq!(heard[(1.1 * RATE) as usize..][..9000], [1.0; 9000], "{stall} ms");
        }
    }

    #[test]
    fn a_page_with_slow_frames_soon_queues_enough() {
        let heard = heard(|_| 1.0, (0..2000).step_by(100));
        assert!(heard[RATE as usize / 2..].iter().all(|&sample| sample == 1.0));
    }
}
