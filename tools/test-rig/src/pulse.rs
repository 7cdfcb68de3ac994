//! A private sound server, and what is played on it.

use std::f32::consts::TAU;
use std::ops::Range;
use std::process::Command;
use std::time::Duration;

use crate::process::output_of;
use crate::scratch::Scratch;
use crate::{Process, wait_for, wait_until};

const RATE: u32 = 48_000;

/// A PulseAudio server with one 48 kHz stereo sink that goes nowhere.
/// Needs `pulseaudio`, `pulseaudio-utils` and `libasound2-plugins`.
#[derive(Debug)]
pub struct Pulse {
    server: Option<Process>,
    folder: Scratch,
}

impl Pulse {
    /// Starts the server.
    pub fn start() -> Self {
        let mut pulse = Self { server: None, folder: Scratch::new() };
        std::fs::write(pulse.folder.0.join("alsa"), "pcm.default { type pulse }\n")
            .expect("a writable folder");
        pulse.restart();
        pulse
    }

    /// Makes this server the default ALSA device of `command`.
    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let folder = &self.folder.0;
        command.env("PULSE_SERVER", format!("unix:{}/socket", folder.display()));
        command
            .env("PULSE_COOKIE", folder.join("cookie"))
            .env("ALSA_CONFIG_PATH", folder.join("alsa"))
    }

    /// Kills the server, as a crash would.
    pub fn kill(&mut self) {
        self.server = None;
    }

    /// Starts the server again at the same address, killing it first if need be.
    pub fn restart(&mut self) {
        self.kill();
        let folder = &self.folder.0;
        let socket = format!(
            "module-native-protocol-unix socket={}/socket auth-anonymous=1",
            folder.display()
        );
        let sink = format!("module-null-sink sink_name=out rate={RATE} norewinds=1");
        let mut command = Command::new("pulseaudio");
        for variable in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"] {
            command.env(variable, folder);
        }
        // Shared memory would outlive a killed server.
        command.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
            "-L",
            &sink,
            "-L",
            &socket,
        ]);
        let mut server = Process::spawn(command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:"));
        wait_until("PulseAudio to start", || {
            assert!(server.is_running(), "PulseAudio ended");
            output_of(self.attach(&mut Command::new("pactl")).arg("info")).is_some()
        });
        self.server = Some(server);
    }

    /// Records the next `length` of what is played, mixed down to mono.
    pub fn record(&self, length: Duration) -> Clip {
        let mut command = Command::new("parec");
        self.attach(&mut command).args([
            "-d",
            "out.monitor",
            "--latency-msec=20",
            "--format=float32le",
        ]);
        let mut parec = Process::spawn(command.args(["--channels=1", &format!("--rate={RATE}")]));
        let wanted = (length.as_secs_f64() * f64::from(RATE)) as usize;
        let bytes = wait_for("the recording", || {
            assert!(parec.is_running(), "parec ended");
            Some(parec.stdout_bytes()).filter(|bytes| bytes.len() >= wanted * 4)
        });
        Clip {
            samples: bytes.as_chunks().0[..wanted]
                .iter()
                .copied()
                .map(f32::from_le_bytes)
                .collect(),
        }
    }

    /// Records clips of `length` until one is `wanted`. A loaded machine drops sound now and then.
    #[track_caller]
    pub fn wait_for_clip(
        &self,
        what: &str,
        length: Duration,
        mut wanted: impl FnMut(&Clip) -> bool,
    ) -> Clip {
        wait_for(what, || Some(self.record(length)).filter(&mut wanted))
    }
}

/// Recorded sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Mono, at 48 kHz, from -1 to 1.
    pub samples: Vec<f32>,
}

impl Clip {
    /// The root-mean-square level.
    pub fn rms(&self) -> f32 {
        (self.samples.iter().map(|sample| sample * sample).sum::<f32>() / self.samples.len() as f32)
            .sqrt()
    }

    /// The strongest whole frequency in `hertz`. The clip should be a tenth of a second or more.
    pub fn pitch(&self, hertz: Range<u32>) -> f32 {
        // Powers of short blocks are added, so a dropout's jump in phase does not split the peak.
        let blocks = || self.samples.chunks(RATE as usize / 10);
        let power =
            |frequency: u32| blocks().map(|block| goertzel(block, frequency as f32)).sum::<f64>();
        let strongest =
            hertz.map(|frequency| (power(frequency), frequency)).max_by(|a, b| a.0.total_cmp(&b.0));
        strongest.expect("a range of frequencies").1 as f32
    }
}

/// The power of one frequency in `samples`.
fn goertzel(samples: &[f32], frequency: f32) -> f64 {
    let coefficient = 2.0 * f64::from(TAU * frequency / RATE as f32).cos();
    let (mut last, mut before) = (0.0, 0.0);
    for &sample in samples {
        (last, before) = (f64::from(sample) + coefficient * last - before, last);
    }
    last * last + before * before - coefficient * last * before
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sine_has_its_pitch_and_level() {
        let clip = Clip {
            samples: (0..9600).map(|n| 0.5 * (TAU * 440.0 * n as f32 / 48_000.0).sin()).collect(),
        };
        assert_eq!(clip.pitch(50..1000), 440.0);
        assert!((clip.rms() - 0.3536).abs() < 0.001);
    }
}
