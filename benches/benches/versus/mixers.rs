//! kira and rodio, with no device.

use std::convert::Infallible;
use std::num::NonZero;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Frame, Tween};
use rodio::Source;
use rodio::buffer::SamplesBuffer;
use t3d_benches::scene::{BLOCK, BLOCKS, MIX_RATE, Voices};
use t3d_benches::{Contender, Job, Output};

pub(crate) fn contenders(job: &Job) -> Vec<Contender<'static>> {
    let Job::Mix(voices) = job else { return Vec::new() };
    let mut mixers = vec![kira("kira", voices, 128), kira("kira, whole blocks", voices, BLOCK)];
    // rodio's mixer reads a source's speed only between spans of its samples.
    mixers.extend((!voices.is_bent).then(|| rodio(voices)));
    mixers
}

fn mixer(
    name: &'static str,
    mut mix_block: impl FnMut((usize, &mut [f32])) + 'static,
) -> Contender<'static> {
    let mix =
        move |out: &mut Vec<f32>| out.chunks_mut(2 * BLOCK).enumerate().for_each(&mut mix_block);
    Contender::new(name, vec![0.0; 2 * BLOCK * BLOCKS], mix, |out| Output::sound(out))
}

/// Unlike kira's own mock, this lets the caller have the samples.
struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), MIX_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn kira(name: &'static str, voices: &Voices, internal_buffer_size: usize) -> Contender<'static> {
    let Ok(mut manager) = AudioManager::<Offline>::new(AudioManagerSettings {
        internal_buffer_size,
        ..Default::default()
    });
    let play = |(samples, pitch): &(Vec<f32>, f32)| {
        let settings = StaticSoundSettings::new().loop_region(..).playback_rate(f64::from(*pitch));
        let frames = samples
            .chunks(voices.channels.into())
            .map(|frame| Frame::new(frame[0], frame[frame.len() - 1]));
        let sound = StaticSoundData {
            sample_rate: voices.rate,
            frames: frames.collect(),
            settings,
            slice: None,
        };
        (manager.play(sound).expect("kira has room for the voice"), *pitch)
    };
    let (mut playing, is_bent): (Vec<_>, _) =
        (voices.tones.iter().map(play).collect(), voices.is_bent);
    mixer(name, move |(n, block)| {
        for (handle, pitch) in playing.iter_mut().filter(|_| is_bent) {
            handle.set_playback_rate(f64::from(*pitch * Voices::bend(n)), Tween::default());
        }
        let renderer = manager.backend_mut().0.as_mut().expect("the backend has started");
        renderer.on_start_processing();
        renderer.process(block, 2);
    })
}

fn rodio(voices: &Voices) -> Contender<'static> {
    let positive = |number: u32| NonZero::new(number).expect("rates are positive");
    let channels = NonZero::new(voices.channels).expect("voices have channels");
    let (input, mut output) =
        rodio::mixer::mixer(const { NonZero::new(2).unwrap() }, positive(MIX_RATE));
    for (samples, pitch) in &voices.tones {
        let sound = SamplesBuffer::new(channels, positive(voices.rate), samples.clone());
        input.add(sound.repeat_infinite().speed(*pitch));
    }
    mixer("rodio", move |(_, block)| {
        block.iter_mut().zip(&mut output).for_each(|(slot, sample)| *slot = sample)
    })
}
