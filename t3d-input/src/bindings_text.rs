//! Bindings as text, for a settings file or a game's storage.

use std::fmt::{self, Debug, Write};

use crate::actions::Actions;
use crate::control::Control;

const VERSION: u32 = 1;

/// The first line that [`Actions::apply_text`] could not use, and why.
#[derive(Clone, PartialEq, Eq)]
pub struct BindingsError {
    line: usize,
    cause: String,
}

impl BindingsError {
    /// The line's number, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for BindingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of the bindings: {}", self.line, self.cause)
    }
}

impl Debug for BindingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for BindingsError {}

impl<A: Copy + PartialEq + Debug> Actions<A> {
    /// The bindings as lines that a player can edit, and [`apply_text`](Self::apply_text) reads.
    ///
    /// An action goes by its `Debug` name. The pad's slot is left out, since it changes between runs.
    ///
    /// ```
    /// use t3d_input::{Actions, Key, PadButton};
    ///
    /// #[derive(Clone, Copy, Debug, PartialEq)]
    /// enum Act { Jump, Fire }
    ///
    /// let defaults = Actions::new()
    ///     .with(Act::Jump, Key::Space)
    ///     .with(Act::Jump, PadButton::South)
    ///     .with(Act::Fire, Key::X);
    /// assert_eq!(defaults.to_text(), "version 1\nJump = Space, Pad South\nFire = X\n");
    ///
    /// let mut mine = defaults.clone();
    /// mine.apply_text("fire = mouse left")?;
    /// assert_eq!(mine.to_text(), "version 1\nJump = Space, Pad South\nFire = Mouse Left\n");
    /// # Ok::<(), t3d_input::BindingsError>(())
    /// ```
    pub fn to_text(&self) -> String {
        let mut text = format!("version {VERSION}\n");
        for &action in &self.known {
            _ = write!(text, "{action:?} =");
            for (place, control) in self.controls(action).enumerate() {
                _ = write!(text, "{} {control}", if place == 0 { "" } else { "," });
            }
            text.push('\n');
        }
        text
    }

    /// Gives each action that `text` names the controls listed for it. The others keep theirs, so
    /// start from the defaults, and an action that is new since the text was saved still works.
    ///
    /// Only actions that have been passed to this value before can be named. Letter case, spacing,
    /// blank lines and comments, which start with `#`, do not matter.
    ///
    /// # Errors
    ///
    /// If a line names an unknown action or control. That line is skipped and all others are
    /// applied. Text of a later version changes nothing.
    pub fn apply_text(&mut self, text: &str) -> Result<(), BindingsError> {
        let mut first_error = None;
        let mut listed = Vec::new();
        for (line, content) in
            (1..).zip(text.split('\n').flat_map(|line| line.trim_end().split('\r')))
        {
            let content = without_comment(content).trim_matches(is_blank);
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            if let Some(version) = version_in(content) {
                if version > VERSION {
                    let cause = format!("version {version} is from a later game");
                    return Err(BindingsError { line, cause });
                }
                continue;
            }
            match self.read_line(content) {
                Ok(binding) => listed.push(binding),
                Err(cause) => _ = first_error.get_or_insert(BindingsError { line, cause }),
            }
        }
        // In two passes, so that an action on two lines gets the controls of both.
        for (action, _) in &listed {
            self.unbind_all(*action);
        }
        for (action, controls) in listed {
            controls.into_iter().for_each(|control| self.bind(action, control));
        }
        first_error.map_or(Ok(()), Err)
    }

    fn read_line(&self, line: &str) -> Result<(A, Vec<Control>), String> {
        let (name, list) = line.rsplit_once('=').ok_or("it is not `Action = Control, Control`")?;
        let name = name.trim_matches(is_blank);
        let find = |matches: &dyn Fn(String) -> bool| {
            self.known.iter().copied().find(|action| matches(format!("{action:?}")))
        };
        let action = find(&|known| known == name)
            .or_else(|| find(&|known| plain(&known) == plain(name)))
            .ok_or_else(|| format!("there is no action {name:?}"))?;
        let names = list.split(',').map(|name| name.trim_matches(is_blank));
        let controls = names.filter(|name| !name.is_empty()).map(|name| {
            Control::from_name(name).ok_or_else(|| format!("there is no key or button {name:?}"))
        });
        Ok((action, controls.collect::<Result<_, _>>()?))
    }
}

/// An action's name may hold a `#`, but no control's does.
fn without_comment(line: &str) -> &str {
    let list = line.find('=').unwrap_or(0);
    line[list..].find('#').map_or(line, |start| &line[..list + start])
}

/// White space, and the invisible marks that editors leave: BOM, zero-width space, DOS end of file.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

fn plain(name: &str) -> String {
    name.replace(|c| is_blank(c) || c == '"', "").to_lowercase()
}

fn version_in(line: &str) -> Option<u32> {
    plain(line).strip_prefix("version")?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::PadButton;
    use crate::key::Key;

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Act {
        Jump,
        Slot(u8),
        Fire,
    }

    fn defaults() -> Actions<Act> {
        Actions::new()
            .with(Act::Jump, Key::Space)
            .with(Act::Slot(1), Key::Q)
            .with(Act::Fire, Key::X)
    }

    /// The fixture of version 1.
    const SAVED: &str = "version 1\nJump = X, Pad Raw 7\nSlot(1) = Comma, Equal\nFire =\n";

    #[test]
    fn every_control_and_an_action_with_none_come_back() {
        for control in Control::all().chain([PadButton::Raw(7).into()]) {
            let mut changed = defaults();
            changed.unbind_all(Act::Fire);
            changed.rebind(Act::Jump, control);
            let mut loaded = defaults();
            loaded.apply_text(&changed.to_text()).unwrap();
            assert_eq!(loaded.to_text(), changed.to_text());
            assert!(loaded.controls(Act::Jump).any(|bound| bound == control));
            assert_eq!(loaded.controls(Act::Fire).count(), 0);
        }
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let variants = [
            SAVED.to_owned(),
            format!("\u{FEFF}{}\u{1A}", SAVED.replace('\n', "\r\n")),
            SAVED.replace('\n', "\r"),
            SAVED.replace("Equal", "Equal  # was = Minus"),
            SAVED.to_uppercase().replace('\n', " \n\n# note\n\t"),
            SAVED.replace("version 1\n", "").replace(", Pad", "\njump=Pad"),
        ];
        for text in variants {
            let mut loaded = defaults();
            loaded.apply_text(&text).unwrap();
            assert_eq!(loaded.to_text(), SAVED, "{text:?}");
        }
    }

    #[test]
    fn a_bad_line_is_named_and_costs_no_other() {
        let mut loaded = defaults();
        let error = loaded.apply_text("\r\nJump = J, Spcae\r\nDuck = D\r\nFire = F").unwrap_err();
        assert_eq!(
            error.to_string(),
            "line 2 of the bindings: there is no key or button \"Spcae\""
        );
        assert_eq!(loaded.to_text(), "version 1\nJump = Space\nSlot(1) = Q\nFire = F\n");

        let mut loaded = defaults();
        assert_eq!(loaded.apply_text("Fire = F\nversion 2").unwrap_err().line(), 2);
        assert_eq!(loaded, defaults());
    }
}
