//! The flags that choose what to build.

use crate::sandbox::{Sandbox, fails, succeeds};

const PRINTS_ITSELF: &str = r#"fn main() {
    print!("{} {} {}", env!("CARGO_PKG_NAME"), cfg!(feature = "usual"), cfg!(feature = "extra"));
}"#;

fn workspace() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['one', 'two']\nresolver = '3'\n");
    let features = "[features]\ndefault = ['usual']\nusual = []\nextra = []\n";
    let example = "[[example]]\nname = 'demo'\nrequired-features = ['extra']\n";
    sandbox.package("one", features);
    sandbox.package("two", &format!("{features}{example}"));
    for file in
        ["one/src/main.rs", "two/src/main.rs", "two/src/bin/editor.rs", "two/examples/demo.rs"]
    {
        sandbox.write(file, PRINTS_ITSELF);
    }
    sandbox
}

#[test]
fn they_work_as_in_cargo() {
    let sandbox = workspace();
    for (folder, flags, program, printed) in [
        ("one", "--offline", "one", "one true false"),
        ("", "-p one --features extra --no-default-features", "one", "one false true"),
        ("", "--bin editor --all-features", "editor", "two true true"),
        ("one", "--manifest-path ../two/Cargo.toml --example demo", "demo", "two true true"),
    ] {
        succeeds(&mut sandbox.tool(folder, &format!("ship --quick {flags}")));
        assert_eq!(sandbox.run_shipped("dist", program), printed);
        std::fs::remove_dir_all(sandbox.path("dist")).unwrap();
    }

    sandbox.package("two", "default-run = 'editor'\n");
    succeeds(&mut sandbox.tool("", "ship --quick --out-dir out"));
    assert_eq!(sandbox.run_shipped("out", "editor"), "two false false");
}

#[test]
fn a_wrong_or_missing_choice_lists_the_right_ones() {
    let sandbox = workspace();
    for (arguments, message) in [
        ("web", "Choose one:\n    --package one --bin one\n"),
        ("ship -p two", "Choose one:\n    --package two --bin editor\n"),
        ("web -p three", "no package `three`. It has: one, two"),
        ("ship --example dem", "no example `dem`. Try:\n    --package two --example demo"),
        ("web --manifest-path nowhere/Cargo.toml", "nowhere"),
    ] {
        fails(&mut sandbox.tool("", arguments), message);
    }
}
