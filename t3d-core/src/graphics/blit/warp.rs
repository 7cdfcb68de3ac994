//! Scaled, transposed and rotated blits: each target pixel takes the source pixel under its center.

use super::mapping::{Mapping, trim};
use super::options::BlitOptions;
use super::straight::dither_phase;
use super::view::View;
use crate::graphics::kernel::{self, Lane, MAX_STRETCH_STEP, PaintSource, Rows, SLACK, Target};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Rect, WidePoint};

/// A warped picture that is also recolored passes through a buffer of this many pixels.
const SCRATCH_PIXELS: usize = 2048;
const SCRATCH_WIDTH: usize = 128;

/// The kernel that suits a mapping.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Stretch,
    Transpose,
    Sample,
}

impl Method {
    fn of(Mapping { u, v, .. }: &Mapping) -> Self {
        let is_unit = |step: i64| step.unsigned_abs() == 1 << 32;
        if !u.is_gentle() || !v.is_gentle() {
            Self::Sample
        } else if u.per_row == 0 && v.per_column == 0 && u.per_column.abs() <= MAX_STRETCH_STEP {
            Self::Stretch
        } else if u.per_column == 0 && v.per_row == 0 && is_unit(u.per_row) && is_unit(v.per_column)
        {
            Self::Transpose
        } else {
            Self::Sample
        }
    }

    /// Shrinks `area` to the picture, if that is a rectangle.
    fn fit(self, mapping: &Mapping, area: Area) -> Option<Area> {
        let (across, down) = match self {
            Self::Stretch => (&mapping.u, &mapping.v),
            Self::Transpose => (&mapping.v, &mapping.u),
            Self::Sample => return Some(area),
        };
        let columns = trim(area.left..area.right, |x| across.is_readable(x, 0));
        let rows = trim(area.top..area.bottom, |y| down.is_readable(0, y));
        area.intersection(Area {
            left: columns.start,
            top: rows.start,
            right: columns.end,
            bottom: rows.end,
        })
    }

    /// Copies the picture's `area`, which has been fitted, to `target`.
    fn copy<P: Lane>(
        self,
        mapping: &Mapping,
        area: Area,
        target: Target<'_, P>,
        source: Rows<'_, P>,
        key: Option<P>,
    ) {
        let (level, Mapping { u, v, .. }) = (kernel::level(), mapping);
        match self {
            Self::Stretch => {
                let start = mapping.source_at(area.left, area.top);
                kernel::stretch(level, target, source, start, [u.per_column, v.per_row], key);
            }
            Self::Transpose => {
                let upward = u.per_row < 0;
                let [x, y] =
                    mapping.source_at(area.left, if upward { area.bottom - 1 } else { area.top });
                let start =
                    source.start + (y >> 32) as usize * source.stride as usize + (x >> 32) as usize;
                let rows = Rows {
                    start,
                    stride: source.stride * v.per_column.signum() as isize,
                    ..source
                };
                kernel::transpose(level, target, rows, upward, key);
            }
            Self::Sample => {
                let spans = mapping.spans(area, target.stride);
                kernel::sample(
                    level,
                    target.pixels,
                    source,
                    [u.per_column, v.per_column],
                    area.size().1,
                    spans,
                    key,
                );
            }
        }
    }
}

/// Draws the `asked` part of the source, of which `readable` exists. `at` is on the surface.
#[inline(never)]
pub(super) fn draw<P: Pixel>(
    surface: &mut Surface<P>,
    source: &View<'_, P>,
    asked: Rect,
    readable: Area,
    at: WidePoint,
    options: &BlitOptions<'_, P>,
) {
    let source = source.with_key(options.key);
    let Some(mapping) = Mapping::new(asked, readable, source.origin, options) else { return };
    let corner = WidePoint { x: at.x - mapping.origin.x, y: at.y - mapping.origin.y };
    let clip = surface.clip_area().translated(-corner.x, -corner.y);
    let method = Method::of(&mapping);
    let Some(area) = mapping.bounds.intersection(clip).and_then(|area| method.fit(&mapping, area))
    else {
        return;
    };
    let rows = source.surface.rows_from(readable.top_left());
    if options.color.is_plain() && source.alpha.is_none() {
        let target = surface.target(area.translated(corner.x, corner.y));
        return method.copy(&mapping, area, target, rows, source.key);
    }

    let (mut pixels, mut alphas) = (Scratch::new(), None);
    let alpha_rows = source.alpha.map(|alpha| alpha.rows_from(readable.top_left()));
    // Beside a slanted picture, the buffer must hold something that is not drawn.
    let has_gaps = method == Method::Sample;
    if alpha_rows.is_some() || (has_gaps && source.key.is_none()) {
        alphas = Some(Scratch::new());
    }
    for part in parts_of(area) {
        if let Some(alphas) = &mut alphas {
            let target = alphas.target(part, has_gaps.then_some(0));
            match alpha_rows {
                Some(alpha_rows) => method.copy(&mapping, part, target, alpha_rows, None),
                None => {
                    let spans = (0..target.height)
                        .map(mapping.spans(part, target.stride))
                        .map(|(span, _)| span);
                    kernel::fill_spans(kernel::level(), target.pixels, spans, u8::MAX);
                }
            }
        }
        method.copy(
            &mapping,
            part,
            pixels.target(part, source.key.filter(|_| has_gaps)),
            rows,
            None,
        );
        let on_surface = part.translated(corner.x, corner.y);
        let warped = PaintSource {
            rows: pixels.rows(part),
            alpha: alphas.as_ref().map(|alphas| alphas.rows(part)),
            key: source.key,
            mirror: false,
            dither_phase: dither_phase(on_surface, at),
        };
        P::paint(kernel::level(), surface.target(on_surface), &warped, &options.color);
    }
}

/// Pieces of `area` that each fit a [`Scratch`].
fn parts_of(area: Area) -> impl Iterator<Item = Area> {
    let width = area.size().0.min(SCRATCH_WIDTH);
    let height = SCRATCH_PIXELS / scratch_stride(width);
    (area.top..area.bottom).step_by(height).flat_map(move |top| {
        (area.left..area.right).step_by(width).map(move |left| Area {
            left,
            top,
            right: area.right.min(left + width as i64),
            bottom: area.bottom.min(top + height as i64),
        })
    })
}

/// Whole vectors, so that no row's load waits for the store of the row before it.
fn scratch_stride(width: usize) -> usize {
    width.next_multiple_of(32)
}

#[repr(align(64))]
struct Scratch<P>([P; SCRATCH_PIXELS + SLACK]);

impl<P: Lane> Scratch<P> {
    #[inline(always)]
    fn new() -> Self {
        Self([P::default(); _])
    }

    fn target(&mut self, area: Area, background: Option<P>) -> Target<'_, P> {
        let (width, height) = area.size();
        let stride = scratch_stride(width);
        if let Some(background) = background {
            self.0[..stride * height].fill(background);
        }
        Target { pixels: &mut self.0, stride, width, height }
    }

    fn rows(&self, area: Area) -> Rows<'_, P> {
        Rows { pixels: &self.0, start: 0, stride: scratch_stride(area.size().0) as isize }
    }
}
