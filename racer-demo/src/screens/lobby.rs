//! Where players gather, and the host chooses the race.

use std::fmt;
use std::io::{self, Write};
use std::net::SocketAddr;

use t3d_core::kit::{self, MenuEvent};
use t3d_core::{Context, Rect, Surface};

use super::list::{self, LEFT_PANEL};
use super::menu::Menu;
use super::race::RaceScreen;
use super::shared::{Party, Shared};
use super::{Next, Screen, options};
use crate::Error;
use crate::bindings::Action;
use crate::lan::{Client, Host, HostUpdate, reachable_at};
use crate::rules::{CARS, Setup};
use crate::sound::Cue;
use crate::view::widgets::{self, BODY, CENTERED};
use crate::view::{Minimap, WIDTH, ink};

const BANNER: Rect = Rect::new(14, 170, WIDTH - 28, 76);

#[derive(Debug)]
pub(crate) struct Lobby {
    players: [bool; CARS],
    /// For a host: where it can be reached. `rows` are the options that it can change.
    addresses: Vec<SocketAddr>,
    rows: kit::Menu<usize>,
    /// The host starts by itself when there are this many players.
    players_to_start: Option<usize>,
    /// For a guest: the host's track, once the guest has a seat.
    minimap: Option<Minimap>,
    is_connecting: bool,
}

impl Lobby {
    fn empty() -> Lobby {
        Lobby {
            players: [false; CARS],
            addresses: Vec::new(),
            rows: list::menu(options::ROWS),
            players_to_start: None,
            minimap: None,
            is_connecting: false,
        }
    }

    /// Starts to listen, and says where.
    pub(crate) fn host(
        shared: &mut Shared,
        players_to_start: Option<usize>,
    ) -> Result<Screen, Error> {
        let host = Host::open(shared.launch.listen, shared.options.setup())?;
        print_line(format_args!("listening on {}", host.address()));
        shared.party = Party::Host(host);
        Ok(Screen::Lobby(Lobby { players_to_start, ..Lobby::reopen(shared) }))
    }

    pub(crate) fn join(shared: &mut Shared, address: &str) -> Screen {
        shared.host_address = address.to_owned();
        shared.party = Party::Guest { client: Client::join(address), setup: None };
        Screen::Lobby(Lobby { is_connecting: true, ..Lobby::empty() })
    }

    /// Returns to the lobby after a race. A host sends its guests there too.
    pub(super) fn reopen(shared: &Shared) -> Lobby {
        let mut lobby = Lobby { players: shared.party.players(), ..Lobby::empty() };
        match &shared.party {
            Party::Host(host) => {
                host.send_lobby(shared.options.setup());
                lobby.addresses = reachable_at(host.address());
            }
            Party::Guest { setup, .. } => lobby.minimap = setup.as_ref().map(options::minimap_of),
            Party::Solo => {}
        }
        lobby
    }

    pub(crate) fn is_connecting(&self) -> bool {
        self.is_connecting
    }

    fn player_count(&self) -> usize {
        self.players.iter().filter(|&&is_in| is_in).count()
    }

    pub(super) fn status(&self, shared: &Shared) -> String {
        match (&shared.party, self.player_count()) {
            (Party::Host(host), count) => format!("lobby of {count} at {}", host.address()),
            (_, count) => format!("lobby of {count}"),
        }
    }

    pub(super) fn update(&mut self, shared: &mut Shared, cx: &mut Context) -> Next {
        if shared.clicked(cx.input(), Action::Back) {
            shared.leave_party();
            return Ok(Some(Screen::Menu(Menu::new(None))));
        }
        let before = self.player_count();
        self.players = shared.party.players();
        if self.player_count() > before {
            shared.sounds.play(Cue::Lap);
        }
        match shared.party {
            Party::Guest { .. } => self.update_guest(shared, cx),
            _ => Ok(self.update_host(shared, cx)),
        }
    }

    fn update_host(&mut self, shared: &mut Shared, cx: &mut Context) -> Option<Screen> {
        let input = cx.input();
        let event = shared.work(&mut self.rows, input);
        let change = shared.sideways(input);
        shared.options.change(self.rows.selected().unwrap_or(0), change);
        if change != 0
            && let Party::Host(host) = &shared.party
        {
            host.send_lobby(shared.options.setup());
        }
        let has_enough_players = self
            .players_to_start
            .is_some_and(|players_to_start| self.player_count() >= players_to_start);
        (has_enough_players || matches!(event, Some(MenuEvent::Pressed(_))))
            .then(|| RaceScreen::start(shared, cx))
    }

