//! Text, through the public API.

#[cfg(feature = "fonts")]
mod bdf;
#[cfg(feature = "fonts")]
mod cost;
mod drawing;
mod grid;
#[cfg(feature = "fonts")]
mod kerning;
#[cfg(feature = "fonts")]
mod mutation;
#[cfg(feature = "fonts")]
mod truetype;
mod wrapping;

use t3d_core::{Surface, TextOptions};

/// Draws on a surface that is exactly as big as the text measures.
fn drawn(text: &str, options: TextOptions<'_>) -> Surface {
    let (width, height) = options.measure(text);
    let mut surface = Surface::new((width.max(1), height));
    surface.text_with(text, (0, 0), 1, options);
    surface
}

/// One string a row, with `.` for color 0, `#` for 1, and digits for the rest.
fn picture(surface: &Surface) -> Vec<String> {
    let row = |row: &[u8]| row.iter().map(|&pixel| b".#23456789"[pixel as usize] as char).collect();
    surface.pixels().chunks(surface.width() as usize).map(row).collect()
}
