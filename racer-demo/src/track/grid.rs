//! The text format of a track: a grid of tile symbols.

use std::fmt;

use t3d_core::Point;

use super::tile::Tile;
use crate::text;

/// The most tiles across or down. The terrain takes 40 kB a tile.
pub const MAX_TILES: usize = 20;

/// What is wrong with a track, and where in its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrackError {
    place: Place,
    message: String,
}

impl fmt::Display for TrackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { line, column } = self.place;
        write!(f, "line {line}, column {column}: {}", self.message)
    }
}

impl std::error::Error for TrackError {}

/// A character of the text, counted from 1 as editors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn error(self, message: impl Into<String>) -> TrackError {
        TrackError { place: self, message: message.into() }
    }
}

/// Rows of equal length, not yet known to hold a circuit.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    rows: Vec<Vec<(Tile, Place)>>,
}

impl Grid {
    pub(super) fn parse(source: &str) -> Result<Grid, TrackError> {
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (index, (line, content)) in text::content_lines(source).enumerate() {
            let column = content.chars().take_while(|&c| text::is_blank(c)).count() + 1;
            let place = Place { line, column };
            match text::version(content) {
                Some("1") if index == 0 => continue,
                Some(other) if index == 0 => {
                    return Err(place.error(format!(
                        "this game reads tracks of version 1, not version {other:?}"
                    )));
                }
                Some(_) => return Err(place.error("the version must come before the grid, once")),
                None => {}
            }
            if rows.len() == MAX_TILES {
                return Err(place.error(format!("a track has at most {MAX_TILES} rows")));
            }
            let row = parse_row(line, content)?;
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                let past_end = content.trim_end_matches(text::is_blank).chars().count() + 1;
                let column = row.get(first.len()).map_or(past_end, |(_, place)| place.column);
                return Err(Place { line, column }.error(format!(
                    "this row has {} tiles, but the first has {}",
                    row.len(),
                    first.len()
                )));
            }
            rows.push(row);
        }
        if rows.is_empty() {
            return Err(Place { line: 1, column: 1 }.error("there is no grid of tiles"));
        }
        Ok(Grid { rows })
    }

    /// Columns and rows.
    pub(super) fn size(&self) -> (i32, i32) {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub(super) fn tile(&self, cell: Point) -> Option<Tile> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        Some(row.get(usize::try_from(cell.x).ok()?)?.0)
    }

    /// Every cell with its tile, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Point, Tile)> {
        (0..).zip(&self.rows).flat_map(|(y, row)| {
            (0..).zip(row).map(move |(x, &(tile, _))| (Point::new(x, y), tile))
        })
    }

    /// An error that points at the symbol of `cell`.
    pub(super) fn error_at(&self, cell: Point, message: impl Into<String>) -> TrackError {
        self.rows[cell.y as usize][cell.x as usize].1.error(message)
    }
}

/// The grid in its canonical form: no comments or spaces, and one letter case.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.rows {
            let symbols: String = row.iter().map(|(tile, _)| tile.symbol()).collect();
            writeln!(f, "{symbols}")?;
        }
        Ok(())
    }
}

fn parse_row(line: usize, content: &str) -> Result<Vec<(Tile, Place)>, TrackError> {
    let mut row = Vec::new();
    for (column, symbol) in (1..).zip(content.chars()).filter(|&(_, c)| !text::is_blank(c)) {
        let place = Place { line, column };
        let tile = Tile::from_symbol(symbol).ok_or_else(|| {
            place.error(format!("unknown tile {symbol:?}; the tiles are 0 to 9 and g"))
        })?;
        if row.len() == MAX_TILES {
            return Err(place.error(format!("a row has at most {MAX_TILES} tiles")));
        }
        row.push((tile, place));
    }
    Ok(row)
}
