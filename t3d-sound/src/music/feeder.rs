//! Decodes streamed music ahead of the mixer. None of this runs in the audio callback.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::decode::{Decoder, Stream, catching_panics};
use crate::downmix;
use crate::error::Error;
use crate::mixer::{OVERLAP, StreamBlock, StreamPlayback, StreamSender};
use crate::sound::{MAX_LEVEL, MIN_LEVEL};
use crate::synth::{BLOCK, Block};

/// Decoded frames are kept until there are this many, so a short loop is decoded only once.
const KEPT_FRAMES: usize = 1 << 16;

/// Keeps the queue of one [`StreamPlayback`] filled.
pub(crate) struct Feeder {
    sender: StreamSender,
    stream: Arc<dyn Stream>,
    looping: bool,
    /// Made at the first feed, which never comes if there is no device.
    reader: Option<Reader>,
    next_number: u64,
    /// Frames of silence sent after the end.
    padding: usize,
    has_sent_last: bool,
}

impl Feeder {
    /// The most that can be decoded ahead.
    pub(crate) const MAX_LEAD: Duration = Duration::from_secs(1);
    /// Enough to start with, and quick to decode.
    pub(crate) const MIN_LEAD: Duration = Duration::from_millis(250);

    pub(super) fn new(stream: Arc<dyn Stream>, looping: bool) -> (Self, StreamPlayback) {
        let looping = looping && stream.frames() > 0;
        let capacity = blocks_in(Self::MAX_LEAD, stream.rate());
        let (playback, sender) = StreamPlayback::new(capacity, (!looping).then(|| stream.frames()));
        let feeder = Self {
            sender,
            stream,
            looping,
            reader: None,
            next_number: 0,
            padding: 0,
            has_sent_last: false,
        };
        (feeder, playback)
    }

    /// Whether it has sent everything, or the music has been stopped.
    pub(crate) fn is_done(&self) -> bool {
        self.has_sent_last || self.sender.blocks.is_abandoned()
    }

    /// Decodes until the queue holds `lead` of sound.
    pub(crate) fn feed(&mut self, lead: Duration) {
        let capacity = self.sender.blocks.buffer().capacity();
        let queued = capacity - self.sender.blocks.slots();
        for _ in queued..blocks_in(lead, self.stream.rate()).min(capacity) {
            if self.is_done() {
                return;
            }
            let mut samples = [[0.0; BLOCK]; 2];
            match catching_panics(|| self.read(&mut samples)) {
                Ok(frames) => self.padding += BLOCK - frames,
                Err(error) => {
                    log::warn!("the music stops early: {error}");
                    self.padding = BLOCK;
                }
            }
            // The resampler needs a few frames past the end to play the end itself.
            self.has_sent_last = self.padding >= OVERLAP;
            let block =
                StreamBlock { number: self.next_number, samples, is_last: self.has_sent_last };
            self.sender.blocks.push(block).ok();
            self.next_number += 1;
        }
    }

    /// Reads the next block that the mixer wants, and returns how many frames it has.
    fn read(&mut self, block: &mut Block) -> Result<usize, Error> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => self.reader.insert(Reader::new(&self.stream, self.looping)?),
        };
        let wanted = self.sender.skipped_to.load(Relaxed);
        if wanted > self.next_number {
            reader.skip((wanted - self.next_number) * BLOCK as u64);
            self.next_number = wanted;
        }
        reader.read(block)
    }
}

fn blocks_in(time: Duration, rate: u32) -> usize {
    (time.as_secs_f64() * f64::from(rate)) as usize / BLOCK + 2
}

/// Reads a stream as stereo, with its loop laid end to end.
struct Reader {
    decoder: Box<dyn Decoder>,
    /// The frames that repeat. Never empty.
    repeat: Option<Range<u64>>,
    /// The next frame of the stream to be read.
    position: u64,
    /// The frames that the decoder gave last, from frame `kept_start` on.
    kept: Vec<Vec<f32>>,
    kept_start: u64,
}

impl Reader {
    fn new(stream: &Arc<dyn Stream>, looping: bool) -> Result<Self, Error> {
        let mut decoder = stream.clone().decoder()?;
        let repeat = (looping && !decoder.start_looping())
            .then(|| stream.loop_points().unwrap_or(0..stream.frames()));
        let kept = vec![Vec::new(); stream.channels()];
        Ok(Self { decoder, repeat, position: 0, kept, kept_start: 0 })
    }

    fn skip(&mut self, frames: u64) {
        self.position += frames;
        if let Some(repeat) = &self.repeat
            && self.position >= repeat.end
        {
            self.position =
                repeat.start + (self.position - repeat.end) % (repeat.end - repeat.start);
        }
    }

