//! Finds the manual's pages and their code blocks.

use std::fs;
use std::path::{Path, PathBuf};

/// A fenced block.
#[derive(Debug, PartialEq)]
pub(crate) struct Block {
    /// The line of its opening fence, from 1.
    pub(crate) line: usize,
    /// What follows that fence, such as `rust,no_run`.
    pub(crate) info: String,
    /// The text of the HTML comment just above it, if any.
    pub(crate) comment: String,
    pub(crate) code: String,
}

pub(crate) fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").expect("Cargo sets it"))
        .join("../..")
        .join(path)
}

pub(crate) fn read(path: impl AsRef<Path>) -> String {
    let path = in_repository(path);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    text.replace("\r\n", "\n")
}

/// The README, each crate's README and everything under `docs`, as paths within the repository.
pub(crate) fn pages() -> Vec<PathBuf> {
    let crates = entries("").into_iter().chain(entries("tools"));
    let mut pages: Vec<PathBuf> = crates.map(|folder| folder.join("README.md")).collect();
    pages.push("README.md".into());
    pages.retain(|page| in_repository(page).is_file());
    let mut unvisited = entries("docs");
    while let Some(path) = unvisited.pop() {
        if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        } else {
            unvisited.extend(entries(path));
        }
    }
    pages.sort();
    pages.dedup();
    pages
}

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let found = fs::read_dir(in_repository(&folder)).into_iter().flatten().flatten();
    found.map(|entry| folder.as_ref().join(entry.file_name())).collect()
}

pub(crate) fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut prose = String::new();
    let mut lines = (1..).zip(page.lines());
    while let Some((line, text)) = lines.next() {
        let text = text.trim_start();
        if !text.starts_with("```") && !text.starts_with("~~~") {
            prose = prose + text + "\n";
            continue;
        }
        let info = text.trim_start_matches(['`', '~']);
        let fence = &text[..text.len() - info.len()];
        let body = lines.by_ref().take_while(|(_, text)| !text.trim_start().starts_with(fence));
        let comment =
            prose.trim_end().strip_suffix("-->").and_then(|rest| rest.rsplit_once("<!--"));
        blocks.push(Block {
            line,
            info: info.trim().to_owned(),
            comment: comment.map_or("", |(_, comment)| comment.trim()).to_owned(),
            code: body.map(|(_, text)| format!("{text}\n")).collect(),
        });
        prose.clear();
    }
    blocks
}
