//! The track format, and what is derived from a track.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use racer_demo::track::{MAX_TILES, Terrain, Track};
use t3d_core::{Point, Vec2};

use crate::play::tiny_track;

const CLASSIC: &str = "61117\n02g30\n0ggg0\n05g40\n91118\n";

/// The cell of the start, then of each checkpoint.
fn zones(source: &str) -> Vec<(i32, i32)> {
    let track = Track::parse("", source).unwrap();
    let corners = (0..track.route().zone_count()).map(|zone| track.route().zone_bounds(zone));
    corners.map(|corner| (corner.x / 200, corner.y / 200)).collect()
}

#[test]
fn the_five_rows_alone_are_the_classic() {
    assert_eq!(Track::parse("", CLASSIC).unwrap(), Track::classic());
    assert_eq!(Track::classic().world_size(), (1000, 1000));
    assert_eq!(zones(CLASSIC), [(0, 2), (0, 0), (4, 0), (4, 4), (0, 4)]);
}

#[test]
fn a_version_1_file_still_reads() {
    assert_eq!(tiny_track().layout(), "67\n00\n98\n");
    assert_eq!(tiny_track().name(), "track-v1");
}

#[test]
fn the_start_is_the_upper_middle_of_the_leftmost_then_topmost_straight() {
    assert_eq!(zones("67\n00\n00\n98")[0], (0, 1));
    assert_eq!(zones("67\n00\n00\n00\n00\n98")[0], (0, 2));
    assert_eq!(zones("617\n0g0\n970\n680\n0g0\n0g0\n0g0\n918")[0], (0, 1));
    // Upward, even where that makes the lap run the other way round.
    assert_eq!(zones("617\n970\ng00\ng98")[..3], [(1, 2), (1, 1), (0, 1)]);
}

#[test]
fn the_larger_tracks_turn_both_ways() {
    for track in &Track::bundled()[1..] {
        let route = track.route();
        let turns: Vec<f32> =
            (0..route.length() as u32).map(|at| route.waypoint(at as f32).turn).collect();
        assert!(turns.contains(&1.0) && turns.contains(&-1.0), "{}", track.name());
        assert!(route.length() > 1.5 * Track::classic().route().length());
    }
}

#[test]
fn the_center_line_is_unbroken_and_the_road_is_120_wide() {
    for track in Track::bundled() {
        let (route, terrain) = (track.route(), Terrain::new(&track));
        for distance in (0..route.length() as u32 + 5).map(|distance| distance as f32) {
            let here = route.waypoint(distance);
            assert!((here.pos + here.forward).distance(route.waypoint(distance + 1.0).pos) < 0.05);
            assert!(!terrain.is_grass(here.beside(53.0)) && !terrain.is_grass(here.beside(-53.0)));
            assert!(terrain.is_grass(here.beside(60.0)) && terrain.is_grass(here.beside(-60.0)));
        }
        assert!(terrain.is_grass(Vec2::new(-50.0, 500.0)));
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{CLASSIC}").encode_utf16().flat_map(unit).collect()
    };
    let variants: [Vec<u8>; 10] = [
        format!("\u{FEFF}version 1\n{CLASSIC}").into(),
        CLASSIC.replace('\n', "\r\n").into(),
        CLASSIC.replace('\n', "\r").into(),
        format!("# mine\n\n  VERSION  1 # the first\n{}", CLASSIC.to_uppercase()).into(),
        CLASSIC.replace('\n', "  # a row\n\n").into(),
        CLASSIC.replace("", " ").replace('g', "\tg\u{A0}").into(),
        CLASSIC.trim_end().into(),
        [b"# caf\xE9\n", CLASSIC.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("track.txt");
    for bytes in variants {
        fs::write(&path, &bytes).unwrap();
        assert_eq!(Track::load(&path).unwrap().layout(), CLASSIC, "{bytes:?}");
    }
}

#[test]
fn each_fault_is_named_with_its_line_and_column() {
    let (too_wide, too_tall) = ("g".repeat(MAX_TILES + 1), "g\n".repeat(MAX_TILES + 1));
    let cases = [
        ("617\n00\n918", "line 2, column 3: this row has 2 tiles, but the first has 3"),
        ("67\r\n\r\n0 0 g\r\n98", "line 3, column 5: this row has 3 tiles"),
        ("\u{FEFF}6x\n00\n98", "line 1, column 2: unknown tile 'x'"),
        (
            "617\n0gg\n918",
            "line 2, column 3: the loop is broken: 'g' does not join the road from above",
        ),
        ("07\n00\n98", "line 1, column 1: the loop is broken: this road runs off the grid"),
        ("6767\n0000\n9898", "line 1, column 3: this road is a second loop"),
        ("# none\n617\n918", "line 2, column 1: the track needs a vertical straight"),
        ("version 2\n67\n00\n98", "line 1, column 1: this game reads tracks of version 1"),
        ("67\nversion 1\n00\n98", "line 2, column 1: the version must come before the grid"),
        ("# nothing\n", "line 1, column 1: there is no grid"),
        (&too_wide, "line 1, column 21: a row has at most 20 tiles"),
        (&too_tall, "line 21, column 1: a track has at most 20 rows"),
    ];
    for (source, expected) in cases {
        let message = Track::parse("", source).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{source:?} gave {message:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_changed_track_is_refused_or_is_a_loop(at in 0..CLASSIC.len(), text in "[0-9gG# \n\ré]{0,3}") {
        let mut source = CLASSIC.to_owned();
        source.replace_range(at..=at, &text);
        if let Ok(track) = Track::parse("", &source) {
            let route = track.route();
            prop_assert!(route.waypoint(route.length() - 1.0).pos.distance(route.waypoint(0.0).pos) < 1.1);
            prop_assert!(route.zone_bounds(0).contains(Point::from(route.from_line(0.0).pos)));
        }
    }
}
