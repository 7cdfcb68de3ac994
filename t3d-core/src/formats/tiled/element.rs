//! A file as a tree of TMX elements. JSON files are translated into the same tree.

use std::fmt::Display;

use crate::value::color::Rgb;
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::Vec2;

/// The largest size or cell coordinate. Sums of a few of these cannot overflow.
const MAX_NUMBER: i32 = 1 << 24;

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
    /// Where it starts. JSON has no line numbers to give.
    pub(super) line: Option<u32>,
}

impl Element {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn set(&mut self, attribute: impl Into<String>, value: impl Into<String>) {
        self.attributes.push((attribute.into(), value.into()));
    }

    pub(super) fn children<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The last child with this name.
    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.name == name)
    }

    pub(super) fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(name, _)| name == attribute).map(|(_, value)| &**value)
    }

    /// An attribute, unless it is missing or empty.
    pub(super) fn filled(&self, attribute: &str) -> Option<&str> {
        self.get(attribute).filter(|value| !value.trim().is_empty())
    }

    /// Tiled 1.9 calls it `class`, and the versions before and after it `type`.
    pub(super) fn class(&self) -> Option<&str> {
        self.filled("type").or(self.filled("class"))
    }

    pub(super) fn float(&self, attribute: &str) -> Result<Option<f32>, Error> {
        self.parsed(attribute, "a number", parse_float)
    }

    /// Two numbers, each of which is `default` if it is missing.
    pub(super) fn vector(&self, x: &str, y: &str, default: f32) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.float(x)?.unwrap_or(default), self.float(y)?.unwrap_or(default)))
    }

    pub(super) fn flag(&self, attribute: &str) -> Result<Option<bool>, Error> {
        self.parsed(attribute, "true or false", parse_flag)
    }

    /// A color and its alpha.
    pub(super) fn color(&self, attribute: &str) -> Result<Option<(Rgb, u8)>, Error> {
        self.parsed(attribute, "a color", parse_color)
    }

    /// A tile's or an object's number, which may use all 32 bits.
    pub(super) fn id(&self, attribute: &str) -> Result<Option<u32>, Error> {
        self.parsed(attribute, "a whole number from 0 to 4294967295", parse_id)
    }

    /// A coordinate.
    pub(super) fn signed(&self, attribute: &str) -> Result<Option<i32>, Error> {
        match self.parsed(attribute, "a whole number", parse_whole)? {
            Some(value) if value.unsigned_abs() > MAX_NUMBER as u64 => {
                let message = format!("`{attribute}` is past the limit of {MAX_NUMBER}");
                Err(self.error(ErrorKind::TooLarge, message))
            }
            value => Ok(value.map(|value| value as i32)),
        }
    }

    /// A size or a count.
    pub(super) fn unsigned(&self, attribute: &str) -> Result<Option<i32>, Error> {
        match self.signed(attribute)? {
            Some(..0) => Err(self.invalid(format!("`{attribute}` is negative"))),
            value => Ok(value),
        }
    }

    /// The value that an attribute names, out of `choices`.
    pub(super) fn choice<T: Copy>(
        &self,
        attribute: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, Error> {
        let Some(text) = self.filled(attribute) else { return Ok(None) };
        match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, value)) => Ok(Some(value)),
            None => {
                let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
                let message =
                    format!("`{attribute}` is {}, and not one of {names:?}", quoted(text));
                Err(self.error(ErrorKind::Unsupported, message))
            }
        }
    }

    /// An attribute that must be there, read by one of the methods above.
    pub(super) fn required<T>(
        &self,
        attribute: &str,
        read: impl Fn(&Self, &str) -> Result<Option<T>, Error>,
    ) -> Result<T, Error> {
        read(self, attribute)?.ok_or_else(|| self.invalid(format!("`{attribute}` is missing")))
    }

    fn parsed<T>(
        &self,
        attribute: &str,
        expected: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(text) = self.filled(attribute) else { return Ok(None) };
        match parse(text.trim()) {
            Some(value) => Ok(Some(value)),
            None => {
                Err(self.invalid(format!("`{attribute}` is {}, and not {expected}", quoted(text))))
            }
        }
    }

    pub(super) fn invalid(&self, cause: impl Display) -> Error {
        self.error(ErrorKind::Format, cause)
    }

    /// An error that says where this element is.
    pub(super) fn error(&self, kind: ErrorKind, cause: impl Display) -> Error {
        let place = match (self.line, self.filled("name"), self.filled("id")) {
            (Some(line), ..) => format!("line {line}"),
            (None, Some(name), _) => format!("{} {}", self.name, quoted(name)),
            (None, None, Some(id)) => format!("{} {}", self.name, quoted(id)),
            (None, None, None) => self.name.clone(),
        };
        Error::new(kind, format!("{place}: {cause}"))
    }
}

/// The start of `text`, for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub(super) fn parse_float(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|value: &f32| value.is_finite())
}

/// Takes `2.0` too, as scripts write it.
pub(super) fn parse_whole(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let value: f64 = text.parse().ok()?;
        (value.fract() == 0.0).then_some(value as i64)
    })
}

pub(super) fn parse_id(text: &str) -> Option<u32> {
    parse_whole(text)?.try_into().ok()
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    match &*text.to_ascii_lowercase() {
        "true" => Some(true),
        "false" => Some(false),
        number => Some(parse_whole(number)? != 0),
    }
}

/// `RRGGBB` or `AARRGGBB`, with or without a `#`.
pub(super) fn parse_color(text: &str) -> Option<(Rgb, u8)> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some((Rgb::from_hex(value), u8::MAX)),
        8 => Some((Rgb::from_hex(value & 0xFF_FFFF), (value >> 24) as u8)),
        _ => None,
    }
}
