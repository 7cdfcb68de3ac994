//! Reads the text pictures. `@name` starts one, and each letter is a color of the palette.

use t3d_core::Surface;

use crate::palette::{CLEAR, entry};

const FILES: [&str; 4] = [
    include_str!("pictures/actors.txt"),
    include_str!("pictures/letters.txt"),
    include_str!("pictures/props.txt"),
    include_str!("pictures/scenery.txt"),
];

pub(crate) fn picture(name: &str) -> Surface {
    let lines = FILES.iter().flat_map(|file| file.lines());
    let from_name = lines.skip_while(|line| line.strip_prefix('@') != Some(name));
    let rows: Vec<&str> =
        from_name.skip(1).take_while(|line| !line.is_empty() && !line.starts_with('@')).collect();
    let width = rows
        .iter()
        .map(|row| row.len())
        .max()
        .unwrap_or_else(|| panic!("no picture is named {name}"));
    Surface::from_fn((width as i32, rows.len() as i32), |x, y| {
        rows[y as usize].chars().nth(x as usize).map_or(CLEAR, entry)
    })
}
