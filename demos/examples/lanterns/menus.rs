//! The title, pause, options and ending.

use t3d_core::kit::{Menu, MenuEvent, MenuEvent::*, MenuStyle, Timer};
use t3d_core::prelude::*;

use crate::settings::{Act, VOLUMES};
use crate::view::{CENTERED, CREAM, FLAME, SLATE, draw_panel, title_of};
use crate::{Lanterns, media::Media, save};

const REBINDABLE: [Act; 5] = [Act::Left, Act::Right, Act::Down, Act::Jump, Act::Flare];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Title,
    Network,
    Options,
    Pause,
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Row {
    Play,
    Level,
    Players,
    Open(Page),
    Host,
    Join,
    Volume(usize),
    Fullscreen,
    Bind(Act),
    Close,
    Leave,
}

#[derive(Clone)]
pub(crate) struct Dialog {
    pub page: Page,
    pub menu: Menu<Row>,
    /// Over the network, the player who works it.
    owner: usize,
    /// The embers found, in all the levels.
    embers: u32,
    /// Hides the menu at first, so that a last jump does not skip the ending.
    delay: Timer,
}

impl Dialog {
    pub(crate) fn draw(&self, screen: &mut Surface, media: &Media) {
        if self.delay.is_done() {
            let style = MenuStyle::new(CREAM, FLAME[1]).highlight(SLATE).disabled(SLATE);
            draw_panel(screen, self.menu.area());
            self.menu.draw(screen, style);
        }
        let (heading, y) = match self.page {
            Page::Title | Page::Network => return screen.blit(&media.logo, (54, 12)),
            Page::Options => ("Options", 20),
            Page::Pause => ("Paused", 48),
            Page::Ending => {
                let maps = media.stages.iter().map(|stage| &stage.map);
                let all = maps.flat_map(|map| map.objects_of_class("ember")).count();
                let found = format_args!("{} of {all} embers found", self.embers);
                screen.text_with(found, (160, 126), FLAME[1], CENTERED);
                ("The ships come home", 4)
            }
        };
        screen.text_with(heading, (160, y), CREAM, CENTERED.scale(2));
    }
}

impl Lanterns {
    pub(crate) fn open(&mut self, page: Page, owner: usize, cx: &Context) {
        let column = |top, width| Menu::new((160 - width / 2, top, width, 108), 12);
        let (settings, stages) = (&self.settings[0], &self.media.stages);
        let reached =
            stages[..=save::reached(cx.storage())].iter().map(|stage| title_of(&stage.map));
        let address = cx.storage().text("address").unwrap_or("");
        let mut menu = match page {
            Page::Title => column(86, 220)
                .button(Row::Play, "Play")
                .choice(Row::Level, "Level", save::level(cx.storage()), reached)
                .choice(Row::Players, "Players", self.settings.len() - 1, ["1", "2", "3", "4"])
                .button(Row::Open(Page::Options), "Options"),
            Page::Network => column(100, 280)
                .button(Row::Host, "Host a game")
                .text_field(Row::Join, "Join at address", address, 64)
                .button(Row::Close, "Back"),
            Page::Options => REBINDABLE
                .into_iter()
                .fold(column(52, 280), |menu, act| {
                    menu.binding(Row::Bind(act), format!("{act:?}"), settings.keys.controls(act))
                })
                .slider(Row::Volume(0), "Music", settings.volumes[0].into(), 0..=10)
                .slider(Row::Volume(1), "Effects", settings.volumes[1].into(), 0..=10)
                .toggle(Row::Fullscreen, "Fullscreen", false)
                .button(Row::Close, "Back"),
            Page::Pause => column(80, 120)
                .button(Row::Close, "Resume")
                .button(Row::Open(Page::Options), "Options")
                .button(Row::Leave, "Leave"),
            Page::Ending => {
                column(144, 120).button(Row::Play, "Play again").button(Row::Leave, "Leave")
            }
        };
        // A browser has no network play, and nowhere to quit to.
        if page == Page::Title && !cfg!(target_family = "wasm") {
            menu = menu.button(Row::Open(Page::Network), "Network").button(Row::Leave, "Quit");
        }
        // Over the network, everyone's settings were agreed on before the first tick.
        menu.set_enabled(Row::Open(Page::Options), cx.local_player().is_none());
        let embers = (0..stages.len()).map(|level| save::embers(cx.storage(), level)).sum();
        let delay = Timer::new(if page == Page::Ending { 200 } else { 0 });
        self.dialog = Some(Dialog { page, menu, owner, embers, delay });
    }

