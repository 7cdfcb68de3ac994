//! What each level has besides its plan.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Theme {
    Woods,
    Caves,
    Tower,
}

/// How far a lift travels, in tiles, and how long it takes one way.
pub(crate) struct Lift {
    pub(crate) columns: i32,
    pub(crate) rows: i32,
    pub(crate) ticks: i32,
}

pub(crate) struct Level {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// What white looks like in the dark.
    pub(crate) night: &'static str,
    pub(crate) theme: Theme,
    pub(crate) plan: &'static str,
    /// In the reading order of the plan, as are the lifts. The texts go into XML unescaped.
    pub(crate) signs: &'static [&'static str],
    pub(crate) lifts: &'static [Lift],
}

pub(crate) static LEVELS: [Level; 3] = [
    Level {
        name: "woods",
        title: "Wickwood",
        night: "#ff626eac",
        theme: Theme::Woods,
        plan: include_str!("plans/woods.txt"),
        signs: &[
            "Fine view. To get down, hold Down and drop through the planks.",
            "Bats ahead, and light sleepers. Press X to flare your lantern and dazzle them.",
            "Touch a lamp to light it. Light them all, and the door will open.",
            "The lamps have gone out, little lighter. Run along, and jump what you must.",
            "The ferry is free. Swimming is not advised.",
        ],
        lifts: &[
            Lift { columns: 0, rows: -5, ticks: 130 },
            Lift { columns: 6, rows: 0, ticks: 160 },
        ],
    },
    Level {
        name: "caves",
        title: "Glimmer Deep",
        night: "#ff6664a6",
        theme: Theme::Caves,
        plan: include_str!("plans/caves.txt"),
        signs: &[
            "The crystals shine for nobody. The lamps are still your job.",
            "The only way on is down. The miners left their planks.",
            "Further down still. Mind the ceiling: it bites.",
            "Lanterns do not float. Nor do lamplighters.",
        ],
        lifts: &[
            Lift { columns: 6, rows: 0, ticks: 150 },
            Lift { columns: 0, rows: -8, ticks: 170 },
            Lift { columns: 7, rows: 0, ticks: 170 },
        ],
    },
    Level {
        name: "tower",
        title: "The Last Light",
        night: "#ff646aaa",
        theme: Theme::Tower,
        plan: include_str!("plans/tower.txt"),
        signs: &[
            "One lamp more, and the ships can come home.",
            "The stairs fell in years ago. Take the hoist outside, and do not look down.",
            "Too high for one. A friend's head makes a fine step, but ask first.",
            "Keeper wanted. Must like stairs. Must not mind bats.",
        ],
        lifts: &[
            Lift { columns: 7, rows: 0, ticks: 160 },
            Lift { columns: 0, rows: -8, ticks: 170 },
            Lift { columns: 6, rows: 0, ticks: 150 },
        ],
    },
];