    fn update_guest(&mut self, shared: &mut Shared, cx: &mut Context) -> Next {
        let Party::Guest { client, setup } = &mut shared.party else { return Ok(None) };
        match client.poll()? {
            Some(HostUpdate::Lobby(next)) => {
                self.minimap = Some(options::minimap_of(&next));
                *setup = Some(next);
                if std::mem::take(&mut self.is_connecting) {
                    print_line(format_args!(
                        "joined {} as player {}",
                        shared.host_address,
                        client.car() + 1
                    ));
                    shared.launch.store.save_last_host(&shared.host_address);
                }
            }
            Some(HostUpdate::State(state)) => {
                return Ok(Some(RaceScreen::follow(shared, cx, *state)));
            }
            None => {}
        }
        Ok(None)
    }

    pub(super) fn draw(&self, shared: &Shared, screen: &mut Surface) {
        list::draw_title(shared, screen);
        widgets::panel(screen, &shared.art, BANNER);
        match &shared.party {
            Party::Guest { setup, .. } => self.draw_for_guest(shared, screen, setup.as_ref()),
            _ => self.draw_for_host(shared, screen),
        }
        if !self.is_connecting {
            self.draw_players(shared, screen);
        }
    }

    fn draw_for_host(&self, shared: &Shared, screen: &mut Surface) {
        let left = BANNER.x + 14;
        screen.text_with("Others can", (left, BANNER.y + 26), ink::DIM, BODY);
        screen.text_with("join at", (left, BANNER.y + 48), ink::DIM, BODY);
        // Up to three are large; a machine with more gets two columns of small print.
        let (scale, rows) = if self.addresses.len() <= 3 { (2, 3) } else { (1, 6) };
        let first =
            BANNER.center().y - 1 - (self.addresses.len().min(rows) as i32 - 1) * 11 * scale / 2;
        for (index, address) in self.addresses.iter().take(2 * rows).enumerate() {
            let at = (
                left + 170 + 210 * (index / rows) as i32,
                first + 11 * scale * (index % rows) as i32,
            );
            screen.text_with(address, at, ink::GOLD, BODY.scale(scale));
        }
        shared.options.draw(shared, screen, self.rows.selected());
        let hints = [("↑↓", "Choose"), ("←→", "Change"), ("Enter", "Start"), ("Esc", "Close")];
        widgets::hints(screen, &shared.art, &hints);
    }

    fn draw_for_guest(&self, shared: &Shared, screen: &mut Surface, setup: Option<&Setup>) {
        let message =
            if self.is_connecting { "Connecting to" } else { "Waiting for the host to start" };
        screen.text_with(message, (WIDTH / 2, BANNER.y + 24), ink::WHITE, CENTERED);
        screen.text_with(&shared.host_address, (WIDTH / 2, BANNER.y + 50), ink::GOLD, CENTERED);
        if let Some(race) = setup.zip(self.minimap.as_ref()) {
            options::draw_panel(shared, screen, race, None);
        }
        widgets::hints(screen, &shared.art, &[("Esc", "Leave")]);
    }

    fn draw_players(&self, shared: &Shared, screen: &mut Surface) {
        widgets::panel(screen, &shared.art, LEFT_PANEL);
        for (car, is_in) in self.players.into_iter().enumerate() {
            let row = Rect::new(
                LEFT_PANEL.x + 6,
                LEFT_PANEL.y + 8 + 42 * car as i32,
                LEFT_PANEL.w - 12,
                38,
            );
            let label = (row.x + 70, row.center().y - 1);
            if is_in {
                widgets::ribbon(screen, row, ink::PAINTS[car].0.at(0.22));
                screen.text_with(format_args!("player {} in", car + 1), label, ink::WHITE, BODY);
            } else {
                screen.text_with("computer", label, ink::NAVY.at(0.7), BODY);
            }
            if car == shared.party.own_car() {
                screen.text_with("YOU", (row.right() - 62, label.1), ink::GOLD, BODY);
            }
            shared.art.draw_raised(screen, shared.art.car(car, 0), (row.x + 36, row.center().y), 2);
        }
    }
}

/// Prints a line for scripts to read. A game started from a desktop may have nowhere to print, which does no harm.
fn print_line(line: fmt::Arguments<'_>) {
    writeln!(io::stdout(), "{line}").ok();
}
