//! `cargo t3d new`: a small game to start from.

mod engine;
mod name;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::engine::Engine;
pub(crate) use self::name::title;
use crate::toolchain::{cargo, quiet_output};
use crate::{files, report};

/// Pairs each path in the template with its contents.
macro_rules! template {
    ($include:ident: $($path:literal),*) => {
        &[$(($path, $include!(concat!("../../template/", $path)))),*]
    };
}

/// The template is a package of this workspace, so that these files are compiled and tested.
const SOURCES: &[(&str, &str)] = template!(include_str: "build.rs", "src/main.rs", "src/tests.rs");
const ASSETS: &[(&str, &[u8])] = template!(include_bytes:
    "assets/jellyfish.png", "assets/pearl.png", "assets/sea.png", "assets/submarine.png",
    "assets/pearl.wav", "assets/sting.wav");
const TEMPLATE_TITLE: &str = "\"Pearl Diver\"";

const MANIFEST: &str = include_str!("manifest.toml.in");
const PROFILES: &str = include_str!("profiles.toml.in");
const README: &str = include_str!("readme.md.in");

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The game's name, which is also the folder to make
    name: PathBuf,
    /// A folder that holds t3d, or its git URL with an optional #REVISION [default: where this
    /// tool came from]
    #[arg(long, value_name = "PATH_OR_URL")]
    engine: Option<String>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let folder = &options.name;
    let shown = folder.display();
    ensure!(folder.symlink_metadata().is_err(), "`{shown}` already exists. Choose another name");
    let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
    name::check(&name)?;
    let engine = options.engine.as_deref().map_or_else(Engine::of_this_tool, Engine::parse)?;
    let dependency = engine.to_toml()?;

    files::create_folder(folder.parent().unwrap_or(Path::new(".")))?;
    std::fs::create_dir(folder).with_context(|| format!("cannot create {shown}"))?;
    write_game(folder, &name, &dependency).inspect_err(|_| _ = std::fs::remove_dir_all(folder))?;
    start_repository(folder);

    let quote = if shown.to_string().contains(' ') { "\"" } else { "" };
    report::status(
        "Created",
        format_args!(
            "{}. Next:\n\n    cd {quote}{shown}{quote}\n    \
             cargo run         # play it; the first build takes minutes\n    \
             cargo t3d web     # one HTML file\n    \
             cargo t3d ship    # a zip for friends\n",
            title(&name)
        ),
    );
    Ok(())
}

fn write_game(folder: &Path, name: &str, dependency: &str) -> Result<()> {
    let write = |path: &str, text: &str| files::write(&folder.join(path), text.as_bytes());
    let title = title(name);
    for (path, bytes) in ASSETS {
        files::write(&folder.join(path), bytes)?;
    }
    for (path, source) in SOURCES {
        write(path, &source.replace(TEMPLATE_TITLE, &format!("{title:?}")))?;
    }
    write("README.md", &README.replace("{{name}}", name).replace("{{title}}", &title))?;
    write(".gitignore", "/target\n/dist\n")?;
    write("rustfmt.toml", include_str!("../../../../rustfmt.toml"))?;

    let manifest = MANIFEST.replace("{{name}}", name).replace("{{engine}}", dependency);
    write("Cargo.toml", &manifest)?;
    match workspace_that_claims(folder) {
        Some(root) => report::warning(format_args!(
            "{} has the game as a member, and sets its profiles. For a fast `cargo run`, it needs \
             `opt-level = 3` under `[profile.dev.package.\"*\"]`.",
            root.display()
        )),
        None => write("Cargo.toml", &(manifest + PROFILES))?,
    }
    Ok(())
}

/// The manifest of a workspace whose members include the folder by a pattern such as `games/*`.
/// A second workspace there would break it.
fn workspace_that_claims(folder: &Path) -> Option<PathBuf> {
    let mut locate = cargo();
    locate.args(["locate-project", "--workspace", "--message-format=plain"]).current_dir(folder);
    let root = PathBuf::from(quiet_output(&mut locate)?);
    (root.parent()?.canonicalize().ok()? != folder.canonicalize().ok()?).then_some(root)
}

/// As `cargo new` does, unless the folder is in a repository already. Git is not required.
fn start_repository(folder: &Path) {
    let git = |action: &str| quiet_output(Command::new("git").arg(action).current_dir(folder));
    if git("rev-parse").is_none() {
        git("init");
    }
}
