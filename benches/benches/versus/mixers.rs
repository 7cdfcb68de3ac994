//! kira and rodio, with no device.

use std::convert::Infallible;
use std::num::NonZero;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame};
use rodio::Source;
use rodio::buffer::SamplesBuffer;
use t3d_benches::scene::{BLOCK, BLOCKS, MIX_RATE, VOICE_RATE, VOICE_VOLUME};
use t3d_benches::{Contender, Job, Output};

pub(crate) fn contenders(job: &Job) -> Vec<Contender<'static>> {
    let Job::Mix(voices) = job else { return Vec::new() };
    vec![kira("kira", voices, 128), kira("kira, whole blocks", voices, BLOCK), rodio(voices)]
}

fn mixer(
    name: &'static str,
    mut mix_block: impl FnMut(&mut [f32]) + 'static,
) -> Contender<'static> {
    let mix = move |out: &mut Vec<f32>| out.chunks_mut(2 * BLOCK).for_each(&mut mix_block);
    Contender::new(name, vec![0.0; 2 * BLOCK * BLOCKS], mix, |out| Output::level(out))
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

fn kira(
    name: &'static str,
    voices: &[(Vec<f32>, f32)],
    internal_buffer_size: usize,
) -> Contender<'static> {
    let Ok(mut manager) = AudioManager::<Offline>::new(AudioManagerSettings {
        internal_buffer_size,
        ..Default::default()
    });
    for (samples, pitch) in voices {
        let settings = StaticSoundSettings::new()
            .loop_region(..)
            .playback_rate(f64::from(*pitch))
            .volume(Decibels(20.0 * VOICE_VOLUME.log10()));
        let frames = samples.iter().copied().map(Frame::from_mono).collect();
        manager
            .play(StaticSoundData { sample_rate: VOICE_RATE, frames, settings, slice: None })
            .expect("kira has room for the voice");
    }
    mixer(name, move |block| {
        let renderer = manager.backend_mut().0.as_mut().expect("the backend has started");
        renderer.on_start_processing();
        renderer.process(block, 2);
    })
}

fn rodio(voices: &[(Vec<f32>, f32)]) -> Contender<'static> {
    let positive = |number: u32| NonZero::new(number).expect("rates are positive");
    let (input, mut output) =
        rodio::mixer::mixer(const { NonZero::new(2).unwrap() }, positive(MIX_RATE));
    for (samples, pitch) in voices {
        let sound = SamplesBuffer::new(NonZero::<u16>::MIN, positive(VOICE_RATE), samples.clone());
        input.add(sound.repeat_infinite().speed(*pitch).amplify(VOICE_VOLUME));
    }
    mixer("rodio", move |block| {
        block.iter_mut().zip(&mut output).for_each(|(slot, sample)| *slot = sample)
    })
}
