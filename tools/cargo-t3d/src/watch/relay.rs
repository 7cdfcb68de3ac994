//! Hands the game from each process to the next. The old one stays until the new one is on show.
//!
//! Each process gets a folder, and speaks through the files in it. `docs/editing.md` lists them.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail};

use crate::project::Project;
use crate::{files, report};

const JOURNAL: &str = "input.t3drec";
const PLACE: &str = "place";
const READY: &str = "ready";
const HOLD: &str = "hold";

struct Game {
    child: Child,
    folder: PathBuf,
    /// When the edit that it shows was noticed.
    noticed: Instant,
    /// Whether it was told to stop before a crash.
    stops_early: bool,
    /// The journal's length when it was ready.
    first_length: Option<u64>,
}

impl Game {
    fn journal_length(&self) -> Option<u64> {
        fs::metadata(self.folder.join(JOURNAL)).ok().map(|file| file.len())
    }

    /// False while it waits before a crash. The next build then tries for the later moment again.
    fn has_own_moment(&self) -> bool {
        !self.stops_early || self.journal_length() != self.first_length
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(super) struct Relay {
    folder: PathBuf,
    /// Held for as long as the tool runs. A game ends if it finds it free.
    _lock: File,
    package_folder: PathBuf,
    arguments: Vec<OsString>,
    /// A copy of the last program that compiled. Windows would not let Cargo replace one that runs.
    program: Option<PathBuf>,
    shown: Option<Game>,
    starting: Option<Game>,
    /// The folder of the process whose moment the next returns to.
    moment: Option<PathBuf>,
    folders_made: u32,
}

impl Relay {
    pub(super) fn new(project: &Project, arguments: &[OsString]) -> Result<Self> {
        let folder = project.target_folder.join("t3d").join("watch").join(project.name());
        files::create_folder(&folder)?;
        let path = folder.join("lock");
        let lock =
            File::create(&path).with_context(|| format!("cannot create {}", path.display()))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("`{}` is already being watched", project.name());
        }
        let relay = Self {
            folder,
            _lock: lock,
            package_folder: project.package.folder().to_owned(),
            arguments: arguments.to_vec(),
            program: None,
            shown: None,
            starting: None,
            moment: None,
            folders_made: 0,
        };
        relay.remove_old_folders();
        Ok(relay)
    }

    pub(super) fn set_program(&mut self, program: &Path) -> Result<()> {
        let copy = self.new_folder()?.join(program.file_name().unwrap_or_default());
        fs::copy(program, &copy).with_context(|| format!("cannot copy {}", program.display()))?;
        self.program = Some(copy);
        Ok(())
    }

    /// Starts the program at the moment that the game has come to.
    pub(super) fn start(&mut self, noticed: Instant) -> Result<()> {
        self.take_moment();
        self.spawn(noticed, None)
    }

    /// Starts it from the beginning, in the same place.
    pub(super) fn start_over(&mut self) -> Result<()> {
        self.cancel_start();
        self.moment = Some(self.new_folder()?);
        self.spawn(Instant::now(), None)
    }

    /// Ends a process that is not yet on show, and lets the old one go on.
    pub(super) fn cancel_start(&mut self) {
        self.starting = None;
        if let Some(shown) = &self.shown {
            _ = fs::remove_file(shown.folder.join(HOLD));
        }
    }

    pub(super) fn report_waiting(&self) {
        let old = if self.shown.is_some() { "; the old game goes on" } else { "" };
        report::status("Waiting", format_args!("for an edit{old}"));
    }

    /// Breaks once the player has closed the game.
    pub(super) fn poll(&mut self) -> Result<ControlFlow<()>> {
        self.poll_starting()?;
        let Some(shown) = &mut self.shown else { return Ok(ControlFlow::Continue(())) };
        let Some(status) = shown.child.try_wait()? else { return Ok(ControlFlow::Continue(())) };
        if status.success() {
            return Ok(ControlFlow::Break(()));
        }
        let can_reopen = shown.has_own_moment() && shown.journal_length().is_some();
        self.take_moment();
        self.shown = None;
        if can_reopen && self.starting.is_none() {
            self.spawn(Instant::now(), self.moment.clone())?;
        } else {
            self.report_waiting();
        }
        Ok(ControlFlow::Continue(()))
    }

    fn poll_starting(&mut self) -> Result<()> {
        let Some(mut game) = self.starting.take() else { return Ok(()) };
        let has_exited = game.child.try_wait()?.is_some();
        if game.folder.join(READY).exists() {
            let seconds = game.noticed.elapsed().as_secs_f32();
            match game.stops_early {
                true => {
                    report::status("Stopped", "just before the tick that failed. Edit, or press F5")
                }
                false => report::status("Running", format_args!("after {seconds:.1} s")),
            }
            game.first_length = game.journal_length();
            self.shown = Some(game);
            self.remove_old_folders();
        } else if !has_exited {
            self.starting = Some(game);
        } else if !game.stops_early && self.moment.is_some() && game.journal_length().is_some() {
            self.spawn(game.noticed, Some(game.folder.clone()))?;
        } else {
            self.cancel_start();
            self.report_waiting();
        }
        Ok(())
    }

    fn take_moment(&mut self) {
        if let Some(shown) = self.shown.as_ref().filter(|shown| shown.has_own_moment()) {
            self.moment = Some(shown.folder.clone());
        }
    }

    fn spawn(&mut self, noticed: Instant, crashed: Option<PathBuf>) -> Result<()> {
        let Some(program) = self.program.clone() else { return Ok(()) };
        let folder = self.new_folder()?;
        if let Some(shown) = &self.shown {
            files::write(&shown.folder.join(HOLD), &[])?;
            if let Some(moment) = self.moment.as_ref().filter(|moment| **moment != shown.folder) {
                _ = fs::copy(shown.folder.join(PLACE), moment.join(PLACE));
            }
        }
        let mut command = Command::new(&program);
        command.args(&self.arguments).stdin(Stdio::null());
        command.env("CARGO_MANIFEST_DIR", &self.package_folder).env("T3D_WATCH", &folder);
        command.envs(self.moment.as_ref().map(|moment| ("T3D_WATCH_PREVIOUS", moment)));
        command.envs(crashed.as_ref().map(|crashed| ("T3D_WATCH_CRASHED", crashed)));
        let child = command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        self.starting = Some(Game {
            child,
            folder,
            noticed,
            stops_early: crashed.is_some(),
            first_length: None,
        });
        Ok(())
    }

    fn new_folder(&mut self) -> Result<PathBuf> {
        self.folders_made += 1;
        let folder = self.folder.join(self.folders_made.to_string());
        files::create_folder(&folder).map(|()| folder)
    }

    fn remove_old_folders(&self) {
        let shown = self.shown.as_ref().map(|game| game.folder.as_path());
        let in_use =
            [shown, self.moment.as_deref(), self.program.as_deref().and_then(Path::parent)];
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if entry.path().is_dir() && !in_use.contains(&Some(&entry.path())) {
                _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}
