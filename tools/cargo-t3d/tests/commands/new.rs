//! `cargo t3d new`. The game itself is tested in `template`.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::sandbox::{Sandbox, fails, succeeds};

fn metadata(folder: &Path) -> Value {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder);
    assert_eq!(succeeds(&mut cargo), "", "Cargo warns");
    serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap()
}

fn package<'a>(metadata: &'a Value, name: &str) -> &'a Value {
    metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn the_game_is_the_tested_template_under_its_own_title() {
    let sandbox = Sandbox::new();
    succeeds(&mut sandbox.tool("", "new games/space-rocks"));
    let game = sandbox.path("games/space-rocks");
    let template = Path::new(env!("CARGO_MANIFEST_DIR")).join("template");

    let listed = |folder| std::fs::read_dir(template.join(folder)).unwrap().flatten();
    let files = listed("src").chain(listed("assets")).map(|entry| entry.path());
    for file in files.chain([template.join("build.rs")]) {
        let written = std::fs::read(game.join(file.strip_prefix(&template).unwrap())).unwrap();
        let mut expected = std::fs::read(&file).unwrap();
        if file.ends_with("main.rs") {
            expected =
                String::from_utf8(expected).unwrap().replace("Pearl Diver", "Space Rocks").into();
        }
        assert!(written == expected, "{}", file.display());
    }
    assert!(sandbox.read("games/space-rocks/README.md").starts_with("# Space Rocks\n"));
    assert_eq!(sandbox.read("games/space-rocks/.gitignore"), "/target\n/dist\n");

    let (ours, theirs) = (metadata(&template), metadata(&game));
    let (ours, theirs) = (package(&ours, "t3d-template"), package(&theirs, "space-rocks"));
    let needs = |package: &Value| -> Vec<_> {
        let keys = ["name", "path", "features", "uses_default_features"];
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        dependencies.map(|dependency| keys.map(|key| dependency[key].clone())).collect()
    };
    assert_eq!((needs(ours), &ours["edition"]), (needs(theirs), &theirs["edition"]));
}

#[test]
fn the_engine_can_be_a_url_or_a_relative_path() {
    let sandbox = Sandbox::new();
    succeeds(&mut sandbox.tool("", "new one --engine https://example.com/t3d#v2"));
    let source = &metadata(&sandbox.path("one"))["packages"][0]["dependencies"][0]["source"];
    assert_eq!(source, "git+https://example.com/t3d?rev=v2");

    sandbox.write("engine/t3d-core/Cargo.toml", "[package]\r\nname = \"t3d-core\"\r\n");
    sandbox.write("engine/t3d-core/src/lib.rs", "");
    for (name, engine) in [("two", "engine"), ("three", "./engine/t3d-core")] {
        succeeds(&mut sandbox.tool("", &format!("new {name} --engine {engine}")));
        let path = &metadata(&sandbox.path(name))["packages"][0]["dependencies"][0]["path"];
        assert!(Path::new(path.as_str().unwrap()).join("Cargo.toml").is_file());
    }
    fails(&mut sandbox.tool("", "new four --engine nowhere"), "neither a folder nor a git URL");
    fails(&mut sandbox.tool("", "new four --engine one"), "`one` has no t3d-core");
    assert!(!sandbox.path("four").exists());
}

#[test]
fn inside_a_workspace_both_the_game_and_the_workspace_still_load() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['games/*']\nresolver = '3'\n");
    assert!(succeeds(&mut sandbox.tool("", "new games/member")).contains("as a member"));
    assert!(!succeeds(&mut sandbox.tool("", "new guest")).contains("warning"));
    for (folder, name) in [("", "member"), ("games/member", "member"), ("guest", "guest")] {
        let packages = &metadata(&sandbox.path(folder))["packages"];
        assert_eq!((&packages[0]["name"], &packages[1]), (&name.into(), &Value::Null));
    }
}

#[test]
fn a_bad_name_is_explained_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let long = "a".repeat(65);
    for (name, message) in [
        ("my game", "Start with a letter"),
        ("2048", "Start with a letter"),
        ("games/café", "only a to z"),
        ("loop", "a Rust keyword. Try `loop-game`"),
        ("test", "Rust's libraries"),
        ("deps", "Cargo builds in"),
        ("t3d-core", "engine's crates"),
        ("Aux", "device on Windows"),
        (&long, "longer than 64"),
    ] {
        fails(sandbox.tool("", "new").arg(name), message);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn what_exists_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("cave/README.md", "mine");
    sandbox.write("notes", "mine");
    for name in ["cave", "notes", "."] {
        fails(sandbox.tool("", "new").arg(name), &format!("`{name}` already exists"));
    }
    assert_eq!([sandbox.read("cave/README.md"), sandbox.read("notes")], ["mine"; 2]);
}
