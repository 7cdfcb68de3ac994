//! `cargo t3d web`: one HTML file that holds the whole game, and a zip for itch.io.

mod bindgen;
mod page;
mod serve;

use anyhow::Result;

use crate::archive::{self, Entry};
use crate::project::{Project, Selection};
use crate::toolchain::Toolchain;
use crate::{build, files, licenses, new, report};

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Then serve the page, to this computer only
    #[arg(long)]
    serve: bool,
    /// The port to serve on [default: 8000, or any free one]
    #[arg(long, requires = "serve")]
    port: Option<u16>,
    #[command(flatten)]
    build: build::Options,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let project = Project::find(&options.selection)?;
    let toolchain = Toolchain::find()?;
    // First, so that a port that is taken does not cost a build.
    let listener = options.serve.then(|| serve::listen(options.port)).transpose()?;

    let built = build::run(&toolchain, &project, &options.build, build::WASM)?;
    let bound = bindgen::run(&toolchain, &built)?;
    build::check_privacy(&bound.module);
    let licenses = licenses::text(&toolchain, &project, &built.linked)?;
    let (game, version) = (project.name(), &project.package.version);
    let html = page::render(&new::title(game), &bound, &licenses)?;

    let folder = options.build.out_folder(&project);
    let page = folder.join(format!("{game}.html"));
    files::write(&page, html.as_bytes())?;
    report::wrote(&page, html.len());
    // itch.io looks for this name at the top of the zip.
    let mut entries = vec![Entry::file("index.html", html)];
    entries.extend(licenses::entries(&toolchain, &licenses));
    archive::write(&folder.join(format!("{game}-{version}-web.zip")), entries)?;

    listener.map_or(Ok(()), |listener| serve::run(&listener, &page))
}
