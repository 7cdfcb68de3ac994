//! Where the host's address is typed.

use t3d_core::input::Input;
use t3d_core::{Rect, Surface};

use super::lobby::Lobby;
use super::multiplayer::Multiplayer;
use super::shared::Shared;
use super::{Screen, list};
use crate::Error;
use crate::bindings::Action;
use crate::lan::DEFAULT_PORT;
use crate::view::widgets::{self, BODY, CENTERED, HEADING};
use crate::view::{WIDTH, ink};

const MAX_LENGTH: usize = 64;
const PANEL: Rect = Rect::new(14, 256, WIDTH - 28, 180);
const FIELD: Rect = Rect::new(60, 320, WIDTH - 120, 48);

#[derive(Debug)]
pub(crate) struct Join {
    address: String,
    notice: Option<String>,
}

impl Join {
    /// Starts with the last address typed. `failure` is why joining it failed.
    pub(crate) fn new(shared: &Shared, failure: Option<Error>) -> Join {
        let address = shared.host_address.chars().take(MAX_LENGTH).collect();
        Join { address, notice: failure.map(list::notice_of) }
    }

    pub(super) fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    pub(super) fn update(&mut self, shared: &mut Shared, input: &Input) -> Option<Screen> {
        input.edit_text(&mut self.address, MAX_LENGTH);
        self.address.retain(|c| c.is_alphanumeric() || ".:-_[]%".contains(c));
        if shared.clicked(input, Action::Back) {
            return Some(Screen::Multiplayer(Multiplayer::new()));
        }
        let is_ready = !self.address.is_empty() && shared.clicked(input, Action::Confirm);
        is_ready.then(|| Lobby::join(shared, &self.address))
    }

    pub(super) fn draw(&self, shared: &Shared, screen: &mut Surface) {
        list::draw_title(shared, screen);
        widgets::panel(screen, &shared.art, PANEL);
        screen.text_with(
            "Type the address in the host's lobby",
            (WIDTH / 2, 290),
            ink::WHITE,
            CENTERED,
        );
        screen.fill_rect(FIELD, ink::NAVY.at(0.0));
        screen.stroke_rect(FIELD, ink::GOLD);

        // A long address scrolls, so that its end is in view.
        let width = HEADING.measure(&self.address).0;
        let (end, middle) = ((FIELD.x + 12 + width).min(FIELD.right() - 16), FIELD.center().y);
        screen.set_clip(FIELD.grown(-2));
        screen.text_with(&self.address, (end - width, middle - 2), ink::WHITE, HEADING);
        screen.reset_clip();
        if widgets::blink(shared.tick) {
            screen.fill_rect((end + 2, middle - 14, 3, 28), ink::GOLD);
        }
        let example = format_args!("Such as 192.168.1.20:{DEFAULT_PORT}");
        screen.text_with(example, (FIELD.x, 398), ink::DIM, BODY);
        if let Some(notice) = &self.notice {
            list::draw_notice(screen, notice);
        }
        widgets::hints(screen, &shared.art, &[("Enter", "Join"), ("Esc", "Back")]);
    }
}
