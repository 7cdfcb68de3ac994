//! The title, pause, options and ending.

use t3d_core::kit::{Menu, MenuEvent, MenuStyle, Wipe};
use t3d_core::prelude::*;

use crate::media::{CREAM, FLAME, MIST, SLATE};
use crate::settings::{Act, MAX_VOLUME};
use crate::view::{CENTERED, draw_panel};
use crate::{LEVELS, Lanterns, Scene, saved_level};

/// A page has no network, and nowhere to quit to.
const IS_DESKTOP: bool = !cfg!(target_family = "wasm");
const REBINDABLE: [Act; 5] = [Act::Left, Act::Right, Act::Down, Act::Jump, Act::Flare];
const ROW_HEIGHT: i32 = 12;
const STYLE: MenuStyle = MenuStyle::new(MIST, FLAME[0]).highlight(SLATE).disabled(SLATE);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Title,
    Network,
    Options,
    Pause,
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    Play,
    Level,
    Players,
    Open(Page),
    Host,
    Join,
    Music,
    Effects,
    Fullscreen,
    Bind(Act),
    Back,
    Leave,
}

#[derive(Clone)]
pub(crate) struct Dialog {
    pub page: Page,
    pub menu: Menu<Item>,
    /// Over the network, the player who works it.
    owner: usize,
    caption: String,
}

impl Lanterns {
    pub(crate) fn open(&mut self, page: Page, owner: usize, cx: &Context) {
        let column =
            |top, width| Menu::new((160 - width / 2, top, width, 9 * ROW_HEIGHT), ROW_HEIGHT);
        let is_online = cx.local_player().is_some();
        let (menu, caption) = match page {
            Page::Title => (self.title_rows(column(86, 220), cx), String::new()),
            Page::Network => {
                let menu =
                    column(96, 120).button(Item::Host, "Host a game").button(Item::Join, "Join");
                (menu.button(Item::Back, "Back"), "To join, type the host's address:".into())
            }
            Page::Options => (self.option_rows(column(44, 280)), "Options".into()),
            Page::Pause => {
                let mut menu = column(76, 120).button(Item::Back, "Resume");
                menu =
                    menu.button(Item::Open(Page::Options), "Options").button(Item::Leave, "Leave");
                // Each player's settings were agreed on before the first tick.
                menu.set_enabled(Item::Open(Page::Options), !is_online);
                (menu, format!("Player {} paused", owner + 1))
            }
            Page::Ending => {
                let best = |name| cx.storage().parse(&format!("embers-{name}")).unwrap_or(0);
                let found: usize = LEVELS.iter().map(best).sum();
                let all: usize =
                    self.levels.iter().map(|level| level.things("ember").count()).sum();
                let menu =
                    column(72, 120).button(Item::Play, "Play again").button(Item::Leave, "Leave");
                (
                    menu,
                    format!("The light is lit, and the ships\ncome home. Embers: {found} of {all}"),
                )
            }
        };
        self.dialog = Some(Dialog { page, menu, owner, caption });
    }

    fn title_rows(&self, menu: Menu<Item>, cx: &Context) -> Menu<Item> {
        let reached = self.levels[..=saved_level(cx, "reached")].iter().map(|level| level.title());
        let menu = menu
            .button(Item::Play, "Play")
            .choice(Item::Level, "Level", saved_level(cx, "level"), reached)
            .choice(Item::Players, "Players", self.players - 1, ["1", "2", "3", "4"])
            .button(Item::Open(Page::Options), "Options");
        match IS_DESKTOP {
            true => menu.button(Item::Open(Page::Network), "Network").button(Item::Leave, "Quit"),
            false => menu,
        }
    }

    fn option_rows(&self, menu: Menu<Item>) -> Menu<Item> {
        let (settings, volumes) = (&self.settings[0], 0..=MAX_VOLUME.into());
        let mut menu = menu
            .slider(Item::Music, "Music", settings.music.into(), volumes.clone())
            .slider(Item::Effects, "Effects", settings.effects.into(), volumes)
            .toggle(Item::Fullscreen, "Fullscreen", false);
        for act in REBINDABLE {
            menu = menu.binding(Item::Bind(act), format!("{act:?}"), settings.keys.controls(act));
        }
        menu.button(Item::Back, "Back")
    }

