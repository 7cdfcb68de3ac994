//! Moves the mixer between the clock and an output.

use crate::link::{Driver, SharedLink};
use crate::mixer::Mixer;

/// The mixer, while an output's callback owns it. Dropping this gives the mixer back to the link
/// with its voices intact.
pub(super) struct CallbackMixer {
    mixer: Option<Box<Mixer>>,
    link: SharedLink,
}

impl CallbackMixer {
    pub(super) fn take(link: &SharedLink, rate: u32) -> Option<Self> {
        let driver = std::mem::replace(&mut link.lock().driver, Driver::Device);
        let Driver::Clock(mut mixer, _) = driver else {
            return None;
        };
        mixer.set_rate(rate);
        Some(Self { mixer: Some(mixer), link: link.clone() })
    }

    pub(super) fn render(&mut self, frames: &mut [[f32; 2]]) {
        if let Some(mixer) = &mut self.mixer {
            mixer.render(frames);
        }
    }
}

impl Drop for CallbackMixer {
    fn drop(&mut self) {
        if let Some(mut mixer) = self.mixer.take() {
            let mut link = self.link.lock();
            mixer.receive();
            link.driver = Driver::clock(mixer);
        }
    }
}
