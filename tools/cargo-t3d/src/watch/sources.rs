//! Notices edits, by looking at each file's time and size.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::build::embedded_folders;
use crate::files;
use crate::project::Project;

/// Outside the assets, other files may be the game's own output, which must not restart it.
const EXTENSIONS: &str = "rs toml png bmp pcx gif ase aseprite pal gpl act hex tmx tmj tsx tsj tx tj \
    ttf otf bdf wav ogg mp3 flac mid midi mod xm s3m it sf2";
/// Where the developer keys save.
const CAPTURES: &str = "captures";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    /// A debug build reads these as it runs, so nothing need be compiled.
    Assets,
    Code,
}

type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

pub(super) struct Sources {
    workspace_manifest: PathBuf,
    packages: BTreeSet<PathBuf>,
    asset_folders: BTreeSet<PathBuf>,
    /// What the compiler read, such as by `include_bytes!`.
    compiled: BTreeSet<PathBuf>,
    /// The files that the game is told to write.
    outputs: Vec<PathBuf>,
    stamps: Stamps,
    /// It is given out once the files are still, since an editor may save in several steps.
    pending: Option<Change>,
}

impl Sources {
    pub(super) fn new(project: &Project, arguments: &[OsString]) -> Self {
        let words = arguments.iter().filter_map(|argument| argument.to_str());
        let words: Vec<&str> = words.flat_map(|word| word.splitn(2, '=')).collect();
        let outputs = words.windows(2).filter(|pair| ["--gif", "--screenshot"].contains(&pair[0]));
        let mut sources = Self {
            workspace_manifest: project.root.join("Cargo.toml"),
            packages: [project.package.folder().to_owned()].into(),
            asset_folders: embedded_folders(project.package.folder()),
            compiled: BTreeSet::new(),
            outputs: outputs.filter_map(|pair| std::path::absolute(pair[1]).ok()).collect(),
            stamps: Stamps::new(),
            pending: None,
        };
        sources.stamps = sources.scan();
        sources
    }

    /// Adds what a build has shown that `program` is made of.
    pub(super) fn follow<'a>(&mut self, program: &Path, packages: impl Iterator<Item = &'a Path>) {
        let before = self.scan();
        self.packages.extend(packages.map(Path::to_owned));
        self.asset_folders =
            self.packages.iter().flat_map(|package| embedded_folders(package)).collect();
        let list = files::read_text(&program.with_extension("d")).unwrap_or_default();
        self.compiled = prerequisites(&list).filter_map(|path| path.canonicalize().ok()).collect();
        // An edit that was made during the build is still to be noticed.
        let after = self.scan();
        self.stamps.retain(|path, _| after.contains_key(path) || !before.contains_key(path));
        self.stamps.extend(after.into_iter().filter(|(path, _)| !before.contains_key(path)));
    }

    pub(super) fn poll(&mut self) -> Option<Change> {
        let new = self.scan();
        let old = std::mem::replace(&mut self.stamps, new);
        let changed = old.keys().chain(self.stamps.keys());
        let changed = changed.filter(|path| old.get(*path) != self.stamps.get(*path));
        match changed.map(|path| self.kind_of(path)).max() {
            None => self.pending.take(),
            change => {
                self.pending = self.pending.max(change);
                None
            }
        }
    }

    fn kind_of(&self, path: &Path) -> Change {
        let is_compiled = path.canonicalize().is_ok_and(|real| self.compiled.contains(&real));
        let is_asset = self.asset_folders.iter().any(|folder| path.starts_with(folder));
        if is_asset && !is_compiled { Change::Assets } else { Change::Code }
    }

    fn scan(&self) -> Stamps {
        let enters =
            |folder: &Path| files::is_part_of_package(folder) && files::name_of(folder) != CAPTURES;
        let is_known_kind = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            EXTENSIONS.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
        };
        let in_packages = self.packages.iter().flat_map(|package| files::list(package, enters));
        let assets = self.asset_folders.iter().flat_map(|folder| files::list(folder, enters));
        let named = self.compiled.iter().chain([&self.workspace_manifest]).cloned();
        let paths: BTreeSet<_> =
            in_packages.filter(is_known_kind).chain(assets).chain(named).collect();
        let stamp = |path: PathBuf| {
            let file = path.metadata().ok().filter(|file| file.is_file())?;
            Some((path, (file.modified().ok(), file.len())))
        };
        let is_watched = |path: &PathBuf| !is_editors_own(path) && !self.outputs.contains(path);
        paths.into_iter().filter(is_watched).filter_map(stamp).collect()
    }
}

fn is_editors_own(path: &Path) -> bool {
    let name = files::name_of(path);
    name.starts_with(['.', '#']) || name.ends_with('~')
}

/// The files after the colon of a rule for `make`.
fn prerequisites(rule: &str) -> impl Iterator<Item = PathBuf> {
    let list =
        rule.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, list)| list);
    let names = list.replace("\\ ", "\0");
    Vec::from_iter(names.split(' ').map(|name| name.replace('\0', " ").into())).into_iter()
}