    pub(crate) fn work_dialog(&mut self, cx: &mut Context) {
        let Some(Dialog { page, menu, owner, .. }) = &mut self.dialog else { return };
        while cx.has_left(*owner) {
            *owner = (*owner + 1) % self.players;
        }
        let (page, owner) = (*page, *owner);
        let input = if cx.local_player().is_some() { cx.player(owner) } else { cx.input() };
        if page == Page::Options {
            // Alt+Enter changes it too.
            menu.set_value(Item::Fullscreen, cx.is_fullscreen().into());
        } else if page == Page::Network && !input.text().is_empty() {
            return input.edit_text(&mut self.address, 36);
        }
        for event in menu.update(input) {
            cx.audio().play(&self.media.blip);
            self.answer(event, page, owner, cx);
        }
    }

    fn answer(&mut self, event: MenuEvent<Item>, page: Page, owner: usize, cx: &mut Context) {
        use MenuEvent::{Back, Changed, Pressed, Rebound};
        let (settings, is_in_level) = (&mut self.settings[0], !self.level.heroes.is_empty());
        match event {
            Pressed(Item::Play | Item::Level | Item::Players) => {
                self.fade.wipe = Wipe::Blend;
                self.fade.change_to(Scene::Level(saved_level(cx, "level")));
            }
            Pressed(Item::Open(page)) => self.open(page, owner, cx),
            Pressed(Item::Host) => cx.host("0.0.0.0:7373", self.players.max(2)),
            Pressed(Item::Join) => cx.join(&self.address),
            Pressed(Item::Leave) => match cx.local_player() {
                None if is_in_level => self.fade.change_to(Scene::Title),
                Some(player) if player != owner => {}
                _ => cx.quit(),
            },
            Pressed(Item::Back) | Back => match page {
                Page::Pause => self.dialog = None,
                Page::Options if is_in_level => self.open(Page::Pause, owner, cx),
                Page::Options | Page::Network => self.open(Page::Title, owner, cx),
                Page::Title | Page::Ending => {}
            },
            Changed(Item::Level, number) => _ = cx.storage_mut().set("level", number.to_string()),
            Changed(Item::Players, index) => self.players = index as usize + 1,
            Changed(Item::Fullscreen, is_on) => cx.set_fullscreen(is_on == 1),
            Changed(Item::Music, volume) => settings.music = volume as u8,
            Changed(Item::Effects, volume) => settings.effects = volume as u8,
            Rebound(Item::Bind(act), control) => settings.keys.rebind(act, control),
            _ => {}
        }
        if let (Changed(..) | Rebound(..), Page::Options, Some(dialog)) =
            (event, page, &mut self.dialog)
        {
            let settings = &self.settings[0];
            settings.set_volumes(cx.audio());
            settings.save(cx.storage_mut());
            // A key that is given to one action is taken from another.
            for act in REBINDABLE {
                dialog.menu.set_binding(Item::Bind(act), settings.keys.controls(act));
            }
        }
    }

    pub(crate) fn draw_dialog(&self, screen: &mut Surface, dialog: &Dialog) {
        let rows = dialog.menu.area();
        let mut caption = dialog.caption.clone();
        if dialog.page == Page::Network {
            caption += &format!("\n{}_", self.address);
        }
        let options = CENTERED.line_spacing(3);
        let (width, height) = options.measure(&caption);
        let heading = Rect::new(160 - width / 2, rows.y - height - 6, width, height);
        draw_panel(screen, rows.union(heading).grown(6));
        screen.text_with(&caption, (160, heading.y), CREAM, options);
        if matches!(dialog.page, Page::Title | Page::Network) {
            screen.blit(&self.media.logo, (160 - self.media.logo.size().0 / 2, 8));
        }
        dialog.menu.draw(screen, STYLE);
    }
}
