//! Folds surround sound into stereo.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

const LEFT: [f32; 2] = [HALF_POWER, 0.0];
const RIGHT: [f32; 2] = [0.0, HALF_POWER];
const MIDDLE: [f32; 2] = [0.5, 0.5];

/// What each speaker adds to the left and right, in the order of the bits of a WAV speaker mask.
const SPEAKERS: [[f32; 2]; 11] = [
    [1.0, 0.0],               // front left
    [0.0, 1.0],               // front right
    [HALF_POWER, HALF_POWER], // front center
    MIDDLE,                   // subwoofer
    LEFT,                     // back
    RIGHT,
    LEFT, // beside the center
    RIGHT,
    MIDDLE, // back center
    LEFT,   // side
    RIGHT,
];

/// The speaker mask that a file with this many channels means when it states none.
pub(crate) fn usual_speakers(channels: usize) -> u32 {
    match channels {
        3 => 0x007,
        4 => 0x033,
        5 => 0x037,
        6 => 0x03f,
        7 => 0x70f,
        8 => 0x63f,
        _ => 0x003,
    }
}

/// Mixes down, then lowers the level only as far as it takes not to pass full scale.
pub(crate) fn to_stereo(channels: &[Vec<f32>], speakers: u32) -> [Vec<f32>; 2] {
    let mut stereo = [(); 2].map(|()| vec![0.0; channels[0].len()]);
    add_to_stereo(channels, 0, speakers, stereo.each_mut().map(Vec::as_mut_slice));
    let peak = stereo.iter().flatten().fold(1.0, |peak, sample| sample.abs().max(peak));
    stereo.iter_mut().flatten().for_each(|sample| *sample /= peak);
    stereo
}

/// Adds the frames of `channels` from `first` on to `sides`. One channel goes to both in full.
pub(crate) fn add_to_stereo(
    channels: &[Vec<f32>],
    first: usize,
    speakers: u32,
    mut sides: [&mut [f32]; 2],
) {
    let placed = SPEAKERS.iter().enumerate().filter(|(bit, _)| speakers >> bit & 1 == 1);
    let weights = placed.map(|(_, weights)| weights).chain(std::iter::repeat(&MIDDLE));
    for (channel, weights) in channels.iter().zip(weights) {
        let weights = if channels.len() == 1 { &[1.0; 2] } else { weights };
        for (side, weight) in sides.iter_mut().zip(weights) {
            side.iter_mut()
                .zip(&channel[first..])
                .for_each(|(sum, sample)| *sum += sample * weight);
        }
    }
}