    /// Fills a silent block, and returns with how many frames. Fewer than all means the end.
    fn read(&mut self, block: &mut Block) -> Result<usize, Error> {
        let mut filled = 0;
        while filled < BLOCK {
            if !self.decode_to_position()? {
                // A file that ends before its stated length loops from where it does end.
                let kept_end = self.kept_end();
                match &mut self.repeat {
                    Some(repeat) if kept_end > repeat.start => repeat.end = kept_end,
                    _ => break,
                }
                self.skip(0);
                continue;
            }
            let end = self.repeat.as_ref().map_or(u64::MAX, |repeat| repeat.end);
            let count = (end.min(self.kept_end()) - self.position).min((BLOCK - filled) as u64);
            let first = (self.position - self.kept_start) as usize;
            let sides = block.each_mut().map(|side| &mut side[filled..][..count as usize]);
            downmix::add_to_stereo(
                &self.kept,
                first,
                downmix::usual_speakers(self.kept.len()),
                sides,
            );
            filled += count as usize;
            self.skip(count);
        }
        for sample in block.as_flattened_mut() {
            if !(MIN_LEVEL..=MAX_LEVEL).contains(&sample.abs()) {
                *sample = 0.0;
            }
        }
        Ok(filled)
    }

    /// Makes sure that the frame at `position` is kept. Returns `false` if the file ends first.
    fn decode_to_position(&mut self) -> Result<bool, Error> {
        if !(self.kept_start..=self.kept_end()).contains(&self.position) {
            self.kept_start = self.decoder.seek(self.position)?;
            self.kept.iter_mut().for_each(Vec::clear);
        }
        while self.kept_end() <= self.position {
            if self.kept_end() < self.position || self.kept[0].len() >= KEPT_FRAMES {
                self.kept_start = self.kept_end();
                self.kept.iter_mut().for_each(Vec::clear);
            }
            if !self.decoder.read(&mut self.kept)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn kept_end(&self) -> u64 {
        self.kept_start + self.kept[0].len() as u64
    }
}

#[cfg(all(test, feature = "ogg"))]
mod tests {
    use super::*;
    use crate::mixer::{Changes, Command, Mixer, Queues, VoiceId};
    use crate::music::{Music, Playback};
    use crate::sound::Sound;

    /// 22,050 frames a second, of which the second and third second repeat.
    const FILE: &[u8] = include_bytes!("../../tests/data/loop.ogg");
    const RATE: usize = 22_050;

    /// A mixer as the device's callback has it, with the feeder that the watcher has.
    fn looping() -> (Mixer, Feeder, Queues) {
        let Playback { source, feeder, .. } = Music::from_bytes(FILE).unwrap().playback(true);
        let (mixer, mut queues) = Mixer::new(RATE as u32);
        let changes = Changes { hz: Some(RATE as f64), ..Changes::default() };
        let command = Command { id: VoiceId { slot: 0, serial: 1 }, start: Some(source), changes };
        assert!(queues.commands.push(command).is_ok());
        (mixer, feeder.unwrap(), queues)
    }

    fn expected(frames: Range<usize>) -> Vec<f32> {
        let samples: Vec<_> = Sound::from_bytes(FILE).unwrap().samples().collect();
        frames
            .map(|at| samples[if at < RATE { at } else { RATE + (at - RATE) % (2 * RATE) }])
            .collect()
    }

    fn heard(mixer: &mut Mixer, count: usize) -> Vec<f32> {
        let mut frames = vec![[0.0; 2]; count];
        let heap = allocation_counter::measure(|| mixer.render(&mut frames));
        assert_eq!((heap.count_total, heap.count_current), (0, 0), "the callback used the heap");
        frames.iter().map(|frame| frame[0]).collect()
    }

    #[test]
    fn the_callback_decodes_nothing_and_waits_for_a_late_feeder() {
        let (mut mixer, mut feeder, _queues) = looping();
        assert_eq!(heard(&mut mixer, 500), [0.0; 500]);
        for second in 0..5 {
            feeder.feed(Feeder::MAX_LEAD);
            assert!(heard(&mut mixer, RATE) == expected(second * RATE..(second + 1) * RATE));
        }
        assert_eq!(heard(&mut mixer, 1000)[500..], [0.0; 500]);
    }

    #[test]
    fn after_time_without_a_device_it_goes_on_from_where_the_clock_is() {
        // Within the queue, past it, and many passes later.
        for frames in [100, 900, 44_100].map(|blocks| blocks * BLOCK) {
            let (mut mixer, mut feeder, _queues) = looping();
            feeder.feed(Feeder::MAX_LEAD);
            mixer.skip(Duration::from_secs_f64((frames + 1) as f64 / RATE as f64));
            feeder.feed(Feeder::MAX_LEAD);
            assert!(heard(&mut mixer, RATE) == expected(frames..frames + RATE), "{frames}");
        }
    }
}
