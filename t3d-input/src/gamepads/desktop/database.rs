//! SDL's database of gamepads, and the choice of an entry for a pad.

use std::sync::OnceLock;

use super::entry::{Entry, Guid};
use super::layout::Layout;

/// The name by which an entry says that it is for this system.
const PLATFORM: &str = if cfg!(windows) {
    "Windows"
} else if cfg!(target_os = "macos") {
    "Mac OS X"
} else {
    "Linux"
};

/// The entry for a pad: the player's own, or else the database's.
pub(super) fn find(guid: Guid, layout: &Layout) -> Option<Entry> {
    if guid.is_nil() {
        // The system has already given this pad a standard layout.
        return None;
    }
    let players = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
    choose(players.lines(), guid, layout).or_else(|| choose(bundled().lines(), guid, layout))
}

/// The last entry with the pad's own GUID. Failing that, the one for the nearest revision of the
/// same model that names no part which the pad lacks.
fn choose<'a>(lines: impl Iterator<Item = &'a str>, guid: Guid, layout: &Layout) -> Option<Entry> {
    let mut entries: Vec<Entry> = lines
        .filter(|line| Guid::of_entry(line).is_some_and(|listed| listed.is_same_model(guid)))
        .filter_map(Entry::parse)
        .filter(|entry| entry.platform.as_deref().is_none_or(|platform| platform == PLATFORM))
        .collect();
    entries.reverse();
    entries.retain(|entry| entry.guid.revision() == guid.revision() || entry.fits(layout));
    entries.into_iter().min_by_key(|entry| entry.guid.revision().abs_diff(guid.revision()))
}

/// This system's entries, one a line.
///
/// gilrs bundles them, but its own reader drops half axes and inverted axes, and it offers the text
/// only through `Debug`. A test fails if that stops being so.
fn bundled() -> &'static str {
    static TEXT: OnceLock<String> = OnceLock::new();
    TEXT.get_or_init(|| {
        let builder = gilrs::GilrsBuilder::new().add_env_mappings(false).with_force_feedback(false);
        let description = builder.build().map(|gilrs| format!("{gilrs:?}")).unwrap_or_default();
        let mut lines: Vec<&str> =
            description.split('"').filter(|quoted| Guid::of_entry(quoted).is_some()).collect();
        if lines.is_empty() {
            log::warn!("cannot read the gamepad database, so every pad has its driver's layout");
        }
        // They come from a hash map, and the choice between two revisions must not vary.
        lines.sort_unstable();
        lines.join("\n")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name_for(guid: &str, buttons: u32, lines: &str) -> Option<String> {
        let layout = Layout { buttons: (0..buttons).collect(), ..Layout::default() };
        let guid = Guid::of_entry(&format!("{guid},")).unwrap();
        choose(lines.lines(), guid, &layout).map(|entry| entry.name)
    }

    #[test]
    fn an_unlisted_revision_takes_the_nearest_one_that_fits() {
        let lines = "03000000aa000000bb00000000010000,old,a:b0,
            03000000aa000000bb00000010010000,large,a:b0,b:b9,
            05000000aa000000bb00000012010000,wireless,a:b0,
            03000000aa000000cc00000012010000,another model,a:b0,
            03000000aa000000bb00000012010000,another system,a:b0,platform:iOS,";
        let name = |guid, buttons| name_for(guid, buttons, lines);
        assert_eq!(name("03000000aa000000bb00000012010000", 10).unwrap(), "large");
        assert_eq!(name("03000000aa000000bb00000012010000", 4).unwrap(), "old");
        assert_eq!(name("03000000aa000000bb00000010010000", 4).unwrap(), "large");
        assert_eq!(name("03000000aa000000bb00000012810000", 10), None, "another driver");
        assert_eq!(name("03000000aa000000dd00000000010000", 10), None);
    }

    #[test]
    fn the_last_entry_wins_whatever_its_checksum_case_and_spacing() {
        let lines = "03000000aa000000bb00000000010000,first,a:b0\r\n\r\n# a comment\n \
            \u{FEFF}0300F00DAA000000BB00000000010000,second, a:b1 ,\r\nnonsense";
        assert_eq!(name_for("03000000aa000000bb00000000010000", 2, lines).unwrap(), "second");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn gilrs_yields_every_entry_of_its_file() {
        let listed = t3d_test_rig::pad_database::entries().into_iter();
        let listed: Vec<_> = listed.filter(|entry| entry.platform == PLATFORM).collect();
        assert!(listed.len() > 700);
        for entry in &listed {
            let is_last = listed.iter().rfind(|other| other.guid == entry.guid) == Some(entry);
            assert!(!is_last || bundled().lines().any(|line| line == entry.line), "{}", entry.line);
        }
    }
}
