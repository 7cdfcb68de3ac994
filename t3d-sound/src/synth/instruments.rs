//! The 128 General MIDI programs, numbered from 0.
//!
//! The first layer of a tuned instrument keeps a strong fundamental: with equal carrier and
//! modulator, an index near 1.8 would cancel it. The second layer adds the color.

use super::patch::{FOREVER, Layer, NONE, Patch, fm, held, sine, struck};

const SAW: Layer = fm(1.0, 1.0, 1.15).feedback(1.0);
const SQUARE: Layer = fm(1.0, 2.0, 0.95).feedback(0.8);

#[rustfmt::skip]
pub(super) fn instrument(program: u8) -> Patch {
    match program {
        // Pianos: grand, bright, honky-tonk, two electric, harpsichord, clavinet
        0 => struck(1.1, 0.07, [SAW.index_envelope(0.8, 0.4), fm(3.0, 1.0, 1.5).index_envelope(0.3, 0.3).level(0.25).decay(0.5).detune(2.0)]),
        1 | 2 => struck(1.1, 0.07, [SAW.index_envelope(1.2, 0.6), fm(4.0, 1.0, 2.2).index_envelope(0.4, 0.4).level(0.3).decay(0.7).detune(3.0)]),
        3 => struck(0.9, 0.07, [SAW.index_envelope(0.8, 0.5).detune(-7.0).level(0.8), SAW.index_envelope(0.8, 0.5).detune(7.0).level(0.5)]),
        4 => struck(1.3, 0.08, [fm(1.0, 1.0, 1.2).index_envelope(0.6, 0.3), sine(7.0).level(0.12).decay(0.08)]).gain(1.2),
        5 => struck(1.3, 0.09, [fm(1.0, 1.0, 1.1).index_envelope(0.9, 0.4).level(0.8), fm(1.0, 14.0, 0.9).index_envelope(0.15, 0.0).level(0.35).detune(5.0)]),
        6 => struck(0.7, 0.05, [SAW.level(0.7), fm(5.0, 3.0, 2.2).index_envelope(0.8, 0.6).level(0.45)]).gain(1.25),
        7 => struck(0.6, 0.03, [SAW.level(0.8), fm(3.0, 1.0, 3.5).index_envelope(0.15, 0.4).level(0.5)]),
        // Tuned percussion: celesta and music box, glockenspiel, vibraphone, marimba, xylophone, bells, dulcimer
        8 | 10 => struck(0.8, 0.25, [sine(1.0), fm(4.0, 7.0, 0.5).level(0.3).decay(0.15)]),
        9 | 112 => struck(1.2, 0.4, [sine(1.0).level(0.9), fm(2.76, 2.64, 0.9).index_envelope(0.2, 0.1).level(0.35).decay(0.4)]),
        11 => struck(1.5, 0.2, [sine(1.0), sine(4.0).level(0.3).decay(0.3)]).vibrato(0.05),
        12 | 108 => struck(0.3, 0.15, [sine(1.0), fm(4.0, 6.0, 0.6).level(0.45).decay(0.04)]).gain(1.25),
        13 => struck(0.2, 0.12, [sine(1.0), fm(3.0, 3.3, 1.0).level(0.6).decay(0.04)]).gain(1.25),
        14 => struck(1.8, 0.6, [fm(1.0, 3.5, 1.3).index_envelope(1.2, 0.2).level(0.8), sine(2.0).level(0.35).detune(4.0)]),
        15 | 107 => struck(0.7, 0.2, [SAW.index_envelope(0.3, 0.5).level(0.9), fm(2.0, 3.0, 1.6).index_envelope(0.2, 0.2).level(0.35).detune(5.0)]),
        // Organs: drawbar, percussive, rock, church, reed and accordions, harmonica
        16 => held(0.006, 0.025, [fm(1.0, 1.0, 0.7).level(0.8), fm(3.0, 1.0, 0.9).level(0.45).detune(3.0)]).vibrato(0.04).gain(1.3),
        17 => held(0.004, 0.025, [fm(1.0, 1.0, 0.8), sine(3.0).level(0.6).decay(0.2)]).vibrato(0.04),
        18 => held(0.006, 0.025, [SQUARE.level(0.8), fm(2.0, 1.0, 1.4).level(0.45).detune(7.0)]).vibrato(0.07),
        19 => held(0.04, 0.15, [fm(1.0, 1.0, 0.9).level(0.8), fm(4.0, 4.0, 1.1).level(0.4).detune(3.0)]).gain(1.45),
        20 | 21 | 23 => held(0.03, 0.04, [SAW.level(0.8).detune(-3.0), fm(3.0, 2.0, 1.6).level(0.4).detune(7.0)]),
        22 => held(0.03, 0.04, [SQUARE.level(0.8), fm(4.0, 1.0, 1.5).level(0.4)]).vibrato(0.08),
        // Guitars: nylon, steel, jazz, clean, muted, overdriven and distorted, harmonics
        24 => struck(0.7, 0.07, [SAW.index_envelope(0.25, 0.35), fm(2.0, 3.0, 1.0).level(0.25).decay(0.12)]),
        25 => struck(0.9, 0.07, [SAW.index_envelope(0.6, 0.5), fm(4.0, 3.0, 1.8).index_envelope(0.3, 0.3).level(0.3).decay(0.5)]),
        26 => struck(0.9, 0.05, [fm(1.0, 1.0, 1.0).index_envelope(0.3, 0.5), sine(3.0).level(0.25).decay(0.2)]),
        27 => struck(1.0, 0.05, [SAW.index_envelope(0.5, 0.6).level(0.9), fm(3.0, 2.0, 1.5).level(0.35).decay(0.5).detune(4.0)]),
        28 => struck(0.12, 0.03, [SAW.index_envelope(0.05, 0.3), fm(2.0, 1.0, 1.5).level(0.4).decay(0.04)]).gain(1.2),
        29 | 30 => held(0.004, 0.05, [SQUARE.level(0.8), fm(3.0, 1.0, 3.2).feedback(0.7).level(0.55).detune(4.0)]).decay_to(1.5, 0.45),
        31 => struck(0.9, 0.08, [sine(1.0).level(0.8), fm(2.0, 2.0, 0.6).level(0.5)]),
        // Basses: upright, fingered, picked, fretless, slapped, synthesized
        32 => struck(0.4, 0.05, [fm(1.0, 1.0, 1.0).index_envelope(0.15, 0.5), sine(2.0).level(0.3).decay(0.3)]).gain(1.25),
        33 => struck(0.6, 0.04, [fm(1.0, 1.0, 0.9).feedback(0.6).index_envelope(0.3, 0.6), fm(2.0, 1.0, 1.2).level(0.3).decay(0.3)]).gain(1.2),
        34 => struck(0.6, 0.04, [SAW.index_envelope(0.2, 0.55), fm(3.0, 4.0, 1.6).level(0.3).decay(0.06)]).gain(1.2),
        35 => struck(0.9, 0.05, [fm(1.0, 1.0, 0.9), fm(3.0, 1.0, 1.0).level(0.25)]).attack(0.012).vibrato(0.05).gain(1.15),
        36 | 37 => struck(0.5, 0.04, [SAW.index_envelope(0.3, 0.6), fm(3.0, 5.0, 3.0).index_envelope(0.06, 0.1).level(0.45).decay(0.15)]).gain(1.2),
        38 | 39 | 87 => held(0.003, 0.035, [SAW.index_envelope(0.2, 0.65), fm(2.0, 1.0, 3.0).index_envelope(0.12, 0.2).level(0.4)]).decay_to(0.4, 0.55).gain(1.35),
        // Strings: violin and viola, cello and bass, tremolo, pizzicato, harp, timpani
        40 | 41 | 110 => held(0.05, 0.08, [SAW, fm(5.0, 1.0, 2.0).level(0.25)]).vibrato(0.12),
        42 | 43 => held(0.05, 0.09, [SAW, fm(3.0, 1.0, 1.6).level(0.3)]).vibrato(0.09),
        44 => held(0.03, 0.12, ensemble(SAW, 11.0)).vibrato(0.1),
        45 => struck(0.16, 0.1, [SAW.index_envelope(0.08, 0.3), sine(2.0).level(0.25).detune(6.0)]).gain(1.25),
        46 => struck(0.8, 0.35, [fm(1.0, 1.0, 1.0).index_envelope(0.15, 0.25), sine(3.0).level(0.15).decay(0.15)]),
        47 => struck(0.35, 0.35, [sine(1.0), fm(1.5, 0.49, 1.0).level(0.5).decay(0.3)]).noise(0.5, 200.0, 0.05).sweep(0.7, 0.04).gain(1.2),
        // Ensembles: strings, slow strings, synthesized strings, choir, voices, orchestra hit
        48 => held(0.05, 0.14, ensemble(SAW, 6.0)).vibrato(0.05),
        49 => held(0.25, 0.25, ensemble(SAW, 6.0)).vibrato(0.05),
        50 | 51 => held(0.1, 0.22, ensemble(SAW, 8.0)),
        52 | 91 => held(0.1, 0.18, [fm(1.0, 1.0, 0.7).detune(-3.0).level(0.9), fm(3.0, 1.0, 0.8).level(0.35).detune(6.0)]).vibrato(0.1).noise(0.02, 2800.0, FOREVER).gain(1.2),
        53 | 54 | 85 => held(0.04, 0.12, [fm(1.0, 1.0, 0.45), sine(2.0).level(0.2).detune(8.0)]).vibrato(0.09).noise(0.02, 2500.0, FOREVER),
        55 => struck(0.22, 0.15, [SAW, fm(2.0, 0.5, 2.5).level(0.6).detune(9.0)]).attack(0.008).noise(0.25, 1500.0, 0.1),
        // Brass: trumpet, trombone, tuba, muted trumpet, horn, section, synthesized
        56 => held(0.025, 0.04, [SAW.level(0.9), fm(3.0, 1.0, 2.0).level(0.45)]).vibrato(0.05).sweep(-0.3, 0.02),
        57 => held(0.035, 0.05, [SAW, fm(3.0, 1.0, 1.4).level(0.35)]).sweep(-0.3, 0.025),
        58 => held(0.035, 0.05, [fm(1.0, 1.0, 0.9).feedback(0.5), sine(2.0).level(0.3)]).gain(1.15),
        59 => held(0.025, 0.04, [SAW.level(0.6), fm(5.0, 1.0, 1.8).level(0.55)]).gain(1.3),
        60 => held(0.05, 0.09, ensemble(fm(1.0, 1.0, 0.9).feedback(0.5), 3.0)),
        61..=63 => held(0.03, 0.06, [SAW.detune(-4.0), fm(2.0, 1.0, 2.4).feedback(0.4).index_envelope(0.3, 0.6).level(0.5).detune(6.0)]).sweep(-0.25, 0.025),
        // Reeds: saxophones, oboe and English horn, bassoon, clarinet
        64..=67 => held(0.025, 0.04, [SAW.level(0.9), fm(3.0, 2.0, 1.5).level(0.4)]).vibrato(0.09).noise(0.025, 2500.0, 0.3).gain(1.45),
        68 | 69 | 111 => held(0.025, 0.04, [fm(1.0, 1.0, 0.8).level(0.75), fm(3.0, 1.0, 1.1).level(0.55)]).vibrato(0.07).gain(1.35),
        70 => held(0.03, 0.04, [fm(1.0, 1.0, 0.7).level(0.8), fm(4.0, 1.0, 1.3).level(0.5)]).gain(1.25),
        71 => held(0.025, 0.04, [SQUARE, sine(5.0).level(0.08)]),
        // Pipes: piccolo and flute, recorder, blown pipes, whistle and ocarina
        72 | 73 => held(0.04, 0.05, [fm(1.0, 1.0, 0.5), sine(3.0).level(0.05)]).vibrato(0.1).noise(0.04, 2500.0, 0.25).gain(1.15),
        74 => held(0.02, 0.04, [fm(1.0, 2.0, 0.3), NONE]).noise(0.05, 2000.0, 0.05),
        75..=77 | 82 => held(0.04, 0.07, [fm(1.0, 2.0, 0.4), NONE]).vibrato(0.08).noise(0.2, 1600.0, 0.15),
        78 | 79 => held(0.03, 0.05, [fm(1.0, 1.0, 0.12), NONE]).vibrato(0.14),
        // Leads: square, sawtooth, chiff, charang, fifths
        80 => held(0.004, 0.03, [SQUARE.level(0.9), fm(5.0, 2.0, 1.6).level(0.2)]),
        81 => held(0.004, 0.03, [SAW, fm(4.0, 1.0, 2.6).feedback(0.5).level(0.3).detune(5.0)]),
        83 => held(0.006, 0.05, [SAW.index_envelope(0.1, 0.6), NONE]).noise(0.3, 3000.0, 0.04),
        84 => held(0.004, 0.04, [SAW.level(0.85), fm(2.0, 3.0, 2.0).level(0.45)]),
        86 => held(0.006, 0.06, [SAW.level(0.9), fm(1.5, 1.5, 1.1).feedback(0.9).level(0.5)]),
        // Pads: bell-like, warm, polysynth, bowed and metallic, halo and sweep
        88 | 100 => held(0.01, 0.3, [fm(1.0, 1.0, 0.7), fm(4.0, 3.0, 1.0).level(0.4).decay(0.6).detune(5.0)]).decay_to(0.8, 0.6).gain(1.25),
        89 => held(0.25, 0.35, ensemble(fm(1.0, 1.0, 0.7).feedback(0.4), 6.0)),
        90 => held(0.015, 0.2, ensemble(SAW.index_envelope(0.5, 0.6), 8.0)),
        92 | 93 => held(0.25, 0.35, [fm(1.0, 3.0, 0.7).level(0.9), fm(2.0, 5.0, 0.8).level(0.3).detune(7.0)]).gain(1.15),
        94 | 95 | 97 => held(0.3, 0.4, ensemble(SAW.index_envelope(2.0, 0.4), 8.0)),
        // Synthesizer effects: rain and crystal, atmosphere, goblins, echoes, science fiction
        96 | 98 => struck(1.0, 0.4, [fm(1.0, 3.5, 1.0).index_envelope(0.3, 0.2), sine(4.0).level(0.25).detune(8.0)]),
        99 => held(0.004, 0.3, ensemble(SAW.index_envelope(0.25, 0.35), 6.0)).decay_to(0.5, 0.5).gain(1.2),
        101 => held(0.35, 0.4, ensemble(fm(1.0, 2.0, 0.7), 9.0)).vibrato(0.25),
        102 | 103 => held(0.03, 0.4, ensemble(SQUARE.index_envelope(0.6, 0.5), 7.0)).vibrato(0.07),
        // Folk: sitar, banjo and shamisen, bagpipe
        104 => struck(1.1, 0.25, [SAW.level(0.75), fm(7.0, 1.0, 3.5).index_envelope(0.8, 0.3).level(0.4).detune(3.0)]),
        105 | 106 => struck(0.3, 0.08, [SAW.index_envelope(0.2, 0.6), fm(3.0, 2.0, 2.4).index_envelope(0.1, 0.3).level(0.5)]).gain(1.1),
        109 => held(0.02, 0.04, [SAW.level(0.75), fm(5.0, 2.0, 2.0).level(0.45)]),
        // Percussive: agogo, steel drum, wood block, drums, reversed cymbal
        113 => struck(0.18, 0.15, [fm(1.0, 2.4, 0.9).index_envelope(0.08, 0.3), NONE]).gain(1.3),
        114 => struck(0.45, 0.25, [fm(1.0, 2.0, 0.9).index_envelope(0.15, 0.2), sine(2.0).level(0.5).detune(10.0)]).attack(0.006),
        115 => struck(0.05, 0.05, [fm(1.0, 2.7, 1.0).index_envelope(0.01, 0.0), NONE]).gain(1.6),
        116..=118 => struck(0.14, 0.14, [sine(1.0), sine(1.6).level(0.3).decay(0.05)]).sweep(5.0, 0.04).noise(0.4, 600.0, 0.02).gain(1.4),
        119 => held(1.2, 0.03, [NONE; 2]).decay_to(0.03, 0.0).noise(1.0, 6500.0, FOREVER).gain(1.3),
        // Sound effects: fret noise, breath, surf, bird, telephone, helicopter, applause, gunshot
        120 => struck(0.07, 0.05, [fm(4.0, 0.3, 3.0).level(0.4), NONE]).attack(0.02).sweep(-7.0, 0.08).noise(0.5, 3000.0, FOREVER).gain(1.3),
        121 => struck(0.2, 0.08, [sine(1.0).level(0.1), NONE]).attack(0.04).noise(0.7, 1800.0, FOREVER).gain(1.3),
        122 => held(0.9, 0.6, [NONE; 2]).decay_to(1.5, 0.3).noise(1.0, 800.0, FOREVER).gain(1.3),
        123 => struck(0.15, 0.06, [fm(8.0, 0.06, 20.0).level(0.6), NONE]).attack(0.015).sweep(6.0, 0.06),
        124 => held(0.004, 0.08, [fm(4.0, 0.07, 6.0).level(0.5), fm(5.0, 0.07, 6.0).level(0.35)]),
        125 => held(0.3, 0.3, [fm(0.25, 0.045, 9.0).feedback(1.0).level(0.7), NONE]).noise(0.5, 300.0, FOREVER),
        126 => held(0.3, 0.4, [NONE; 2]).noise(0.8, 1800.0, FOREVER).gain(1.3),
        127.. => struck(0.13, 0.13, [sine(0.25).decay(0.06), NONE]).sweep(18.0, 0.02).noise(1.4, 900.0, FOREVER),
    }
}

/// Two players, slightly out of tune. One is quieter, so that they never cancel out.
const fn ensemble(player: Layer, cents: f32) -> [Layer; 2] {
    [player.detune(-0.6 * cents).level(0.9), player.detune(1.4 * cents).level(0.4)]
}
