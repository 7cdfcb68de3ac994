//! Gathers the licenses of what is in a program.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::archive::Entry;
use crate::project::{Package, Project};
use crate::toolchain::Toolchain;
use crate::{files, report};

const MIT: &str = include_str!("../../../LICENSE-MIT");
const APACHE: &str = include_str!("../../../LICENSE-APACHE");
const FILE_NAMES: [&str; 7] =
    ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE", "OFL"];
/// These ask for no notice.
const FREE_OF_TERMS: [&str; 4] = ["Unlicense", "CC0-1.0", "0BSD", "MIT-0"];
const CODE_EXTENSIONS: [&str; 10] =
    ["rs", "c", "h", "py", "sh", "js", "toml", "json", "yml", "png"];

/// A list of the crates with their licenses' names, and then each different text once.
pub(crate) fn text(toolchain: &Toolchain, project: &Project, linked: &[Package]) -> Result<String> {
    let mut notices = Notices::default();
    for package in linked {
        let mut texts = own_texts(package)?;
        if texts.is_empty() {
            // How the game and its own crates are licensed is up to its author.
            if package.source.is_none() && package.folder().starts_with(&project.root) {
                continue;
            }
            texts = standard_texts(package);
        }
        notices.add(package, texts.into_iter().map(without_usual_terms).collect());
    }
    let std = Package {
        name: "Rust's standard library".into(),
        version: toolchain.version.clone(),
        license: Some("MIT OR Apache-2.0".into()),
        repository: Some("https://github.com/rust-lang/rust".into()),
        ..Package::default()
    };
    notices.add(&std, vec![mit("The Rust Project Contributors"), APACHE.into()]);
    Ok(notices.to_text(project.name()))
}

/// The files for a zip: our text, and Rust's own account of what its library holds, if it has one.
pub(crate) fn entries(toolchain: &Toolchain, text: &str) -> Vec<Entry> {
    let rust = files::read(&toolchain.sysroot.join("share/doc/rust/COPYRIGHT-library.html"));
    let mut entries = vec![Entry::file("LICENSES.txt", text)];
    entries.extend(rust.map(|page| Entry::file("LICENSES-rust.html", page)));
    entries
}

#[derive(Default)]
struct Notices {
    list: String,
    /// Each text, with the crates that have it.
    texts: Vec<(String, Vec<String>)>,
}

impl Notices {
    fn add(&mut self, package: &Package, texts: Vec<String>) {
        let title = format!("{} {}", package.name, package.version);
        let license = package.license.as_deref().unwrap_or("no license named");
        let source = package.repository.as_ref().map(|url| format!(" <{url}>"));
        _ = writeln!(self.list, "{title}: {license}{}", source.unwrap_or_default());
        for text in texts {
            let is_same = |known: &str| known.split_whitespace().eq(text.split_whitespace());
            match self.texts.iter_mut().find(|(known, _)| is_same(known)) {
                Some((_, owners)) if owners.contains(&title) => {}
                Some((_, owners)) => owners.push(title.clone()),
                None => self.texts.push((text, vec![title.clone()])),
            }
        }
    }

    fn to_text(&self, game: &str) -> String {
        let mut all = format!("{game} holds this software. The licenses follow.\n\n{}", self.list);
        let rule = "=".repeat(78);
        for (text, owners) in &self.texts {
            let (owners, text) = (owners.join("\n"), text.trim_matches('\n'));
            _ = write!(all, "\n{rule}\n{owners}\n{rule}\n\n{text}\n");
        }
        all
    }
}

/// The license files of a package, and of the data and code that it bundles.
fn own_texts(package: &Package) -> Result<Vec<String>> {
    let folder = package.folder();
    let is_shipped = |inner: &Path| {
        files::is_part_of_package(inner)
            && !["tests", "benches", "fuzz"].contains(&files::name_of(inner))
    };
    let mut found = license_files(folder, is_shipped);
    found.extend(package.license_file.iter().map(|file| folder.join(file)));
    let is_published = package.source.as_ref().is_some_and(|source| !source.starts_with("git+"));
    if package.license.is_some() && !is_published && license_files(folder, |_| false).is_empty() {
        // The crates of one repository often share the files at its top.
        let top = folder.ancestors().find(|parent| parent.join(".git").exists());
        found.extend(top.into_iter().flat_map(|top| license_files(top, |_| false)));
    }
    found.iter().map(|file| files::read_text(file)).collect()
}

fn license_files(folder: &Path, enters: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut found = files::list(folder, enters);
    found.retain(|file| is_license(file.strip_prefix(folder).unwrap_or(file)));
    found
}

