//! What is drawn over the race: place, lap, times, dials, the traffic light and warnings.

use std::f32::consts::PI;
use std::fmt::Display;

use t3d_core::{Align, Point, Rect, Surface, Vec2};

use super::art::Art;
use super::minimap::Minimap;
use super::scene::Scene;
use super::widgets::{self, BANNER, BODY, CENTERED, HEADING, PLACES, SMALL, Time};
use super::{HEIGHT, WIDTH, ink};
use crate::rules::{CARS, Car, GREEN_TICK, RaceState, Setup, TICK_RATE, TOP_SPEED};

const MAP: Rect = Rect::new(WIDTH - 98, HEIGHT - 90, 92, 84);
/// How long the car may point the wrong way before the warning shows.
const WRONG_WAY_TICKS: u32 = 40;
/// How long a lap's time stays up.
const LAP_TICKS: u32 = 2 * TICK_RATE;
/// What the speedometer reads at top speed.
const TOP_KMH: f32 = 180.0;

#[derive(Debug)]
pub(crate) struct Hud {
    setup: Setup,
    own: usize,
    minimap: Minimap,
    wrong_way_ticks: u32,
    /// The best lap ever on this track.
    pub(crate) record: Option<u32>,
    /// Whether the player's last lap set it.
    pub(crate) is_new_record: bool,
}

impl Hud {
    pub(crate) fn new(setup: &Setup, own: usize, record: Option<u32>) -> Hud {
        let minimap = Minimap::new(&setup.track, MAP.grown(-2));
        Hud { setup: setup.clone(), own, minimap, wrong_way_ticks: 0, record, is_new_record: false }
    }

    /// Call it once for each tick of the race.
    pub(crate) fn update(&mut self, state: &RaceState) {
        let is_astray = state.cars[self.own].bearing(self.guide_point(state)).abs() > 0.6 * PI;
        self.wrong_way_ticks = if is_astray { self.wrong_way_ticks + 1 } else { 0 };
    }

    /// A point that the player should drive toward. After a missed corner, it is back at that corner.
    fn guide_point(&self, state: &RaceState) -> Vec2 {
        let route = self.setup.track.route();
        route.waypoint(state.progress[self.own].locate(route, state.cars[self.own].pos) + 90.0).pos
    }

    pub(crate) fn is_wrong_way(&self) -> bool {
        self.wrong_way_ticks > WRONG_WAY_TICKS
    }

    /// The bar and the dials.
    pub(crate) fn draw(&self, screen: &mut Surface, art: &Art, state: &RaceState) {
        self.draw_bar(screen, art, state);
        widgets::panel(screen, art, MAP);
        self.minimap.draw(screen);
        self.minimap.draw_cars(screen, state, self.own);
        draw_speedometer(screen, &state.cars[self.own]);
    }

    fn draw_bar(&self, screen: &mut Surface, art: &Art, state: &RaceState) {
        let route = self.setup.track.route();
        let (progress, standings) = (&state.progress[self.own], state.standings(route));
        widgets::panel(screen, art, (-1, -1, WIDTH + 2, 36));
        widgets::ribbon(screen, (-10, 0, 98, 34), ink::PAINTS[self.own].0.at(0.4));
        for (place, car) in standings.into_iter().enumerate() {
            let chip = Rect::new(94 + 22 * place as i32, 10, 22, 16);
            widgets::ribbon(screen, chip, ink::of_car(car));
            if car == self.own {
                screen.fill_rect((chip.x, chip.bottom() + 2, 18, 2), ink::WHITE);
                screen.text_with(PLACES[place], (10, 15), ink::WHITE, HEADING);
            }
        }

        let laps = u32::from(self.setup.laps);
        let lap = (progress.laps_done(route) + 1).min(laps);
        let time = progress.finish.map_or(state.clock(), |finish| finish.time);
        let mut field = |x, label: &str, value: &dyn Display, color| {
            screen.text_with(label, (x, 6), ink::DIM, SMALL);
            screen.text_with(value, (x, 21), color, BODY);
        };
        field(208, "LAP", &format_args!("{lap}/{laps}"), ink::WHITE);
        field(300, "TIME", &Time(Some(time)), ink::WHITE);
        field(416, "LAST LAP", &Time(progress.last_lap), ink::WHITE);
        field(532, "BEST LAP", &Time(self.record), ink::GOLD);
    }

