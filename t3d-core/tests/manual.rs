//! The manual's programs are the examples that are compiled, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// A page's Rust blocks, with a blank line between them.
fn program_in(page: &str) -> String {
    let page = read(in_repository(page));
    let blocks = page.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    blocks.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_tutorial_is_the_coins_example() {
    assert_eq!(program_in("docs/tutorial.md"), read(in_repository("t3d-core/examples/coins.rs")));
}

#[test]
fn the_readme_shows_the_hello_example() {
    assert_eq!(program_in("README.md"), read(in_repository("t3d-core/examples/hello/main.rs")));
}

#[test]
fn links_lead_to_files_and_headings() {
    let pages = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    for page in pages.chain([in_repository("README.md")]) {
        let text = read(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || {
                read(&target).lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            assert!(
                target.exists() && (anchor.is_empty() || has_anchor()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|character: char| !character.is_alphanumeric() && !"-_".contains(character), "")
}
