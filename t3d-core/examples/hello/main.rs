//! Fly a ship with the arrows, WASD or a gamepad. Space zaps.

use t3d_core::Scaling;
use t3d_core::prelude::*;
use t3d_sound::{Audio, PlayOptions, Sound};

struct Hello {
    ship: Bob,
    zap: Sound,
    audio: Audio,
}

impl Game for Hello {
    fn update(&mut self, cx: &mut Context) {
        self.ship.pos += cx.direction() * 2.0;
        self.ship.animate();
        if cx.input().pressed(Key::Space) {
            let pitch = PlayOptions::new().pitch(cx.rng().range(0.9..1.1));
            self.audio.play_with(&self.zap, pitch);
        }
    }

    fn draw(&self, screen: &mut Surface) {
        self.ship.draw(screen);
        screen.text("Hello! Arrows fly, Space zaps.", (8, 8), 15);
    }
}

fn main() -> Result<(), t3d_core::Error> {
    App::new("Hello", (320, 240)).scaling(Scaling::Fit).run(|cx| {
        let image = Image::from_bytes(include_bytes!("ship.png"))?;
        *cx.palette_mut() = image.palette();
        let mut ship = Bob::new(Sheet::grid(&image, (16, 16))?);
        ship.set_center((160.0, 120.0));
        let zap = Sound::from_bytes(include_bytes!("zap.wav"))?;
        let audio = Audio::open();
        Ok(Hello { ship, zap, audio })
    })
}
