//! Every drawing feature, a page at a time. Left and Right turn the pages; Escape quits.
//!
//! `cargo run --example gallery`, or with `-- --save FOLDER` to write each page as a PNG file.

mod art;
mod colors;
mod conversions;
mod layout;
mod maps;
mod page;
mod pages;
mod pictures;

use std::path::{Path, PathBuf};

use clap::Parser;
use t3d_core::Scaling;
use t3d_core::prelude::*;

use art::Art;
use layout::SCREEN;
use page::{Page, Scene};

/// The moment at which pages are saved.
const STILL_TICK: i32 = 40;

/// Shows every drawing feature of t3d.
#[derive(Parser)]
#[command(name = "gallery")]
struct Options {
    /// Open no window, and write each page to this folder as gallery-NAME.png
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
}

struct Gallery {
    art: Art,
    pages: Vec<Page>,
    current: usize,
    tick: i32,
}

impl Gallery {
    fn new() -> Result<Self, t3d_core::Error> {
        Ok(Self { art: Art::new()?, pages: pages::all(), current: 0, tick: 0 })
    }
}

/// The screen is 16-bit so that 8-bit panels with different palettes can show side by side.
impl Game<Rgb565> for Gallery {
    fn update(&mut self, cx: &mut Context) {
        let pressed =
            |key: Key, button: PadButton| cx.input().pressed(key) || cx.input().pressed(button);
        let count = self.pages.len();
        if pressed(Key::Right, PadButton::DPadRight) || pressed(Key::Space, PadButton::South) {
            (self.current, self.tick) = ((self.current + 1) % count, 0);
        } else if pressed(Key::Left, PadButton::DPadLeft) {
            (self.current, self.tick) = ((self.current + count - 1) % count, 0);
        } else if pressed(Key::Escape, PadButton::East) {
            cx.quit();
        }
        self.tick = (self.tick + 1) % (60 * 60 * 60);
        self.art.animate();
    }

    fn draw(&self, screen: &mut Surface<Rgb565>) {
        let scene = Scene { art: &self.art, tick: self.tick };
        self.pages[self.current].draw(screen, &scene, (self.current + 1, self.pages.len()));
    }
}

fn app() -> App {
    App::new("t3d gallery", SCREEN).scaling(Scaling::Fit)
}

fn main() -> Result<(), t3d_core::AnyError> {
    match Options::parse().save {
        Some(folder) => save_pages(&folder),
        None => Ok(app().run(|_| Ok(Gallery::new()?))?),
    }
}

fn save_pages(folder: &Path) -> Result<(), t3d_core::AnyError> {
    std::fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut run = app().headless(|_| Ok(Gallery::new()?))?;
    for index in 0..run.game().pages.len() {
        (run.game_mut().current, run.game_mut().tick) = (index, STILL_TICK);
        let name = run.game().pages[index].title.to_lowercase().replace(' ', "-");
        let path = folder.join(format!("gallery-{name}.png"));
        save_doubled(run.draw(), &path)?;
        println!("{}", path.display());
    }
    Ok(())
}

/// Writes an indexed file, which is far smaller, if that loses no color.
fn save_doubled(screen: &Surface<Rgb565>, path: &Path) -> Result<(), t3d_core::Error> {
    let mut doubled = Surface::filled((SCREEN.0 * 2, SCREEN.1 * 2), Rgb565::BLACK);
    doubled.blit_with(screen, (0, 0), BlitOptions::default().scale(2.0));
    let mut palette = Palette::default();
    let image = Image::from_bytes(&doubled.to_png(&palette)?)?;
    if palette.fit_images([&image], 0..=255) < 256 {
        Sprite::from(&image.map_to(&palette)).save_png(path, &palette)
    } else {
        doubled.save_png(path, &palette)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_visit_every_page_and_come_back() {
        let mut run = app().headless(|_| Ok(Gallery::new()?)).unwrap();
        let mut seen = Vec::new();
        for _ in 0..run.game().pages.len() {
            for tick in [0, 333, 215_999, STILL_TICK] {
                run.game_mut().tick = tick;
                run.draw();
            }
            assert!(!seen.contains(run.draw()), "page {} repeats another", seen.len());
            seen.push(run.draw().clone());
            run.tap(Key::Right);
            run.step(2).unwrap();
        }
        assert_eq!(run.game().current, 0);
    }
}
