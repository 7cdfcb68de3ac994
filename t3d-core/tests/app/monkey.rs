//! Random input.

use std::cell::Cell;
use std::collections::BTreeSet;

use t3d_core::input::{Control, MouseButton, PadButton};
use t3d_core::prelude::*;

/// Tries to quit on every tick, and notes what it is sent.
#[derive(Default)]
struct Witness {
    pressed: BTreeSet<Control>,
    typed: String,
    swipes: usize,
    pos: Vec2,
    draws: Cell<u64>,
}

impl Game for Witness {
    fn update(&mut self, cx: &mut Context) {
        self.pressed.extend(cx.input().first_pressed());
        self.typed += cx.input().text();
        self.swipes += cx.input().touches().iter().filter(|touch| touch.motion() != [0; 2]).count();
        self.pos += cx.direction();
        let at = cx.input().mouse().position();
        assert!(at.is_none_or(|at| Rect::new(0, 0, 40, 30).contains(at)));
        cx.save_screenshot("never/written.png");
        cx.quit();
    }

    fn draw(&self, screen: &mut Surface) {
        self.draws.set(self.draws.get() + 1);
        screen.text(format!("{:.0}", self.pos.x), (0, 0), 15);
    }
}

fn play(app: App) -> Headless<Witness> {
    let mut run = app.headless(|_| Ok(Witness::default())).unwrap();
    run.type_text("from a person");
    run.step(3000).unwrap();
    run
}

fn app(seed: u64) -> App {
    App::new("Witness", (40, 30)).seed(seed).monkey(true)
}

#[test]
fn it_works_every_device_draws_every_tick_and_cannot_quit() {
    let run = play(app(0));
    let seen = run.game();
    assert_eq!((run.context().tick(), seen.draws.get()), (3000, 3000));
    let usual: [Control; 5] = [
        Key::Enter.into(),
        Key::Left.into(),
        Key::Escape.into(),
        MouseButton::Left.into(),
        PadButton::South.into(),
    ];
    assert!(usual.iter().all(|control| seen.pressed.contains(control)) && seen.pressed.len() > 60);
    assert!(!seen.typed.is_empty() && !seen.typed.contains("person"));
    assert!(seen.swipes > 0);
}

#[test]
fn one_seed_gives_one_run_and_its_recording_cannot_quit_either() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let mut recorded = play(app(1).record(&path));
    let hash = recorded.state_hash();
    recorded.finish().unwrap();
    assert_eq!(play(app(1)).state_hash(), hash);

    let mut replay = play(app(9).monkey(false).replay(Recording::load(&path).unwrap()));
    assert_eq!((replay.context().tick(), replay.state_hash()), (3000, hash));
    // This game adds nothing to its checksum, so with the same seed only the picture tells them apart.
    assert_ne!(play(app(1).monkey(false)).state_hash(), hash);
}
