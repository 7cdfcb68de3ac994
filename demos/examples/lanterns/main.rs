//! Lanterns: light every lamp on the way to the lighthouse, alone or with up to three friends.
//!
//! This file is the flow from title to ending. The rules start in `level.rs`.

#![forbid(unsafe_code)]

mod bat;
mod hero;
mod level;
mod media;
mod menus;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use t3d_core::kit::{Fade, Wipe};
use t3d_core::prelude::*;
use t3d_core::sound::MusicOptions;
use t3d_core::{Scaling, TouchPad};

use level::Level;
use media::Media;
use menus::{Dialog, Page};
use settings::{Act, Settings};

const SCREEN: (i32, i32) = (320, 180);
/// Each has a map and a tune of that name.
const LEVELS: [&str; 3] = ["woods", "caves", "tower"];

fn main() -> Result<(), t3d_core::Error> {
    app()?.flags().snapshots().run(Lanterns::new)
}

fn app() -> Result<App, t3d_core::Error> {
    let assets = t3d_core::assets!("examples/lanterns/assets");
    let touch_pad = TouchPad::none()
        .with_dpad()
        .with_button("Jump", PadButton::South)
        .with_button("Flare", PadButton::West)
        .with_menu_button("Pause", Key::Escape);
    Ok(App::new("Lanterns", SCREEN)
        .version(env!("CARGO_PKG_VERSION"))
        .scaling(Scaling::Fit)
        .icon(&assets.image("icon.png")?)
        .assets(assets)
        .touch_pad(touch_pad)
        .player_setup(Settings::to_setup)
        .dev_keys(cfg!(debug_assertions)))
}

/// Where a fade leads.
#[derive(Clone, Copy)]
enum Scene {
    Title,
    Level(usize),
}

#[derive(Clone)]
struct Lanterns {
    media: Arc<Media>,
    /// Every level as it starts.
    levels: Arc<[Level]>,
    /// The level in play, or behind the title.
    level: Level,
    dialog: Option<Dialog>,
    fade: Fade<Scene>,
    /// One for each player over the network. On one machine, all share the first.
    settings: Vec<Settings>,
    players: usize,
    address: String,
}

impl Lanterns {
    fn new(cx: &mut Context) -> Result<Self, AnyError> {
        let load = |number| Level::load(number, cx.assets());
        let levels: Arc<[Level]> = (0..LEVELS.len()).map(load).collect::<Result<_, _>>()?;
        let settings = (0..cx.player_count()).map(|player| Settings::new(cx.player_setup(player)));
        let mut game = Self {
            media: Arc::new(Media::load(cx.assets())?),
            level: levels[0].clone(),
            levels,
            dialog: None,
            fade: Fade::new(Wipe::Blend, 24).start_covered(),
            settings: settings.collect(),
            players: cx.player_count(),
            address: String::new(),
        };
        game.settings[cx.local_player().unwrap_or(0)].set_volumes(cx.audio());
        // A network game is built anew once all are in, and finds the host's choice in the storage.
        let scene =
            cx.local_player().map_or(Scene::Title, |_| Scene::Level(saved_level(cx, "level")));
        game.enter(scene, cx);
        Ok(game)
    }

    fn enter(&mut self, scene: Scene, cx: &mut Context) {
        let tune = match scene {
            Scene::Title => {
                self.level = self.levels[0].clone();
                self.open(Page::Title, 0, cx);
                &self.media.title_tune
            }
            Scene::Level(number) => {
                (self.level, self.dialog) = (self.levels[number].clone(), None);
                self.level.begin(self.players, cx.local_player(), &self.media);
                // With a pad too few, the last player has the keyboard.
                cx.set_keyboard_player(self.players - 1);
                self.fade.wipe = Wipe::Iris(self.level.focus_on_screen());
                &self.media.tunes[number]
            }
        };
        cx.audio().play_music_with(tune, MusicOptions::new().looping(true));
        *cx.palette_mut() = self.level.palette.clone();
    }

    fn play(&mut self, cx: &mut Context) {
        let is_shared = cx.local_player().is_none();
        let keys = |player: usize| &self.settings[if is_shared { 0 } else { player }].keys;
        let pauses = |&player: &usize| keys(player).pressed(cx.player(player), Act::Pause);
        if let Some(player) = (0..self.players).find(pauses) {
            return self.open(Page::Pause, player, cx);
        }
        self.level.update(keys, &self.media, cx);
        if self.level.is_finished() {
            self.finish_level(cx);
        }
    }

    fn finish_level(&mut self, cx: &mut Context) {
        let (number, next) = (self.level.number, self.level.number + 1);
        let (key, reached) = (format!("embers-{}", LEVELS[number]), saved_level(cx, "reached"));
        let best = cx.storage().parse(&key).unwrap_or(0).max(self.level.embers);
        cx.storage_mut().set(&key, best.to_string());
        cx.storage_mut().set("reached", reached.max(next).to_string());
        cx.storage_mut().set("level", (next % LEVELS.len()).to_string());
        cx.audio().play(&self.media.fanfare);
        if next < LEVELS.len() {
            self.fade.wipe = Wipe::Iris(self.level.focus_on_screen());
            self.fade.change_to(Scene::Level(next));
        } else {
            self.level.break_dawn();
            self.open(Page::Ending, self.level.heroes[0].player, cx);
        }
    }
}

/// A level's number from the save, which the player may have edited.
fn saved_level(cx: &Context, key: &str) -> usize {
    cx.storage().parse(key).unwrap_or(0).min(LEVELS.len() - 1)
}

impl Game for Lanterns {
    fn update(&mut self, cx: &mut Context) {
        if let Some(scene) = self.fade.step() {
            self.enter(scene, cx);
        }
        match &self.dialog {
            _ if self.fade.is_fading_out() => {}
            Some(_) => self.work_dialog(cx),
            None => self.play(cx),
        }
        if self.dialog.as_ref().is_none_or(|dialog| dialog.page != Page::Pause) {
            self.level.animate();
        }
    }

    fn draw(&self, screen: &mut Surface) {
        self.level.draw(screen, &self.media);
        match &self.dialog {
            Some(dialog) => self.draw_dialog(screen, dialog),
            None => self.level.draw_hud(screen),
        }
        self.fade.draw(screen, media::BLACK);
    }

    fn checksum(&self, sum: &mut Checksum) {
        let level = &self.level;
        sum.write_u32(level.number as u32).write_u32(level.embers).write_u32(level.lamps_lit);
        let heroes = level.heroes.iter().map(|hero| hero.body.pos());
        heroes
            .chain(level.bats.iter().map(|bat| bat.bob.pos))
            .for_each(|pos| _ = sum.write_vec2(pos));
        sum.write_bool(self.dialog.is_some());
    }
}
