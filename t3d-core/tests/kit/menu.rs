//! Menus, by each device.

use t3d_core::input::{Actions, Axis, Control, Event, Input, Key, MouseButton, PadButton};
use t3d_core::kit::MenuEvent::{Back, Changed, Pressed, Rebound, Selected};
use t3d_core::kit::{Menu, MenuAction, MenuEvent, MenuStyle};
use t3d_core::{Point, Rect, Rng, Surface};

/// Rows are 10 pixels high from y = 20, and values span x = 100 to 194.
fn options(height: i32) -> Menu<&'static str> {
    Menu::new((0, 20, 200, height), 10)
        .button("play", "Play")
        .toggle("full", "Fullscreen", false)
        .slider("volume", "Volume", 9, 0..=10)
        .choice("level", "Level", 0, ["Easy", "Fair", "Hard"])
        .binding("jump", "Jump", [Key::Space.into()])
}

struct Player {
    menu: Menu<&'static str>,
    input: Input,
}

type Events = Vec<MenuEvent<&'static str>>;

impl Player {
    fn new(menu: Menu<&'static str>) -> Self {
        Self { menu, input: Input::new() }
    }

    fn tick(&mut self, events: &[Event]) -> Events {
        events.iter().for_each(|&event| self.input.push(event));
        self.input.advance();
        self.menu.update(&self.input).collect()
    }

    fn keys(&mut self, keys: &[Key]) -> Events {
        keys.iter().flat_map(|&key| self.tick(&[Event::KeyDown(key), Event::KeyUp(key)])).collect()
    }

    fn click(&mut self, at: [i32; 2]) -> Events {
        let button = MouseButton::Left;
        self.tick(&[Event::MouseAt(at), Event::MouseDown(button), Event::MouseUp(button)])
    }

    fn shown(&self) -> Vec<&'static str> {
        self.menu.rows().map(|row| row.id).collect()
    }
}

#[test]
fn keys_work_every_kind_of_row() {
    use Key::*;
    let mut player = Player::new(options(50));
    assert_eq!(
        player.keys(&[Right, Enter, Up, Down]),
        [Pressed("play"), Selected("jump"), Selected("play")]
    );
    assert_eq!(
        player.keys(&[S, Space, Left]),
        [Selected("full"), Changed("full", 1), Changed("full", 0)]
    );
    assert_eq!(player.keys(&[Down, Right, Right]), [Selected("volume"), Changed("volume", 10)]);
    assert_eq!(player.keys(&[Down, Left, Escape]), [Selected("level"), Changed("level", 2), Back]);
    assert_eq!(
        ["volume", "level", "none"].map(|id| player.menu.value(id)),
        [Some(10), Some(2), None]
    );
}

#[test]
fn a_held_stick_repeats_unless_it_was_held_before_the_menu_opened() {
    let mut player = Player::new(options(50));
    player.menu.select("volume");
    let mut ticks = vec![player.tick(&[Event::PadAxis(0, Axis::LeftX, -1.0)])];
    ticks.extend((1..40).map(|_| player.tick(&[])));
    assert_eq!(
        (0..40).filter(|&tick| !ticks[tick].is_empty()).collect::<Vec<_>>(),
        [0, 24, 30, 36]
    );

    player.menu = options(50);
    player.menu.select("volume");
    assert!((0..40).all(|_| player.tick(&[]).is_empty()));
}

#[test]
fn the_pointer_selects_clicks_and_drags() {
    let mut player = Player::new(options(50));
    assert_eq!(player.tick(&[Event::MouseAt([8, 35])]), [], "the window opened under it");
    assert_eq!(player.tick(&[Event::MouseAt([9, 35])]), [Selected("full")]);
    assert_eq!(
        player.keys(&[Key::Up]),
        [Selected("play")],
        "a still pointer does not take it back"
    );
    assert_eq!(player.click([9, 5]), [], "a click outside presses nothing");
    assert_eq!(player.click([9, 35]), [Selected("full"), Changed("full", 1)]);
    assert_eq!(player.click([105, 55]), [Selected("level"), Changed("level", 2)]);
    assert_eq!(player.click([190, 55]), [Changed("level", 0)]);
    assert_eq!(player.click([9, 45]), [Selected("volume")], "a slider's label is not its track");

    let press = [Event::MouseAt([147, 45]), Event::MouseDown(MouseButton::Left)];
    assert_eq!(player.tick(&press), [Changed("volume", 5)]);
    assert_eq!(player.tick(&[Event::MouseAt([3, 25])]), [Changed("volume", 0)]);
    player.tick(&[Event::MouseUp(MouseButton::Left)]);
    assert_eq!(player.tick(&[Event::MouseAt([190, 45])]), []);
}

#[test]
fn a_prompt_takes_the_next_control_and_does_not_act_on_it() {
    let mut player = Player::new(options(50));
    player.menu.select("jump");
    assert_eq!(player.keys(&[Key::Enter]), [Pressed("jump")]);
    assert!(player.menu.rows().any(|row| row.is_prompting));
    assert_eq!(player.tick(&[Event::KeyDown(Key::Down)]), [Rebound("jump", Key::Down.into())]);
    assert!((0..60).all(|_| player.tick(&[]).is_empty()));

    player.keys(&[Key::Enter]);
    let east = Control::from(PadButton::East);
    assert_eq!(player.tick(&[Event::PadDown(2, PadButton::East)]), [Rebound("jump", east)]);
}

