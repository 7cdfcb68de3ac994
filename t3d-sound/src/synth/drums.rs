//! The General MIDI drum kit, keys 35 to 81, with the GS additions on either side of it.

use super::patch::{FOREVER, NONE, Patch, drum, fm, sine};

/// Whether striking `key` cuts off a ringing `other`, as closing a hi-hat does.
pub(super) fn chokes(key: u8, other: u8) -> bool {
    const GROUPS: [&[u8]; 5] = [&[42, 44, 46], &[71, 72], &[73, 74], &[78, 79], &[80, 81]];
    GROUPS.iter().any(|group| group.contains(&key) && group.contains(&other))
}

#[rustfmt::skip]
pub(super) fn kit(key: u8) -> Option<Patch> {
    Some(match key {
        27 => drum(400.0, 0.03, [sine(1.0), NONE]).sweep(30.0, 0.012), // high Q
        28 => hiss(1500.0, 0.025), // slap
        29 | 30 => hiss(900.0, 0.05).attack(0.03), // scratches
        31..=33 => block(1900.0, 0.012), // sticks and clicks
        34 => bell(1760.0, 0.15), // metronome
        35 => kick(48.0),
        36 => kick(56.0),
        37 => block(480.0, 0.018).noise(0.7, 2500.0, 0.01), // side stick
        38 => snare(185.0, 3500.0),
        39 => hiss(1400.0, 0.055).attack(0.006).gain(1.5), // clap
        40 => snare(220.0, 4800.0),
        41 => tom(80.0).pan(-0.45),
        42 => cymbal(410.0, 9500.0, 0.028).gain(0.75).pan(0.3), // closed hi-hat
        43 => tom(96.0).pan(-0.3),
        44 => cymbal(410.0, 8000.0, 0.035).attack(0.006).gain(0.6).pan(0.3), // pedal hi-hat
        45 => tom(115.0).pan(-0.12),
        46 => cymbal(410.0, 9000.0, 0.2).gain(0.65).pan(0.3), // open hi-hat
        47 => tom(138.0).pan(0.05),
        48 => tom(165.0).pan(0.22),
        49 => cymbal(330.0, 6000.0, 0.55).pan(0.3), // crash
        50 => tom(196.0).pan(0.4),
        51 => cymbal(520.0, 8500.0, 0.45).gain(0.45).pan(-0.3), // ride
        52 => cymbal(270.0, 3800.0, 0.4).pan(-0.3), // Chinese cymbal
        53 => bell(1050.0, 0.35).noise(0.25, 8000.0, 0.2).pan(-0.3), // ride bell
        54 => cymbal(760.0, 9000.0, 0.07).gain(0.8).pan(0.15), // tambourine
        55 => cymbal(450.0, 7500.0, 0.28).gain(0.85).pan(-0.15), // splash
        56 => drum(560.0, 0.08, [fm(1.0, 2.0, 0.8).level(0.5), fm(1.5, 3.0, 0.7).level(0.4)]).pan(0.3), // cowbell
        57 => cymbal(370.0, 5200.0, 0.6).pan(-0.3), // crash
        58 => drum(2400.0, 0.28, [fm(1.0, 0.013, 14.0).level(0.3), NONE]).noise(0.25, 3000.0, FOREVER), // vibraslap
        59 => cymbal(470.0, 7500.0, 0.5).gain(0.45).pan(-0.4), // ride
        60 => skin(420.0, 0.045).pan(0.5), // bongos
        61 => skin(310.0, 0.055).pan(0.5),
        62 => skin(330.0, 0.025).pan(-0.4), // congas
        63 => skin(300.0, 0.09).pan(-0.4),
        64 => skin(210.0, 0.1).pan(-0.3),
        65 => skin(400.0, 0.11).noise(0.5, 3500.0, 0.03).pan(0.3), // timbales
        66 => skin(290.0, 0.13).noise(0.5, 3000.0, 0.03).pan(0.3),
        67 => bell(900.0, 0.1).pan(-0.5), // agogos
        68 => bell(670.0, 0.11).pan(-0.5),
        69 => hiss(8000.0, 0.04).attack(0.015).gain(0.6).pan(-0.5), // cabasa
        70 | 82 => hiss(9500.0, 0.028).attack(0.006).gain(0.6).pan(-0.5), // maracas, shaker
        71 => whistle(2500.0, 0.06),
        72 => whistle(2200.0, 0.22),
        73 => guiro(0.04),
        74 => guiro(0.14),
        75 | 85 => block(2400.0, 0.025).pan(0.3), // claves, castanets
        76 => block(1100.0, 0.028).pan(0.5),
        77 => block(800.0, 0.032).pan(0.5),
        78 => cuica(700.0, -6.0),
        79 => cuica(330.0, 7.0),
        80 => bell(4200.0, 0.04).gain(0.6).pan(-0.6), // triangle
        81 => bell(4200.0, 0.45).gain(0.6).pan(-0.6),
        83 | 84 => cymbal(900.0, 10_000.0, 0.25).gain(0.5), // jingle bell, bell tree
        86 => skin(85.0, 0.06), // surdo
        87 => skin(75.0, 0.25),
        _ => return None,
    })
}

