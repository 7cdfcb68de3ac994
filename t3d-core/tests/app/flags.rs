//! The standard flags.

use std::ffi::OsString;

use t3d_core::prelude::*;
use t3d_core::{Flags, Image};

use crate::rover;

fn parse(line: &str) -> Result<(Flags, Vec<OsString>), t3d_core::Error> {
    Flags::parse(["game"].into_iter().chain(line.split(' ')))
}

#[test]
fn the_standard_flags_are_taken_and_a_games_own_are_left_in_order() {
    let (flags, rest) =
        parse("--level 3 --seed=7 -x --mute --gif a=b.gif --ticks 9 --seeds -- --monkey").unwrap();
    assert_eq!(
        (flags.seed, flags.ticks, flags.mute, flags.monkey),
        (Some(7), Some(9), true, false)
    );
    assert_eq!(flags.gif, Some("a=b.gif".into()));
    assert_eq!(rest, ["game", "--level", "3", "-x", "--seeds", "--", "--monkey"]);
}

#[test]
fn every_flag_in_the_help_is_taken() {
    for line in Flags::HELP.lines().skip(1) {
        let name = line.split_whitespace().next().unwrap();
        let value = if line.contains('<') { " 2" } else { "" };
        let (flags, rest) = parse(&format!("{name}{value}")).unwrap();
        assert!(flags != Flags::default() && rest == ["game"], "{name}");
    }
}

#[test]
fn a_bad_flag_is_named_with_the_reason() {
    for (line, message) in [
        ("--seed", "--seed needs a value"),
        ("--record --headless", "--record needs a value"),
        ("--gif=", "--gif needs a value"),
        ("--ticks -1", "--ticks needs a whole number from 0 to 18446744073709551615, not \"-1\""),
        ("--mute=no", "--mute takes no value"),
        ("--seed 1 --seed 2", "--seed is given twice"),
        ("--monkey --replay a", "--replay cannot be used with --monkey"),
    ] {
        assert_eq!(parse(line).unwrap_err().to_string(), message);
    }
}

#[test]
fn flags_override_the_code_and_a_replay_ends_with_the_same_hash() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name).into_os_string();
    let run = |arguments: &[OsString]| {
        let (flags, _) = Flags::parse([&["game".into()], arguments].concat())?;
        // As a game that records every run.
        let mut run = rover::start(rover::app().flags_with(flags).seed(1).record(at("run")))?;
        run.step_to_end()?;
        Ok::<_, t3d_core::Error>((run.context().seed(), run.context().tick(), run.state_hash()))
    };
    let played = run(&["--seed=5", "--ticks=70", "--monkey"].map(Into::into)).unwrap();
    assert_eq!((played.0, played.1), (5, 70));
    let outputs =
        ["--replay".into(), at("run"), "--gif".into(), at("gif"), "--screenshot".into(), at("png")];
    assert_eq!(run(&outputs).unwrap(), played);
    assert!(Image::load(at("gif")).unwrap().frame_count() > 1 && Image::load(at("png")).is_ok());
    assert_eq!(run(&["--replay".into(), at("run"), "--ticks=3".into()]).unwrap().1, 3);
    assert_eq!(Recording::load(at("run")).unwrap().ticks(), 70);

    let error = run(&["--replay".into(), at("run"), "--gif".into(), at("./run")]).unwrap_err();
    assert!(error.to_string().ends_with("--replay and --gif name the same file"));
    assert_eq!(run(&["--ticks=0".into()]).unwrap().1, 0);
}

#[test]
fn a_test_ignores_its_own_command_line() {
    assert!(!rover::start(rover::app().flags()).unwrap().has_ended());
}
