//! Finds an example's binary.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

/// The path of example `name` of the package under test.
///
/// `cargo test` builds examples, but `cargo test --test NAME` does not; so one that is missing or
/// older than its sources is built here, with all features.
pub fn example(name: &str) -> PathBuf {
    example_with(name, "")
}

/// [`example`], for one that also requires `features` of a dependency, such as `t3d-sound/device`.
pub fn example_with(name: &str, features: &str) -> PathBuf {
    static CHECKED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

    let test = std::env::current_exe().expect("the test's own path");
    let profile = test.ancestors().nth(2).expect("a test is in target/PROFILE/deps");
    let binary = profile.join("examples").join(name);
    let mut checked = CHECKED.lock().expect("an earlier build of an example failed");
    if !checked.contains(&binary) && is_fresh(&binary) != Some(true) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "build",
            "--quiet",
            "--all-features",
            "--features",
            features,
            "--example",
            name,
        ]);
        cargo.args(profile.ends_with("release").then_some("--release"));
        assert!(cargo.status().expect("cargo runs").success(), "cannot build the example {name}");
    }
    checked.push(binary.clone());
    binary
}

/// Whether `binary` is newer than every source that Cargo lists beside it.
fn is_fresh(binary: &Path) -> Option<bool> {
    let modified = |path: &Path| path.metadata().ok()?.modified().ok();
    let built = modified(binary)?;
    let list = std::fs::read_to_string(binary.with_extension("d")).ok()?;
    let mut sources = list.split_once(": ")?.1.split_whitespace();
    Some(sources.all(|source| modified(source.as_ref()).is_some_and(|changed| changed <= built)))
}
