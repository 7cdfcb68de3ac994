//! Catch the falling coins with the arrows or a gamepad. Three misses end the game.

use std::time::Duration;

use t3d_core::Scaling;
use t3d_core::prelude::*;
use t3d_sound::{Audio, PlayOptions, Sound};

const SCREEN: (i32, i32) = (160, 120);

struct Coins {
    basket: Bob,
    new_coin: Bob,
    coins: Vec<Bob>,
    score: u32,
    lives: u32,
    audio: Audio,
    ding: Sound,
}

const BASKET: &str = "
    f..............f
    6666666666666666
    .6c6c6c6c6c6c66.
    ..666666666666..";

const COIN: &str = "
    .eee. ..e.. .eee.
    efee6 .fe6. 6eefe
    efee6 .fe6. 6eefe
    .eee. ..e.. .eee.
    .666. ..6.. .666.";

impl Coins {
    fn new(audio: Audio) -> Result<Self, AnyError> {
        let mut basket = Bob::new(Sprite::keyed(&Surface::from_text(BASKET)?, 0));
        basket.set_center((80.0, 110.0));
        basket.edge_rule = EdgeRule::Rebound;

        let strip = Sprite::keyed(&Surface::from_text(COIN)?, 0);
        let mut new_coin = Bob::new(Sheet::grid(strip, (5, 5))?);
        new_coin.ticks_per_frame = 8;

        let ding = Sound::from_fn(22_050, Duration::from_millis(300), |seconds| {
            0.4 * math::sin(seconds * 880.0 * std::f32::consts::TAU) * math::exp(-20.0 * seconds)
        })?;
        Ok(Self { basket, new_coin, coins: Vec::new(), score: 0, lives: 3, audio, ding })
    }
}

impl Game for Coins {
    fn update(&mut self, cx: &mut Context) {
        if cx.input().pressed(Key::Escape) {
            cx.quit();
        }
        if self.lives == 0 {
            if cx.input().pressed(Key::Enter) || cx.input().pressed(PadButton::South) {
                (self.score, self.lives) = (0, 3);
                self.coins.clear();
            }
            return;
        }
        self.basket.vel.x = cx.direction().x * 2.5;
        self.basket.move_within(Rect::at((0, 0), SCREEN));

        if cx.tick().is_multiple_of(50) {
            let mut coin = self.new_coin.clone();
            coin.pos = Vec2::new(cx.rng().range(5.0..150.0), -5.0);
            coin.vel.y = 0.8 + self.score as f32 / 30.0;
            self.coins.push(coin);
        }
        self.coins.retain_mut(|coin| {
            coin.pos += coin.vel;
            coin.animate();
            let caught = coin.bounds().overlaps(self.basket.bounds());
            let missed = coin.bounds().y > SCREEN.1;
            if caught {
                self.score += 1;
                let pitch = 1.0 + self.score as f32 / 50.0;
                self.audio.play_with(&self.ding, PlayOptions::new().pitch(pitch));
            } else if missed {
                self.lives = self.lives.saturating_sub(1);
            }
            !caught && !missed
        });
    }

    fn draw(&self, screen: &mut Surface) {
        for band in 0..8 {
            screen.fill_rect((0, band * 15, SCREEN.0, 15), 144 + band as u8);
        }
        Bob::draw_all(&self.coins, screen);
        self.basket.draw(screen);
        screen.text(format_args!("Score {}   Lives {}", self.score, self.lives), (4, 2), 15);
        if self.lives == 0 {
            let centered = TextOptions::new().align(Align::Center).shadow(0);
            screen.text_with("Game over\nPress Enter", (80, 45), 14, centered);
        }
    }
}

fn main() -> Result<(), t3d_core::Error> {
    App::new("Coins", SCREEN).scaling(Scaling::Fit).run(|_| Coins::new(Audio::open()))
}

#[test]
fn a_player_who_chases_the_coin_scores_and_hears_it() -> Result<(), t3d_core::Error> {
    let audio = Audio::offline(48_000);
    let mut run = App::new("Coins", SCREEN).seed(1).headless(|_| Coins::new(audio.clone()))?;
    run.step(1)?;
    while run.game().score == 0 && run.game().lives == 3 {
        let Coins { coins, basket, .. } = run.game();
        let is_to_the_left = coins[0].center().x < basket.center().x;
        run.tap(if is_to_the_left { Key::Left } else { Key::Right });
        run.step(1)?;
    }
    assert_eq!((run.game().score, run.game().lives), (1, 3));

    let mut heard = [[0.0; 2]; 800];
    audio.render(&mut heard);
    assert!(heard.iter().any(|[left, _]| *left > 0.2));
    Ok(())
}

#[test]
fn a_player_who_stands_still_loses() -> Result<(), t3d_core::Error> {
    let mut run = App::new("Coins", SCREEN).seed(1).headless(|_| Coins::new(Audio::silent()))?;
    run.step(10 * 60)?;
    assert_eq!(run.game().lives, 0);
    assert!(run.draw().color_scan((40, 45), (120, 69), 14..=14), "no yellow message");
    Ok(())
}
