//! Puts a game into one HTML file.

use std::io::Write;

use anyhow::Result;
use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::bindgen::Bound;

const PAGE: &str = include_str!("page.html");

pub(super) fn render(title: &str, game: &Bound, licenses: &str) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&game.module)?;
    let module = BASE64_STANDARD.encode(gzip.finish()?);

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

    #[test]
    fn the_page_holds_the_module_compressed() {
        let game = Bound { module: b"\0asm".repeat(100_000), script: String::new() };
        let page = render("Cave", &game, "").unwrap();
        assert!(page.len() < 10_000 && !page.contains("{{"));

        let text = page.split("id=\"t3d-module\">").nth(1).unwrap().split('<').next().unwrap();
        let (gzip, mut module) = (BASE64_STANDARD.decode(text).unwrap(), Vec::new());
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