    pub(crate) fn work_dialog(&mut self, cx: &mut Context) {
        let resumes = self.who_pressed_pause(cx).is_some();
        let Some(Dialog { page, menu, owner, delay, .. }) = &mut self.dialog else { return };
        delay.step();
        if cx.has_left(*owner) {
            *owner = (0..cx.player_count()).find(|&player| !cx.has_left(player)).unwrap_or(0);
        }
        // Alt+Enter can change fullscreen, and rebinding can take a key from another action.
        menu.set_value(Row::Fullscreen, cx.is_fullscreen().into());
        for act in REBINDABLE {
            menu.set_binding(Row::Bind(act), self.settings[0].keys.controls(act));
        }
        if *page == Page::Pause && resumes {
            self.dialog = None;
        } else if delay.is_done() {
            let input = if cx.local_player().is_some() { cx.player(*owner) } else { cx.input() };
            menu.update(input).for_each(|event| self.obey(event, cx));
        }
    }

    fn obey(&mut self, event: MenuEvent<Row>, cx: &mut Context) {
        let Some(&Dialog { page, ref menu, owner, .. }) = self.dialog.as_ref() else { return };
        let is_in_level = !self.level.heroes.is_empty();
        cx.audio().play(&self.media.blip);
        match event {
            Pressed(Row::Play | Row::Level | Row::Players) => {
                self.fade.change_to(Some(save::level(cx.storage())));
            }
            Pressed(Row::Open(page)) => self.open(page, owner, cx),
            Pressed(Row::Host) => cx.host("0.0.0.0:7373", self.settings.len().max(2)),
            Pressed(Row::Join) => {
                cx.storage_mut().set("address", menu.text(Row::Join));
                cx.join(menu.text(Row::Join));
            }
            Pressed(Row::Leave) if is_in_level && cx.local_player().is_none() => {
                self.fade.change_to(None)
            }
            Pressed(Row::Leave) if cx.local_player().unwrap_or(owner) == owner => cx.quit(),
            Pressed(Row::Close) | Back => match page {
                Page::Pause => self.dialog = None,
                Page::Options if is_in_level => self.open(Page::Pause, owner, cx),
                Page::Options | Page::Network => self.open(Page::Title, owner, cx),
                Page::Title | Page::Ending => {}
            },
            Changed(Row::Level, number) => _ = cx.storage_mut().set("level", number.to_string()),
            Changed(Row::Players, index) => {
                self.settings = vec![self.settings[0].clone(); index as usize + 1]
            }
            Changed(Row::Fullscreen, is_on) => cx.set_fullscreen(is_on == 1),
            Changed(Row::Volume(index), volume) => {
                self.settings[0].volumes[index] = volume as u8;
                self.settings[0].set_volumes(cx.audio());
                cx.storage_mut().set(VOLUMES[index], volume.to_string());
            }
            Rebound(_, control)
                if self.settings[0].keys.controls(Act::Pause).any(|c| c == control) => {}
            Rebound(Row::Bind(act), control) => {
                self.settings.iter_mut().for_each(|settings| settings.keys.rebind(act, control));
                cx.storage_mut().set("keys", self.settings[0].keys.to_text());
            }
            _ => {}
        }
    }
}
