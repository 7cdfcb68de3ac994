//! The `play` example on real cpal and ALSA, heard through a private PulseAudio server.

#![cfg(all(target_os = "linux", feature = "device"))]

use std::f32::consts::TAU;
use std::fs;
use std::process::Command;
use std::time::Duration;

use t3d_sound::Sound;
use t3d_test_rig::{Process, Pulse, example, wait_until};
use tempfile::TempDir;

const SEVERAL_RETRIES: Duration = Duration::from_millis(2500);
const CLIP: Duration = Duration::from_millis(200);
/// A recorder holds concert A for a second.
const MIDI: &[u8] =
    b"MThd\0\0\0\x06\0\0\0\x01\0\x20MTrk\0\0\0\x0b\0\xc0\x4a\0\x90\x45\x7f\x40\xff\x2f\0";
/// `sox -n -r 8000 -C 3 --comment '' concert_a.ogg synth 2 sine 440 vol 0.5`
const CONCERT_A_OGG: &[u8] = include_bytes!("data/concert_a.ogg");

/// `play`, given a file that holds `bytes`.
fn play(bytes: &[u8], pulse: &Pulse) -> (Command, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), bytes).unwrap();
    let mut command = Command::new(example("play"));
    pulse.attach(&mut command).arg(folder.path().join("input")).env("RUST_LOG", "warn");
    (command, folder)
}

fn tone() -> Vec<u8> {
    let sine = |t: f32| 0.5 * (t * 440.0 * TAU).sin();
    Sound::from_fn(22_050, Duration::from_millis(500), sine).unwrap().to_wav().unwrap()
}

#[track_caller]
fn wait_for_concert_a(pulse: &Pulse, level: f32) {
    pulse.wait_for_clip("440 Hz at its level", CLIP, |clip| {
        (clip.rms() / level - 1.0).abs() < 0.15 && (clip.pitch(200..900) - 440.0).abs() <= 4.0
    });
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_sound_that_does_not_loop_ends_the_program() {
    let pulse = Pulse::start();
    let (mut command, _folder) = play(&tone(), &pulse);
    assert!(Process::spawn(&mut command).wait().success());
}

#[test]
#[ignore = "needs PulseAudio"]
fn loops_and_music_return_each_time_the_server_does() {
    let mut cases = vec![(tone(), 0.354, &[][..]), (MIDI.to_vec(), 0.044, &[])];
    if cfg!(feature = "ogg") {
        cases.push((CONCERT_A_OGG.to_vec(), 0.354, &["--music"]));
    }
    for (bytes, level, flags) in cases {
        let mut pulse = Pulse::start();
        let (mut command, _folder) = play(&bytes, &pulse);
        let mut player = Process::spawn(command.arg("--loop").args(flags));
        wait_for_concert_a(&pulse, level);
        for outage in [Duration::ZERO, SEVERAL_RETRIES] {
            let warnings = player.stderr().lines().count();
            pulse.kill();
            wait_until("the loss to be logged", || player.stderr().lines().count() > warnings);
            let log = player.stderr();
            std::thread::sleep(outage);
            assert_eq!(player.stderr(), log, "one outage is logged once");
            assert!(player.is_running());
            pulse.restart();
            wait_for_concert_a(&pulse, level);
        }
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_mono_device_without_floats_plays_at_the_right_pitch_and_level() {
    let pulse = Pulse::start();
    let (mut command, folder) = play(&tone(), &pulse);
    // `linear` takes only integers, and `multi` only as many channels as it binds.
    let config = "pcm.mapped { type mmap_emul slave.pcm { type pulse } }
        pcm.mono { type multi slaves.a { pcm mapped channels 1 } bindings.0 { slave a channel 0 } }
        pcm.default { type linear slave { pcm mono format S16_LE } }";
    fs::write(folder.path().join("alsa"), config).unwrap();
    command.env("ALSA_CONFIG_PATH", folder.path().join("alsa"));
    let _player = Process::spawn(command.arg("--loop"));
    wait_for_concert_a(&pulse, 0.354);
}

#[test]
#[ignore = "needs PulseAudio"]
fn with_no_device_the_reason_is_logged_once_and_alsa_prints_nothing() {
    let mut pulse = Pulse::start();
    pulse.kill();
    let (mut command, _folder) = play(&tone(), &pulse);
    let mut player = Process::spawn(&mut command);
    assert_eq!(player.wait().code(), Some(1));
    let stderr = player.stderr();
    let lines: Vec<_> = stderr.lines().collect();
    assert!(
        matches!(lines[..], [log, advice] if log.contains("no sound") && advice.contains("--out")),
        "{stderr}"
    );
}