#[test]
fn escape_a_touch_or_waiting_ends_a_prompt() {
    let touch = [
        Event::TouchDown(0, [5, 25]),
        Event::MouseAt([5, 25]),
        Event::MouseDown(MouseButton::Left),
    ];
    for (events, wait) in [(&[Event::KeyDown(Key::Escape)][..], 0), (&touch, 0), (&[], 299)] {
        let mut player = Player::new(options(50));
        player.click([5, 65]);
        (0..wait).for_each(|_| _ = player.tick(&[]));
        assert!(player.menu.is_prompting());
        assert_eq!((player.tick(events), player.menu.is_prompting()), (vec![], false));
    }
}

#[test]
fn a_long_menu_scrolls_by_keys_the_wheel_and_its_arrows() {
    let mut player = Player::new(options(25));
    player.keys(&[Key::Up]);
    assert_eq!(player.shown(), ["level", "jump"]);
    assert_eq!(player.menu.scroll_areas(), [Some(Rect::new(0, 10, 200, 10)), None]);
    assert_eq!(player.click([100, 15]), [Selected("level")]);
    assert_eq!(player.shown(), ["volume", "level"]);
    (0..3).for_each(|_| _ = player.tick(&[Event::Wheel([0.0, 0.4])]));
    assert_eq!(player.shown(), ["full", "volume"]);
}

#[test]
fn disabled_rows_are_passed_over() {
    let mut player = Player::new(options(50));
    player.menu.set_enabled("play", false);
    assert_eq!(player.menu.selected(), Some("full"));
    assert_eq!(player.click([9, 25]), []);
    assert_eq!(player.keys(&[Key::Up]), [Selected("jump")]);
}

#[test]
fn controls_without_the_mouse_button_leave_the_pointer_out() {
    let controls = Actions::new().with(MenuAction::Confirm, Key::Z);
    let mut player = Player::new(options(50).with_controls(controls));
    assert_eq!(player.click([9, 35]), []);
    assert_eq!(player.keys(&[Key::Enter, Key::Z]), [Pressed("play")]);
}

#[test]
fn each_value_shows_in_its_own_row_wherever_the_camera_is() {
    let picture = |menu: &Menu<&str>, camera: Point| {
        let mut screen = Surface::new((200, 90));
        screen.set_camera(camera);
        menu.draw(&mut screen, MenuStyle::new(7, 15).highlight(1));
        screen
    };
    let plain = picture(&options(50), Point::ZERO);
    for (row, id) in [(1, "full"), (2, "volume"), (3, "level"), (4, "jump")] {
        let mut menu = options(50);
        menu.set_value(id, 2);
        menu.set_binding(id, [PadButton::North.into()]);
        let changed = picture(&menu, Point::new(70, 70));
        let rows: Vec<_> = (0..90).filter(|&y| changed.row(y) != plain.row(y)).collect();
        assert!(
            !rows.is_empty() && rows.iter().all(|y| (y - 25 - 10 * row).abs() <= 6),
            "{id}: {rows:?}"
        );
    }
}

#[test]
fn no_menu_or_input_makes_it_panic_or_report_a_disabled_row() {
    let mut rng = Rng::new(0);
    let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Escape];
    for case in 0..60 {
        let sizes = [i32::MIN, 0, 7, 30, 200, i32::MAX];
        let [x, y, w, h, row_height] = [(); 5].map(|()| *rng.pick(&sizes).unwrap());
        let mut menu = Menu::new((x, y, w, h), row_height);
        if case % 10 > 0 {
            let none: [&str; 0] = [];
            menu = menu
                .choice("a", "", 9, none)
                .slider("b", "", 0, h..=w)
                .button("off", "")
                .binding("c", "", []);
            menu.set_enabled("off", false);
        }
        let mut player = Player::new(menu);
        for _ in 0..100 {
            let events = match rng.range(0..4) {
                0 => player.click([rng.range(0..220), rng.range(0..90)]),
                1 => player.tick(&[Event::Wheel([0.0, rng.range(-3.0..3.0)])]),
                _ => player.keys(&[*rng.pick(&keys).unwrap()]),
            };
            assert!(!events.contains(&Selected("off")) && !events.contains(&Pressed("off")));
            player.menu.draw(&mut Surface::new((40, 40)), MenuStyle::new(7, 15));
        }
    }
}

#[test]
fn a_selected_text_field_takes_the_keys_that_type() {
    let menu = Menu::new((0, 20, 200, 20), 10).text_field("name", "Name", "Ådalovelace", 4);
    let mut player = Player::new(menu.button("play", "Play"));
    assert_eq!((player.menu.text("name"), player.menu.text("play")), ("Ådal", ""));
    let mut type_key =
        |key, typed| player.tick(&[Event::KeyDown(key), Event::Text(typed), Event::KeyUp(key)]);
    assert_eq!(type_key(Key::Backspace, '\u{8}'), [Changed("name", 3)]);
    assert_eq!(type_key(Key::S, 's'), [Changed("name", 4)]);
    assert_eq!(type_key(Key::Space, ' '), [Changed("name", 4)]);
    assert_eq!(type_key(Key::Down, '\0'), [Selected("play")]);
    assert_eq!(type_key(Key::S, 's'), [Selected("name")]);
    assert_eq!(player.click([150, 25]), []);
    assert_eq!(player.keys(&[Key::Enter]), [Pressed("name")]);
    assert_eq!(player.menu.text("name"), "Ådas");
}

#[test]
fn a_long_text_field_shows_its_end_within_its_row() {
    let picture = |text: &str| {
        let mut screen = Surface::new((260, 10));
        Menu::new((0, 0, 200, 10), 10)
            .text_field((), "", text, 99)
            .draw(&mut screen, MenuStyle::new(1, 1));
        screen
    };
    let end = "0123456789".repeat(3);
    assert_eq!(picture(&format!("abc{end}")), picture(&end));
    assert_ne!(picture(&format!("{end}abc")), picture(&end));
    assert!(picture(&end).pixels().chunks(260).all(|row| !row[200..].contains(&1)));
}
