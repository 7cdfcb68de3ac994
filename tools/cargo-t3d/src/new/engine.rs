//! Where a new game gets the engine from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files;

#[derive(Debug, PartialEq)]
pub(super) enum Engine {
    /// The folder of `t3d-core`.
    Path(PathBuf),
    Git {
        url: String,
        revision: Option<String>,
    },
}

impl Engine {
    /// From a folder, or a git URL that may end in `#REVISION`.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let (url, revision) = match text.split_once('#') {
            Some((url, revision)) if !revision.is_empty() => (url, Some(revision.to_owned())),
            _ => (text.trim_end_matches('#'), None),
        };
        if url.contains("://") {
            return Ok(Self::Git { url: without_password(url), revision });
        }
        match url.split_once(':') {
            // Git's short form for SSH, which Cargo does not read.
            Some((host, path)) if host.contains('@') && !Path::new(text).exists() => {
                let url = format!("ssh://{host}/{}", path.trim_start_matches('/'));
                Ok(Self::Git { url, revision })
            }
            _ => Self::in_folder(Path::new(text)),
        }
    }

    fn in_folder(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        ensure!(folder.is_dir(), "the engine `{shown}` is neither a folder nor a git URL");
        let is_core = |folder: &PathBuf| {
            let manifest = files::read_text(&folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line == "name = \"t3d-core\"")
        };
        let core = [folder.join("t3d-core"), folder.to_owned()].into_iter().find(is_core);
        let core =
            core.with_context(|| format!("the engine's folder `{shown}` has no t3d-core"))?;
        Ok(Self::Path(core.canonicalize()?))
    }

    /// Where this tool was built from.
    pub(super) fn of_this_tool() -> Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok();
        let install_root = program.as_ref().and_then(|path| path.ancestors().nth(2));
        let unknown = "cannot tell where this tool came from. Pass --engine PATH_OR_URL";
        Self::of_tool(source.context(unknown)?, install_root).context(unknown)
    }

    fn of_tool(source: &Path, install_root: Option<&Path>) -> Option<Self> {
        // Cargo builds from git in `git/checkouts/REPOSITORY/SHORT_REVISION`.
        let repository = source.parent()?;
        let Some(checkouts) = repository.parent().filter(|path| path.ends_with("git/checkouts"))
        else {
            return Self::in_folder(source).ok();
        };
        let revision = files::name_of(source);
        let database = checkouts.with_file_name("db").join(files::name_of(repository));
        let origin = install_root.and_then(|root| installed_from(root, revision));
        Self::parse(&origin.or_else(|| Some(format!("{}#{revision}", fetched_from(&database)?)))?)
            .ok()
    }

    /// The keys of a dependency in `Cargo.toml`.
    pub(super) fn to_toml(&self) -> Result<String> {
        // JSON's strings are also TOML's.
        let quote = |text: &str| serde_json::Value::from(text).to_string();
        Ok(match self {
            Self::Git { url, revision: None } => format!("git = {}", quote(url)),
            Self::Git { url, revision: Some(revision) } => {
                format!("git = {}, rev = {}", quote(url), quote(revision))
            }
            Self::Path(path) => match path.to_str() {
                // Cargo does not take the long form that Windows gives a drive's paths.
                Some(path) => format!("path = {}", quote(short_windows_path(path).as_str())),
                None => bail!("the engine's path is not Unicode: {}", path.display()),
            },
        })
    }
}

/// `URL#REVISION`, from the list that `cargo install` keeps.
fn installed_from(root: &Path, short_revision: &str) -> Option<String> {
    let list = files::read_text(&root.join(".crates.toml")).ok()?;
    let line = list.lines().find(|line| line.starts_with("\"cargo-t3d "))?;
    let (url, revision) = line.split_once("(git+")?.1.rsplit_once(")\"")?.0.split_once('#')?;
    let url = url.split_once('?').map_or(url, |(url, _branch)| url);
    revision.starts_with(short_revision).then(|| format!("{url}#{revision}"))
}

/// The URL that Cargo last fetched from, for a tool that was moved after it was installed.
fn fetched_from(database: &Path) -> Option<String> {
    let fetched = files::read_text(&database.join("FETCH_HEAD")).ok()?;
    let url = fetched.lines().next()?.split_whitespace().last()?;
    url.contains("://").then(|| url.to_owned())
}

/// A password does not belong in a file that will be shared.
fn without_password(url: &str) -> String {
    let stripped = || {
        let (scheme, rest) = url.split_once("://")?;
        let (user, _) = rest.split('/').next()?.rsplit_once('@')?;
        // Over HTTP, even the user's name may be a token.
        scheme.starts_with("http").then(|| format!("{scheme}://{}", &rest[user.len() + 1..]))
    };
    stripped().unwrap_or_else(|| url.to_owned())
}

fn short_windows_path(path: &str) -> String {
    match path.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => path.trim_start_matches(r"\\?\").to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn git(url: &str, revision: Option<&str>) -> Engine {
        Engine::Git { url: url.into(), revision: revision.map(Into::into) }
    }

    #[test]
    fn urls_are_written_as_cargo_reads_them() {
        for (text, url, revision) in [
            ("https://example.com/t3d", "https://example.com/t3d", None),
            ("file:///src/t3d#v1", "file:///src/t3d", Some("v1")),
            ("git@example.com:me/t3d.git", "ssh://git@example.com/me/t3d.git", None),
            ("https://me:secret@example.com/@me/t3d", "https://example.com/@me/t3d", None),
        ] {
            assert_eq!(Engine::parse(text).unwrap(), git(url, revision));
        }
    }

    #[test]
    fn a_windows_path_is_quoted() {
        let engine = Engine::Path(r"\\?\C:\My t3d\t3d-core".into());
        assert_eq!(engine.to_toml().unwrap(), r#"path = "C:\\My t3d\\t3d-core""#);
    }

    #[test]
    fn a_tool_from_git_knows_its_url_and_revision() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        let source = home.join("git/checkouts/t3d-0f0f/abc1234");
        assert_eq!(Engine::of_tool(&source, Some(home)), None);

        let fetched = b"abc1234ff\t\tbranch 'main' of https://example.com/t3d\n";
        files::write(&home.join("git/db/t3d-0f0f/FETCH_HEAD"), fetched).unwrap();
        let moved = Some(git("https://example.com/t3d", Some("abc1234")));
        assert_eq!(Engine::of_tool(&source, None), moved);

        let list = "[v1]\n\"cargo-t3d 0.1.0 (git+https://example.com/t3d.git?branch=main#abc1234ff)\" \
                    = [\"cargo-t3d\"]\n";
        files::write(&home.join(".crates.toml"), list.as_bytes()).unwrap();
        let installed = Some(git("https://example.com/t3d.git", Some("abc1234ff")));
        assert_eq!(Engine::of_tool(&source, Some(home)), installed);
    }
}