fn is_license(file: &Path) -> bool {
    let name = files::name_of(file).to_uppercase();
    let mut words = name.split(|character: char| !character.is_ascii_alphabetic());
    let is_in_folder = file.parent().is_some_and(|parent| parent.ends_with("LICENSES"));
    let extension = file.extension().unwrap_or_default();
    let is_code = CODE_EXTENSIONS.iter().any(|code| extension.eq_ignore_ascii_case(code));
    !is_code && (is_in_folder || words.any(|word| FILE_NAMES.contains(&word)))
}

/// For a crate that names a license and was published without it.
fn standard_texts(package: &Package) -> Vec<String> {
    let license = package.license.as_deref().unwrap_or_default();
    let names: Vec<&str> = license.split([' ', '/', '(', ')']).collect();
    let mut texts = Vec::new();
    if names.contains(&"MIT") {
        texts.push(match &package.authors[..] {
            [] => mit(&format!("The authors of {}", package.name)),
            authors => mit(&authors.join(", ")),
        });
    }
    texts.extend(names.contains(&"Apache-2.0").then(|| APACHE.to_owned()));
    let is_met = !texts.is_empty() || names.iter().any(|name| FREE_OF_TERMS.contains(name));
    if !is_met || names.contains(&"AND") {
        let license = package.license.as_deref().unwrap_or("none named");
        report::warning(format_args!(
            "the crate {} comes with no license file ({license}). Check what it asks of you.",
            package.name
        ));
    }
    texts
}

/// The same terms come with many different notices. Rust's library has them in full.
fn without_usual_terms(mut text: String) -> String {
    for (name, usual, first, last) in [
        ("MIT License", MIT, "Permission is hereby granted", "SOFTWARE."),
        ("Apache License", APACHE, "TERMS AND CONDITIONS FOR USE", "END OF TERMS AND CONDITIONS"),
    ] {
        let terms_in = |text: &str| {
            let start = text.find(first)?;
            Some(start..start + text[start..].find(last)? + last.len())
        };
        let Some((own, terms)) = terms_in(&text).zip(terms_in(usual)) else { continue };
        if text[own.clone()].split_whitespace().eq(usual[terms].split_whitespace()) {
            let note = format!("[The terms of the {name}, as given below for Rust's library.]");
            text.replace_range(own, &note);
        }
    }
    text
}

fn mit(holder: &str) -> String {
    let terms = MIT.find("Permission is").map_or(MIT, |start| &MIT[start..]);
    format!("MIT License\n\nCopyright (c) {holder}\n\n{terms}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn license_files_are_told_by_name() {
        for name in
            ["LICENSE", "licence.md", "MIT-LICENSE.txt", "font/OFL.txt", "LICENSES/Zlib.txt"]
        {
            assert!(is_license(Path::new(name)), "{name}");
        }
        for name in ["README.md", "src/license.rs", "noticeboard.txt", "assets/copyright.png"] {
            assert!(!is_license(Path::new(name)), "{name}");
        }
    }

    #[test]
    fn a_text_that_crates_share_is_given_once() {
        let package =
            |name: &str| Package { name: name.into(), version: "1".into(), ..Package::default() };
        let mut notices = Notices::default();
        notices.add(&package("a"), vec!["Be  kind.\n".into(), "Share.".into()]);
        notices.add(&package("b"), vec!["Be\nkind.".into()]);
        let text = notices.to_text("game");
        assert_eq!((text.matches("kind").count(), text.matches("Share").count()), (1, 1));
        assert!(text.contains("=\na 1\nb 1\n="), "{text}");
    }

    #[test]
    fn only_the_usual_terms_are_cut_from_a_notice() {
        let notice = format!("Before.\n{MIT}{}After.", APACHE.replace('\n', " \n"));
        let short = without_usual_terms(notice.clone());
        assert!(short.starts_with("Before.") && short.ends_with("After.") && short.len() < 2000);
        let altered = notice.replace("perpetual", "brief").replace("free of charge", "for a fee");
        assert_eq!(without_usual_terms(altered.clone()), altered);
    }

    #[test]
    fn a_crate_without_files_gets_the_standard_texts_in_its_authors_name() {
        let license = Some("MIT/Apache-2.0".into());
        let texts = standard_texts(&Package { name: "tiny".into(), license, ..Package::default() });
        assert!(texts[0].contains("Copyright (c) The authors of tiny\n\nPermission is"));
        assert!(!texts[0].contains("t3d") && texts[1].contains("Apache License"));
    }
}