const fn kick(hz: f32) -> Patch {
    let layers = [sine(1.0), sine(2.0).level(0.25).decay(0.04)];
    drum(hz, 0.085, layers).sweep(20.0, 0.016).noise(0.25, 2200.0, 0.005).gain(1.9)
}

const fn snare(hz: f32, wires_hz: f32) -> Patch {
    let layers = [sine(1.0).level(0.8).decay(0.07), sine(1.8).level(0.35).decay(0.05)];
    drum(hz, 0.07, layers).sweep(5.0, 0.01).noise(1.1, wires_hz, FOREVER).gain(1.35)
}

const fn tom(hz: f32) -> Patch {
    let layers = [sine(1.0), sine(1.6).level(0.3).decay(0.06)];
    drum(hz, 0.15, layers).sweep(6.0, 0.05).noise(0.3, 1500.0, 0.015).gain(1.35)
}

const fn skin(hz: f32, decay: f32) -> Patch {
    let layers = [sine(1.0), sine(2.3).level(0.25).decay(0.02)];
    drum(hz, decay, layers).sweep(2.0, 0.012).noise(0.25, 2000.0, 0.006)
}

/// Unrelated ratios and a deep index scatter partials as a metal plate does.
const fn cymbal(hz: f32, hiss_hz: f32, decay: f32) -> Patch {
    let layers = [fm(13.37, 1.483, 5.0).feedback(0.6), fm(17.91, 2.137, 4.0).feedback(0.6)];
    drum(hz, decay, [layers[0].level(0.16), layers[1].level(0.13)]).noise(0.65, hiss_hz, FOREVER)
}

const fn bell(hz: f32, decay: f32) -> Patch {
    drum(hz, decay, [fm(1.0, 1.41, 0.8).level(0.45), sine(2.76).level(0.15)])
}

const fn block(hz: f32, decay: f32) -> Patch {
    drum(hz, decay, [fm(1.0, 1.7, 1.0).index_envelope(0.005, 0.0), NONE]).gain(0.9)
}

const fn hiss(hz: f32, decay: f32) -> Patch {
    drum(hz, decay, [NONE; 2]).noise(1.0, hz, FOREVER)
}

const fn whistle(hz: f32, decay: f32) -> Patch {
    drum(hz, decay, [fm(1.0, 0.016, 2.0).level(0.4), NONE]).attack(0.015).pan(0.5)
}

const fn guiro(decay: f32) -> Patch {
    let scrape = fm(1.0, 0.035, 12.0).feedback(1.0).level(0.35);
    drum(1700.0, decay, [scrape, NONE]).attack(0.012).noise(0.3, 3200.0, FOREVER).pan(0.45)
}

const fn cuica(hz: f32, sweep: f32) -> Patch {
    drum(hz, 0.08, [fm(1.0, 1.0, 0.7).level(0.6), NONE]).attack(0.015).sweep(sweep, 0.06).pan(-0.3)
}
