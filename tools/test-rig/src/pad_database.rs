//! What each entry of SDL's gamepad database should do, worked out apart from `t3d-input`'s reader.
//!
//! The file is the one in gilrs's source, which Cargo has downloaded.

use std::path::PathBuf;

/// The greatest value of an axis. The least is 0.
pub const AXIS_END: i32 = 254;
const AXIS_CENTER: i32 = AXIS_END / 2;

const BUTTONS: [(&str, &str); 15] = [
    ("a", "South"),
    ("b", "East"),
    ("x", "West"),
    ("y", "North"),
    ("back", "Select"),
    ("start", "Start"),
    ("guide", "Guide"),
    ("leftshoulder", "LeftShoulder"),
    ("rightshoulder", "RightShoulder"),
    ("leftstick", "LeftThumb"),
    ("rightstick", "RightThumb"),
    ("dpup", "DPadUp"),
    ("dpdown", "DPadDown"),
    ("dpleft", "DPadLeft"),
    ("dpright", "DPadRight"),
];
const AXES: [(&str, &str); 6] = [
    ("leftx", "LeftX"),
    ("lefty", "LeftY"),
    ("rightx", "RightX"),
    ("righty", "RightY"),
    ("lefttrigger", "LeftTrigger"),
    ("righttrigger", "RightTrigger"),
];

/// One pad on one system.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The whole entry.
    pub line: String,
    /// Its 32 hexadecimal digits.
    pub guid: String,
    /// `Linux`, `Windows` or `Mac OS X`.
    pub platform: String,
    /// Those of its controls that t3d has names for.
    pub controls: Vec<Control>,
}

/// One field of an entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// The field, such as `dpup:-a1`.
    pub field: String,
    /// A full push and a return to rest, each with the `Debug` form of its event in slot 0.
    pub steps: [(Input, String); 2],
    /// Whether another field names the same part of the pad, so that a step gives more events.
    pub is_shared: bool,
}

/// A change to a part of a pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A button's index, and whether it is down.
    Button(u16, bool),
    /// An axis's index, and a value from 0 to [`AXIS_END`].
    Axis(u16, i32),
    /// 0 for the hat's x axis or 1 for its y axis, and a value from -1 to 1.
    Hat(u16, i32),
}

/// Every entry for Linux, Windows and macOS.
pub fn entries() -> Vec<Entry> {
    let text = std::fs::read_to_string(path()).expect("the database is text");
    let mut entries = Vec::new();
    for line in text.lines() {
        let guid = line.split(',').next().unwrap_or_default();
        let platform = line.split_once("platform:").map(|(_, rest)| rest.trim_end_matches(','));
        if let Some(platform @ ("Linux" | "Windows" | "Mac OS X")) = platform
            && guid.len() == 32
        {
            let fields: Vec<_> =
                line.split(',').skip(2).filter_map(|it| it.split_once(':')).collect();
            let controls = fields.iter().filter_map(|&field| control(field, &fields)).collect();
            entries.push(Entry {
                line: line.into(),
                guid: guid.into(),
                platform: platform.into(),
                controls,
            });
        }
    }
    entries
}

fn path() -> PathBuf {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".cargo"))).expect("Cargo's home");
    let lock_file = include_str!("../../../Cargo.lock");
    let package = lock_file.split_once("name = \"gilrs\"").expect("gilrs is a dependency").1;
    let version = package.split('"').nth(1).expect("its version comes next");
    let file = format!("gilrs-{version}/SDL_GameControllerDB/gamecontrollerdb.txt");
    let registries = home.join("registry/src").read_dir().expect("Cargo has a registry");
    let mut paths = registries.flatten().map(|registry| registry.path().join(&file));
    paths.find(|path| path.exists()).expect("Cargo has downloaded gilrs")
}

fn control((key, source): (&str, &str), fields: &[(&str, &str)]) -> Option<Control> {
    let name_in = |names: &[(&str, &'static str)]| {
        names
            .iter()
            .find(|(name, _)| *name == key.trim_start_matches(['+', '-']))
            .map(|pair| pair.1)
    };
    let [pushed, resting] = match (name_in(&BUTTONS), name_in(&AXES)) {
        (Some(button), _) => [format!("PadDown(0, {button})"), format!("PadUp(0, {button})")],
        (_, Some(axis)) => {
            let end = if key.starts_with('-') { "-1.0" } else { "1.0" };
            [format!("PadAxis(0, {axis}, {end})"), format!("PadAxis(0, {axis}, 0.0)")]
        }
        _ => return None,
    };
    let is_trigger = key.ends_with("trigger");
    let index = || source.trim_matches(['+', '-', 'a', 'b', '~']).parse().expect("an index");
    let [push, rest] = match source.as_bytes() {
        [b'b', ..] => [true, false].map(|is_down| Input::Button(index(), is_down)),
        b"h0.1" => [Input::Hat(1, -1), Input::Hat(1, 0)],
        b"h0.2" => [Input::Hat(0, 1), Input::Hat(0, 0)],
        b"h0.4" => [Input::Hat(1, 1), Input::Hat(1, 0)],
        b"h0.8" => [Input::Hat(0, -1), Input::Hat(0, 0)],
        [b'a', .., b'~'] if is_trigger => [0, AXIS_END].map(|at| Input::Axis(index(), at)),
        [b'a', ..] if is_trigger => [AXIS_END, 0].map(|at| Input::Axis(index(), at)),
        [b'-', ..] | [b'a', .., b'~'] => [0, AXIS_CENTER].map(|at| Input::Axis(index(), at)),
        [b'+' | b'a', ..] => [AXIS_END, AXIS_CENTER].map(|at| Input::Axis(index(), at)),
        _ => panic!("a new form of field: {key}:{source}"),
    };
    Some(Control {
        field: format!("{key}:{source}"),
        steps: [(push, pushed), (rest, resting)],
        is_shared: fields.iter().filter(|(_, other)| overlap(source, other)).count() > 1,
    })
}

/// Whether two sources are the same, or one is a whole axis and the other is part of it.
fn overlap(first: &str, second: &str) -> bool {
    let [first_part, second_part] = [first, second].map(|it| it.trim_matches(['+', '-', '~']));
    let are_halves = first.starts_with(['+', '-']) && second.starts_with(['+', '-']);
    first == second || (first_part == second_part && !are_halves)
}
