//! Chooses the program to build, by the rules of `cargo run`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::toolchain::{cargo, output};

/// What to build.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Choosing the game")]
pub(crate) struct Selection {
    /// The package of the workspace to build
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The binary to build
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    bin: Option<String>,
    /// The example to build
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Features to turn on, separated by commas or spaces
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Turn off the default features
    #[arg(long)]
    no_default_features: bool,
    /// The game's Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Use no network
    #[arg(long)]
    offline: bool,
}

/// What `cargo metadata` prints.
#[derive(Debug, Deserialize)]
pub(crate) struct Metadata {
    pub(crate) packages: Vec<Package>,
    pub(crate) target_directory: PathBuf,
    pub(crate) workspace_root: PathBuf,
    workspace_default_members: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Package {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) authors: Vec<String>,
    pub(crate) license: Option<String>,
    pub(crate) license_file: Option<PathBuf>,
    pub(crate) repository: Option<String>,
    /// `None` for a package in a folder of the user's.
    pub(crate) source: Option<String>,
    pub(crate) manifest_path: PathBuf,
    pub(crate) default_run: Option<String>,
    pub(crate) targets: Vec<Target>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    required_features: Vec<String>,
}

impl Package {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(Path::new("."))
    }
}

/// One program of a workspace.
pub(crate) struct Project<'a> {
    selection: &'a Selection,
    pub(crate) package: Package,
    program: Target,
    pub(crate) root: PathBuf,
    pub(crate) target_folder: PathBuf,
}

impl<'a> Project<'a> {
    pub(crate) fn find(selection: &'a Selection) -> Result<Self> {
        let metadata = metadata(selection.cargo("metadata").arg("--no-deps"))?;
        let (package, program) = selection.choose(&metadata)?;
        let (package, program) = (package.clone(), program.clone());
        let (root, target_folder) = (metadata.workspace_root, metadata.target_directory);
        Ok(Self { selection, package, program, root, target_folder })
    }

    pub(crate) fn name(&self) -> &str {
        &self.program.name
    }

    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        self.selection.cargo(subcommand)
    }

    pub(crate) fn cargo_build(&self) -> Command {
        let mut command = self.cargo_with_features("build");
        command.args(["--package", &self.package.id]);
        command.args([&format!("--{}", self.selection.kind()), self.name()]);
        command.args(self.selection.no_default_features.then_some("--no-default-features"));
        command
    }

    /// Every package that a build for `target` could use.
    pub(crate) fn packages(&self, target: &str) -> Result<Vec<Package>> {
        let mut command = self.cargo_with_features("metadata");
        Ok(metadata(command.args(["--filter-platform", target]))?.packages)
    }

    fn cargo_with_features(&self, subcommand: &str) -> Command {
        let mut command = self.cargo(subcommand);
        for features in self.selection.features.iter().chain(&self.program.required_features) {
            command.args(["--features", features]);
        }
        command.args(self.selection.all_features.then_some("--all-features"));
        command
    }
}

impl Selection {
    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = cargo();
        command.arg(subcommand);
        if let Some(path) = &self.manifest_path {
            command.arg("--manifest-path").arg(path);
        }
        command.args(self.locked.then_some("--locked")).args(self.offline.then_some("--offline"));
        command
    }

    fn kind(&self) -> &'static str {
        if self.example.is_some() { "example" } else { "bin" }
    }

    fn choose<'m>(&self, metadata: &'m Metadata) -> Result<(&'m Package, &'m Target)> {
        let is_chosen = |package: &&Package| match &self.package {
            Some(spec) => {
                *spec == package.name || *spec == format!("{}@{}", package.name, package.version)
            }
            None => metadata.workspace_default_members.contains(&package.id),
        };
        let packages: Vec<&Package> = metadata.packages.iter().filter(is_chosen).collect();
        if let (Some(name), []) = (&self.package, &packages[..]) {
            let names: Vec<&str> = metadata.packages.iter().map(|package| &*package.name).collect();
            bail!("the workspace has no package `{name}`. It has: {}", names.join(", "));
        }

        let kind = self.kind();
        let mut programs = Vec::new();
        for &package in &packages {
            let of_kind = package.targets.iter().filter(|target| target.kind == [kind]);
            programs.extend(of_kind.map(|target| (package, target)));
        }
        let defaults: Vec<&String> =
            packages.iter().filter_map(|package| package.default_run.as_ref()).collect();
        let only_default = if let [name] = defaults[..] { Some(name) } else { None };
        let wanted = self.example.as_ref().or(self.bin.as_ref()).or(only_default);
        let mut matches = programs.clone();
        matches.retain(|(_, target)| wanted.is_none_or(|name| *name == target.name));

        let listed = |programs: &[(&Package, &Target)]| -> String {
            let flags = |(package, target): &(&Package, &Target)| {
                format!("\n    --package {} --{kind} {}", package.name, target.name)
            };
            programs.iter().map(flags).collect()
        };
        match (&matches[..], wanted) {
            ([only], _) => Ok(*only),
            ([], None) => bail!("there is no binary to build. For an example, pass --example NAME"),
            ([], Some(name)) if programs.is_empty() => bail!("there is no {kind} `{name}`"),
            ([], Some(name)) => bail!("there is no {kind} `{name}`. Try:{}", listed(&programs)),
            _ => bail!("there are several programs. Choose one:{}", listed(&matches)),
        }
    }
}

fn metadata(command: &mut Command) -> Result<Metadata> {
    let json = output(command.args(["--format-version", "1"]))?;
    serde_json::from_str(&json).context("cannot understand `cargo metadata`")
}