    /// What comes and goes while the race runs. `players` are the cars with a person in them.
    pub(crate) fn draw_messages(
        &self,
        screen: &mut Surface,
        art: &Art,
        scene: &Scene,
        state: &RaceState,
        players: [bool; CARS],
    ) {
        let own = scene.on_screen(state.cars[self.own].pos);
        let tag = SMALL.align(Align::Center).outline(ink::BLACK);
        for car in (0..CARS).filter(|&car| players[car] && car != self.own) {
            let above = scene.on_screen(state.cars[car].pos) - Point::new(0, 27);
            screen.text_with(format_args!("P{}", car + 1), above, ink::WHITE, tag);
        }
        if state.clock() < TICK_RATE {
            let step = (state.tick.min(GREEN_TICK) / TICK_RATE) as usize;
            art.draw_raised(screen, &art.lights.frames()[step], (WIDTH / 2, 92), 5);
            let bob = (state.tick / 8 % 4).abs_diff(2) as i32;
            screen.text_with("YOU", own - Point::new(0, 46 + bob), ink::WHITE, tag.scale(2));
            screen.text_with(
                "▼",
                own - Point::new(0, 30 + bob),
                ink::of_car(self.own),
                tag.scale(2),
            );
        }

        let progress = &state.progress[self.own];
        // Clear of the player's car, which is high on the screen along the top of the world.
        let top = if own.y < 160 { 330 } else { 66 };
        let (headline, below) = ((WIDTH / 2, top), (WIDTH / 2, top + 38));
        let detail = CENTERED.outline(ink::BLACK);
        if self.is_wrong_way() {
            if widgets::blink(self.wrong_way_ticks - WRONG_WAY_TICKS) {
                screen.text_with("WRONG WAY", headline, ink::ALERT, BANNER);
            }
            draw_arrow(screen, own, self.guide_point(state) - state.cars[self.own].pos);
        } else if let Some(finish) = progress.finish {
            let place = PLACES[usize::from(finish.rank)];
            screen.text_with(format_args!("FINISHED {place}"), headline, ink::GOLD, BANNER);
        } else if progress.last_lap.is_some() && state.tick - progress.lap_began < LAP_TICKS {
            match progress.laps_done(self.setup.track.route()) + 1 {
                lap if lap == u32::from(self.setup.laps) => {
                    screen.text_with("FINAL LAP", headline, ink::WHITE, BANNER)
                }
                lap => screen.text_with(format_args!("LAP {lap}"), headline, ink::WHITE, BANNER),
            }
            if self.is_new_record {
                screen.text_with("New best lap!", below, ink::GOLD, detail);
            }
        }
    }
}

fn draw_speedometer(screen: &mut Surface, car: &Car) {
    const TICKS: u8 = 10;
    let center = Vec2::new(42.0, HEIGHT as f32 - 42.0);
    let spoke = |share: f32| Vec2::from_angle(PI * (0.8 + 1.4 * share));
    for (radius, color) in [(37, ink::BLACK), (36, ink::NAVY.at(0.68)), (34, ink::NAVY.at(0.14))] {
        screen.fill_circle(center, radius, color);
    }
    for tick in 0..=TICKS {
        let spoke = spoke(f32::from(tick) / f32::from(TICKS));
        let color = if tick + 2 >= TICKS { ink::ALERT } else { ink::DIM };
        screen.line(center + spoke * 26.0, center + spoke * 31.0, color);
    }
    let share = car.speed() / TOP_SPEED;
    let needle = spoke((share * 0.9).min(1.0));
    screen.fill_triangle(
        center + needle * 28.0,
        center + needle.perp() * 2.0,
        center - needle.perp() * 2.0,
        ink::GOLD,
    );
    screen.fill_circle(center, 3, ink::WHITE);
    let reading = (share * TOP_KMH).round() as u32;
    screen.text_with(
        reading,
        center + Vec2::new(1.0, 21.0),
        ink::WHITE,
        SMALL.align(Align::Center),
    );
}

/// An arrow beside the car at `from`.
fn draw_arrow(screen: &mut Surface, from: Point, toward: Vec2) {
    let place = |(along, across): (f32, f32)| {
        Point::from(Vec2::new(along, across).rotated(toward.angle())) + from
    };
    let outline =
        [(62., 0.), (46., 13.), (46., 5.), (32., 5.), (32., -5.), (46., -5.), (46., -13.)]
            .map(place);
    screen.fill_polygon(&outline, ink::GOLD);
    screen.stroke_polygon(&outline, ink::BLACK);
}
