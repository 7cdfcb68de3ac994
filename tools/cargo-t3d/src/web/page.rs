//! Puts a game into one HTML file.

use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::bindgen::Bound;

const PAGE: &str = include_str!("page.html");
/// The ASCII that is not a digit of base 116: what HTML, editors or terminals would act on or change.
/// The page has the same list.
const NOT_DIGITS: &[u8] = b"\0\t\n\x0b\x0c\r\x1a\x1b &<\x7f";

pub(super) fn render(title: &str, game: &Bound, licenses: &str) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&game.module)?;
    let module = to_base_116(&gzip.finish()?);

    // In one pass, since the game's own text may look like a placeholder.
    let mut page = String::new();
    for part in PAGE.split("{{") {
        let (placeholder, rest) = part.split_once("}}").unwrap_or(("", part));
        match placeholder {
            "title" => page += &escape_text(title),
            "module" => page += &module,
            "script" => page += &escape_script(&game.script),
            "licenses" => page += &escape_text(licenses),
            _ => {}
        }
        page += rest;
    }
    Ok(page)
}

/// Writes each six bytes as seven digits, least significant first. Base 64 would need eight.
fn to_base_116(bytes: &[u8]) -> String {
    let digits: Vec<u8> = (0..128).filter(|byte| !NOT_DIGITS.contains(byte)).collect();
    let mut text = String::new();
    for group in bytes.chunks(6) {
        let mut value = group.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        for _ in 0..=group.len() {
            text.push(digits[(value % 116) as usize].into());
            value /= 116;
        }
    }
    text
}

fn escape_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Hides what would end a script element early. That can only be in a string, a pattern or a comment.
fn escape_script(script: &str) -> String {
    let mut parts = script.split('<');
    let mut escaped = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_end_tag = part.get(..7).is_some_and(|tag| tag.eq_ignore_ascii_case("/script"));
        escaped += if is_end_tag || part.starts_with("!--") { "\\x3C" } else { "<" };
        escaped += part;
    }
    escaped
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn from_base_116(text: &str) -> Vec<u8> {
        let digit = |&byte: &u8| (0..byte).filter(|below| !NOT_DIGITS.contains(below)).count();
        let mut bytes = Vec::new();
        for group in text.as_bytes().chunks(7) {
            let value = group.iter().rev().fold(0, |value, byte| value * 116 + digit(byte) as u64);
            bytes.extend(&value.to_le_bytes()[..group.len() - 1]);
        }
        bytes
    }

    #[test]
    fn bytes_of_any_length_become_text_that_html_leaves_alone() {
        for bytes in [[0; 256], [255; 256], std::array::from_fn(|index| index as u8)] {
            for length in (0..8).chain([256]) {
                let text = to_base_116(&bytes[..length]);
                assert!(!text.contains(['\0', '\r', '\n', '<']) && text.is_ascii());
                assert_eq!(from_base_116(&text), bytes[..length]);
            }
        }
    }

    #[test]
    fn the_page_holds_the_module_compressed() {
        let game = Bound { module: b"\0asm".repeat(100_000), script: String::new() };
        let page = render("Cave", &game, "").unwrap();
        assert!(page.len() < 10_000 && !page.contains("{{"));

        let text = page.split("id=\"t3d-module\">").nth(1).unwrap().split('<').next().unwrap();
        let (gzip, mut module) = (from_base_116(text), Vec::new());
        flate2::read::GzDecoder::new(&gzip[..]).read_to_end(&mut module).unwrap();
        assert_eq!(module, game.module);
    }

    #[test]
    fn nothing_in_the_game_can_end_its_element() {
        let script = "if (a < b) f('</SCRIPT><!--{{title}}');".into();
        let page = render("<A&B>", &Bound { module: Vec::new(), script }, "</div>").unwrap();
        assert!(page.contains(r"if (a < b) f('\x3C/SCRIPT>\x3C!--{{title}}');"));
        assert!(page.contains("<title>&lt;A&amp;B></title>") && page.contains("&lt;/div>"));
    }
}
