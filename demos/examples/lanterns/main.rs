//! Lanterns: light every lamp on the way to the lighthouse, alone or with up to three friends.
//! This file is the flow from title to ending. The rules start in `level.rs`.

#![forbid(unsafe_code)]

mod bat;
mod hero;
mod level;
mod media;
mod menus;
mod save;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use t3d_core::kit::{Fade, Wipe};
use t3d_core::{Error, Scaling, TouchPad, prelude::*, sound::MusicOptions};

use menus::{Dialog, Page};
use settings::{Act, Settings};
use {level::Level, media::Media, view::View};

const SCREEN: (i32, i32) = (320, 180);
/// Each has a map and a tune of that name.
const LEVELS: [&str; 3] = ["woods", "caves", "tower"];

fn main() -> Result<(), Error> {
    app()?.dev_keys(cfg!(debug_assertions)).flags().snapshots().run(Lanterns::new)
}

fn app() -> Result<App, Error> {
    let assets = t3d_core::assets!("examples/lanterns/assets");
    let pad = TouchPad::none().with_dpad().with_menu_button("Pause", Key::Escape);
    let pad = pad.with_button("Jump", PadButton::South).with_button("Flare", PadButton::West);
    let app = App::new("Lanterns", SCREEN).version(env!("CARGO_PKG_VERSION")).scaling(Scaling::Fit);
    Ok(app
        .icon(&assets.image("icon.png")?)
        .assets(assets)
        .touch_pad(pad)
        .player_setup(settings::pack))
}

#[derive(Clone)]
struct Lanterns {
    media: Arc<Media>,
    /// The level in play, or behind the title.
    level: Level,
    view: View,
    dialog: Option<Dialog>,
    /// It leads to a level, or else to the title.
    fade: Fade<Option<usize>>,
    /// One for each player.
    settings: Vec<Settings>,
}

impl Lanterns {
    fn new(cx: &mut Context) -> Result<Self, AnyError> {
        let media = Arc::new(Media::load(cx.assets())?);
        let level = Level::new(0, 0, &media);
        let view = View::new(&media.stages[0]);
        let settings =
            (0..cx.player_count()).map(|n| Settings::unpack(cx.player_setup(n))).collect();
        let fade = Fade::new(Wipe::Blend, 24).start_covered();
        let mut game = Self { media, level, view, dialog: None, fade, settings };
        game.settings[cx.local_player().unwrap_or(0)].set_volumes(cx.audio());
        // A network game is built anew once all are in, and finds the host's choice in the storage.
        game.enter(cx.local_player().map(|_| save::level(cx.storage())), cx);
        Ok(game)
    }

    fn enter(&mut self, level: Option<usize>, cx: &mut Context) {
        let (number, players) = level.map_or((0, 0), |number| (number, self.settings.len()));
        let stage = &self.media.stages[number];
        self.level = Level::new(number, players, &self.media);
        self.view = View::new(stage);
        self.dialog = None;
        *cx.palette_mut() = stage.palette.clone();
        let tune = if level.is_some() { &stage.tune } else { &self.media.title_tune };
        cx.audio().play_music_with(tune, MusicOptions::new().looping(true));
        // So that a keyboard and one pad are enough for two.
        cx.set_keyboard_player(players.saturating_sub(1));
        self.fade.wipe = Wipe::Iris(stage.start - self.view.camera.top_left());
        if level.is_none() {
            self.open(Page::Title, 0, cx);
        }
    }

    fn who_pressed_pause(&self, cx: &Context) -> Option<usize> {
        (0..self.settings.len()).find(|&n| self.settings[n].keys.pressed(cx.player(n), Act::Pause))
    }

    fn play(&mut self, cx: &mut Context) {
        if let Some(player) = self.who_pressed_pause(cx) {
            return self.open(Page::Pause, player, cx);
        }
        self.level.update(&self.settings, &mut self.view, &self.media, cx);
        self.view.follow(&self.level, &self.media, cx);
        let Some(winner) = self.level.hero_at_door() else { return };
        let next = self.level.number + 1;
        save::finish_level(cx.storage_mut(), self.level.number, self.level.embers);
        cx.audio().play(&self.media.lamp);
        self.fade.wipe = Wipe::Iris(winner.body.center() - self.view.camera.top_left());
        if next < LEVELS.len() {
            self.fade.change_to(Some(next));
        } else {
            self.open(Page::Ending, winner.player, cx);
        }
    }
}

impl Game for Lanterns {
    fn update(&mut self, cx: &mut Context) {
        if let Some(level) = self.fade.step() {
            self.enter(level, cx);
        }
        match &self.dialog {
            _ if self.fade.is_fading_out() => {}
            Some(_) => self.work_dialog(cx),
            None => self.play(cx),
        }
        self.level.map.animate();
        let is_dawn = self.dialog.as_ref().is_some_and(|dialog| dialog.page == Page::Ending);
        self.view.animate(&self.level.map, is_dawn);
    }

    fn draw(&self, screen: &mut Surface) {
        self.view.draw(screen, &self.level);
        match &self.dialog {
            Some(dialog) => dialog.draw(screen, &self.media),
            None => self.view.draw_hud(screen, &self.level),
        }
        self.fade.draw(screen, Palette::BLACK);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u32(self.level.embers).write_bool(self.dialog.is_some());
        sum.write_u64(self.level.map.objects_of_class("lamp").count() as u64);
        self.level.heroes.iter().for_each(|hero| _ = sum.write_vec2(hero.body.pos()));
        self.level.bats.iter().for_each(|bat| _ = sum.write_vec2(bat.bob.pos));
    }
}
