//! `cargo t3d ship`: a zip with a desktop program and its licenses.

mod windows;

use anyhow::{Context, Result, ensure};

use crate::archive::{self, Entry};
use crate::project::{Project, Selection};
use crate::toolchain::Toolchain;
use crate::{build, files, licenses};

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The system to build for: `windows`, or a Rust target [default: this one]
    #[arg(long)]
    target: Option<String>,
    #[command(flatten)]
    build: build::Options,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let project = Project::find(&options.selection)?;
    let toolchain = Toolchain::find()?;
    let target = match options.target.as_deref() {
        Some("windows") if !toolchain.host.contains("-windows-") => "x86_64-pc-windows-gnu",
        Some("windows") | None => &toolchain.host,
        Some(target) => target,
    };
    ensure!(!target.starts_with("wasm"), "for a browser, use `cargo t3d web`");

    let built = build::run(&toolchain, &project, &options.build, target)?;
    let mut program = built.read()?;
    build::check_privacy(&program);
    if target.contains("-windows-") {
        windows::hide_console(&mut program)
            .with_context(|| format!("{} is not a Windows program", built.program.display()))?;
    }

    let mut entries =
        licenses::entries(&toolchain, &licenses::text(&toolchain, &project, &built.linked)?);
    let name = files::name_of(&built.program).to_owned();
    entries.insert(0, Entry { name, bytes: program, is_executable: true });
    // In a folder, so that unzipping leaves no loose files.
    let (game, version) = (project.name(), &project.package.version);
    let in_folder = |entry: Entry| Entry { name: format!("{game}/{}", entry.name), ..entry };
    let zip = options.build.out_folder(&project).join(format!("{game}-{version}-{target}.zip"));
    archive::write(&zip, entries.into_iter().map(in_folder))
}
