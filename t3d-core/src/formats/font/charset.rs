//! What the codes of a BDF font stand for.

/// Codes 0x80 to 0x9F of Windows-1252. Those that it leaves unassigned stay control characters.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
/// Where ISO 8859-15 differs from ISO 8859-1.
const LATIN_9: [(u32, char); 8] = [
    (0xA4, '€'),
    (0xA6, 'Š'),
    (0xA8, 'š'),
    (0xB4, 'Ž'),
    (0xB8, 'ž'),
    (0xBC, 'Œ'),
    (0xBD, 'œ'),
    (0xBE, 'Ÿ'),
];

#[derive(Clone, Copy)]
pub(super) enum Charset {
    /// Unicode, or the start of it: ASCII or Latin-1.
    Unicode,
    Latin9,
    Windows1252,
    /// Of any other, only the codes of ASCII can be trusted.
    Other,
}

impl Charset {
    /// From a font's `CHARSET_REGISTRY` and `CHARSET_ENCODING`, in capitals. Fonts differ in how
    /// they spell a name, and in where they split it between the two.
    pub(super) fn named(registry: &str, encoding: &str) -> Self {
        const UNICODE: [&str; 9] = [
            "ISO10646",
            "UNICODE",
            "UTF",
            "UCS",
            "ISO646",
            "ASCII",
            "USASCII",
            "ANSIX34",
            "FONTSPECIFIC",
        ];
        let letters = registry.chars().chain(encoding.chars());
        let name: String = letters.filter(char::is_ascii_alphanumeric).collect();
        match name.as_str() {
            _ if registry.is_empty() => Self::Unicode,
            _ if UNICODE.iter().any(|start| name.starts_with(start)) => Self::Unicode,
            "ISO88591" | "LATIN1" => Self::Unicode,
            "ISO885915" | "LATIN9" => Self::Latin9,
            _ if name.ends_with("1252") => Self::Windows1252,
            _ => Self::Other,
        }
    }

    /// The Unicode number for `code`, or `None` if it is not known.
    pub(super) fn to_unicode(self, code: u32) -> Option<u32> {
        let changed = match (self, code) {
            (Self::Other, 0x80..) => return None,
            (Self::Latin9, _) => LATIN_9.iter().find(|(own, _)| *own == code).map(|&(_, to)| to),
            (Self::Windows1252, 0x80..=0x9F) => WINDOWS_1252.chars().nth(code as usize - 0x80),
            _ => None,
        };
        Some(changed.map_or(code, u32::from))
    }
}
