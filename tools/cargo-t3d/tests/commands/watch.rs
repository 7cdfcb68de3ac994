//! The game here only speaks the engine's side of the hand-over, which `t3d-core` tests in a window.

use t3d_test_rig::{Process, wait_until};

use crate::sandbox::{Sandbox, fails};

/// Its journal is the list of the builds that led to it. `CRASHES` makes it fail on the way.
const GAME: &str = r#"
use std::{env, fs, path::PathBuf};
macro_rules! assets { ($folder:tt) => { $folder } }
fn main() {
    let folder = |name| env::var_os(name).map(PathBuf::from);
    let own = folder("T3D_WATCH").unwrap();
    let past = folder("T3D_WATCH_PREVIOUS").and_then(|old| fs::read_to_string(old.join("input.t3drec")).ok());
    let art = fs::read_to_string(PathBuf::from(assets!("assets")).join("art.txt")).unwrap();
    let journal = format!("{}NAME{art} ", past.unwrap_or_default());
    fs::write(own.join("input.t3drec"), &journal).unwrap();
    let stops = folder("T3D_WATCH_CRASHED").is_some();
    assert!(stops || !journal.contains("CRASHES"));
    fs::write(own.join("ready"), "").unwrap();
    println!("{journal}stops={stops}");
    while !PathBuf::from("quit").exists() && fs::File::open(own.join("../lock")).unwrap().try_lock_shared().is_err() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}
"#;

#[test]
fn each_edit_goes_on_from_the_last_moment_that_worked() {
    let sandbox = Sandbox::new();
    sandbox.package("game", "");
    sandbox.write("game/assets/art.txt", "1");
    let build_as = |name: &str| {
        let source = GAME.replace("NAME", name).replace("CRASHES", "Bad");
        sandbox.write("game/src/main.rs", &source);
    };
    build_as("A");
    let mut tool = Process::spawn(&mut sandbox.tool("game", "watch"));
    let expect = |tool: &mut Process, line: &str, report: &str, count: usize| {
        assert_eq!(tool.wait_for_line(line, |_| true), line);
        wait_until(report, || tool.stderr().matches(report).count() == count);
    };
    expect(&mut tool, "A1 stops=false", "Running", 1);
    fails(&mut sandbox.tool("game", "watch"), "`game` is already being watched");

    sandbox.write("game/assets/art.txt", "22");
    expect(&mut tool, "A1 A22 stops=false", "Running", 2);
    assert_eq!(tool.stderr().matches("Finished").count(), 1, "new art needs no build");

    build_as("\"oops");
    wait_until("the error", || tool.stderr().contains("the old game goes on"));
    build_as("Bad");
    expect(&mut tool, "A1 A22 Bad22 stops=true", "Stopped", 1);
    build_as("C");
    expect(&mut tool, "A1 A22 C22 stops=false", "Running", 3);

    tool.send_line("r");
    expect(&mut tool, "C22 stops=false", "Running", 4);
    sandbox.write("game/quit", "");
    assert!(tool.wait().success());
}
