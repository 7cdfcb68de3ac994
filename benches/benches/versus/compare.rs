//! Checks that a peer did the same work as t3d.

use t3d_benches::figures::Shape;
use t3d_benches::scene::SCREEN;
use t3d_benches::{Job, Output};
use t3d_core::Surface;

/// So few turned sprites hardly overlap, and can be compared closely.
const FEW: usize = 20;

/// Exact, except where each library rounds in its own way.
pub(crate) fn compare(job: &Job, ours: &Output, theirs: &Output) -> Result<(), String> {
    use Shape::*;
    match (ours, theirs) {
        _ if ours == theirs => Ok(()),
        (
            Output::Sound { level, slope },
            Output::Sound { level: their_level, slope: their_slope },
        ) => {
            within("level", f64::from(their_level / level - 1.0).abs(), 0.05)?;
            within("pitch", f64::from(their_slope / slope - 1.0).abs(), 0.05)
        }
        (Output::Pixels(ours), Output::Pixels(theirs)) if ours.len() == theirs.len() => match job {
            Job::Rotate(_, draws, _) if draws.len() <= FEW => same_within_a_pixel(ours, theirs),
            Job::Rotate(..) | Job::Lines(_) | Job::Triangles(_) => same_coverage(ours, theirs),
            Job::Scale(..)
            | Job::Shapes(
                FillCircle | StrokeCircle | FillEllipse | StrokeEllipse | FillPolygon
                | StrokePolygon,
                _,
            ) => same_within_a_pixel(ours, theirs),
            Job::Fit(picture, size) => same_at_centers(picture.size(), *size, ours, theirs),
            Job::Opacity(..) | Job::Alpha(..) => same_shades(ours, theirs),
            _ => Err("not identical".to_owned()),
        },
        _ => Err("not identical".to_owned()),
    }
}

/// A disc covers the same pixels at every angle, so the angles are checked on a few half discs.
pub(crate) fn lopsided(job: &Job) -> Option<Job> {
    let Job::Rotate(disc, draws, scale) = job else { return None };
    let is_drawn = |x: i32, y: i32| x < disc.width() / 2 && disc.row(y)[x as usize] != 0;
    let half = Surface::from_fn(disc.size(), |x, y| is_drawn(x, y).into());
    Some(Job::Rotate(half, draws[..FEW].to_vec(), *scale))
}

fn within(what: &str, share: f64, allowed: f64) -> Result<(), String> {
    if share <= allowed { Ok(()) } else { Err(format!("{what} by {:.1}%", share * 100.0)) }
}

fn same_coverage(ours: &[u32], theirs: &[u32]) -> Result<(), String> {
    let count = |test: fn(bool, bool) -> bool| {
        ours.iter().zip(theirs).filter(|&(&a, &b)| test(a != 0, b != 0)).count() as f64
    };
    within("coverage", count(|a, b| a != b) / count(|a, b| a || b), 0.05)
}

/// About as many pixels are drawn, and nearly all have their color at or beside the same place in
/// the other picture.
fn same_within_a_pixel(ours: &[u32], theirs: &[u32]) -> Result<(), String> {
    let drawn = |pixels: &[u32]| pixels.iter().filter(|&&pixel| pixel != 0).count() as f64;
    within("the number of pixels", (drawn(theirs) / drawn(ours) - 1.0).abs(), 0.05)?;
    let width = SCREEN.0 as isize;
    let neighbors = [-width, 0, width].map(|row| [row - 1, row, row + 1]);
    for (some, others) in [(ours, theirs), (theirs, ours)] {
        let is_matched = |at: usize| {
            neighbors
                .as_flattened()
                .iter()
                .any(|&step| others.get(at.wrapping_add_signed(step)) == Some(&some[at]))
        };
        let strays = (0..some.len()).filter(|&at| some[at] != 0 && !is_matched(at)).count();
        within("places", strays as f64 / drawn(some), 0.05)?;
    }
    Ok(())
}

/// The peers mix 16-bit colors with five bits of alpha, and round down.
fn same_shades(ours: &[u32], theirs: &[u32]) -> Result<(), String> {
    let channels = |pixel: u32| {
        [(pixel >> 11) as f64 / 31.0, (pixel >> 5 & 63) as f64 / 63.0, (pixel & 31) as f64 / 31.0]
    };
    let differences = ours
        .iter()
        .zip(theirs)
        .flat_map(|(&a, &b)| [0, 1, 2].map(|n| (channels(a)[n] - channels(b)[n]).abs()));
    within("the mean channel", differences.sum::<f64>() / (3 * ours.len()) as f64, 0.05)
}

/// t3d mixes the colors at each seam, and the peers do not. So the pictures are compared in the
/// middle of each enlarged pixel.
fn same_at_centers(
    small: (i32, i32),
    large: (i32, i32),
    ours: &[u32],
    theirs: &[u32],
) -> Result<(), String> {
    let center = |n: i32, from: i32, to: i32| (2 * n + 1) * to / (2 * from);
    let index =
        |x, y| (center(y, small.1, large.1) * large.0 + center(x, small.0, large.0)) as usize;
    let mut centers = (0..small.1).flat_map(|y| (0..small.0).map(move |x| index(x, y)));
    if centers.all(|at| ours[at] == theirs[at]) {
        Ok(())
    } else {
        Err("not identical between the seams".to_owned())
    }
}
