//! The cases that draw, at either depth.

use t3d_core::{BlitOptions, Point, Polygon, Rect, Sprite, Surface, Vec2};

use crate::case::{Case, Depth};

const MASK_SIZE: (i32, i32) = (32, 24);

pub(crate) fn draw<P: Depth>(case: &Case) {
    let ink = P::from_low_bits(0x0101);
    let line = || {
        let [x1, y1, x2, y2] = case.ints("line");
        ((x1, y1), (x2, y2))
    };
    let polygon = || {
        let mut polygon = Polygon::new(case.vertices(), ink);
        polygon.translate(case.floats::<2>("pos"));
        polygon
    };
    let function = case.text("fn");
    match function.strip_suffix("16").unwrap_or(function) {
        "Draw_Line" => expect_mask(case, |screen| screen.line(line().0, line().1, ink)),
        "Draw_Clip_Line" => {
            expect_mask(case, |screen| screen.trimmed_line(line().0, line().1, ink))
        }
        "HLine" => expect_mask(case, |screen| {
            screen.hline(case.int("from"), case.int("to"), case.int("at"), ink)
        }),
        "VLine" => expect_mask(case, |screen| {
            screen.vline(case.int("from"), case.int("to"), case.int("at"), ink)
        }),
        "Draw_Polygon2D" => expect_mask(case, |screen| polygon().stroke(screen)),
        "Draw_Filled_Polygon2D" => {
            let polygon = polygon();
            let corners: Vec<_> =
                polygon.vertices.iter().map(|&at| truncated(at + polygon.pos)).collect();
            expect_fill(case, &corners, |screen| polygon.fill(screen));
        }
        "Draw_Triangle_2D" | "Draw_TriangleFP_2D" => {
            let corners = <[_; 3]>::try_from(case.vertices()).unwrap();
            let corners @ [a, b, c] = corners.map(|corner| truncated(corner.into()));
            let is_flat = (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
            let corners = if is_flat { &[][..] } else { &corners };
            expect_fill(case, corners, |screen| screen.fill_triangle(a, b, c, ink));
        }
        "Draw_Bitmap" => {
            let key = case.get("transparent").as_bool().unwrap().then(P::default);
            let mut screen = case.surface("dst");
            screen.blit(&Sprite::new(case.surface("src"), key), case.ints::<2>("at"));
            expect_rows(case, &screen);
        }
        "Copy_Bitmap" => {
            let options =
                BlitOptions::default().area(Rect::at(case.ints::<2>("src_at"), case.size()));
            let mut screen = case.surface::<P>("dst");
            screen.blit_with(&case.surface("src"), case.ints::<2>("at"), options);
            expect_rows(case, &screen);
        }
        "Scroll_Bitmap" => {
            let mut image = case.surface::<P>("src");
            image.scroll((case.int("dx"), 0));
            expect_rows(case, &image);
        }
        "Load_Image_Bitmap" => {
            let (image, at) = (case.surface::<P>("src"), case.ints::<2>("at"));
            let piece = match case.text("mode") {
                "cell" => image.cut_cell(at, case.size()),
                "abs" => image.cut(Rect::at(at, case.size())),
                mode => panic!("unknown mode {mode}"),
            };
            expect_rows(case, &piece.unwrap());
        }
        _ => panic!("{}: unknown fn {function}", case.text("id")),
    }
}

fn truncated(at: Vec2) -> Point {
    Point::new(at.x as i32, at.y as i32)
}

fn expect_rows<P: Depth>(case: &Case, surface: &Surface<P>) {
    let row = |y| surface.row(y).iter().map(|pixel| pixel.hex()).collect::<String>();
    case.expect("rows", (0..surface.height()).map(row).collect::<Vec<_>>());
}

/// 1 wherever `draw` changes a blank screen.
fn drawn_mask<P: Depth>(case: &Case, draw: impl FnOnce(&mut Surface<P>)) -> Surface {
    let mut screen = Surface::filled(MASK_SIZE, P::default());
    screen.set_clip(case.clip());
    draw(&mut screen);
    Surface::from_fn(MASK_SIZE, |x, y| u8::from(screen.pixel((x, y)) != Some(P::default())))
}

/// The rule for a convex shape: each row is filled from the outline's leftmost x to its rightmost,
/// both rounded to the nearest column.
fn expect_fill<P: Depth>(case: &Case, corners: &[Point], draw: impl Fn(&mut Surface<P>)) {
    expect_mask(case, &draw);
    let crossings = |y: i32| {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.filter(move |(a, b)| (a.y.min(b.y)..=a.y.max(b.y)).contains(&y)).map(move |(a, b)| {
            let run = f64::from((b.x - a.x) * (y - a.y)) / f64::from(b.y - a.y);
            // A level edge gives its start here, and the next edge gives its end.
            if a.y == b.y { a.x } else { a.x + (run + 0.5).floor() as i32 }
        })
    };
    let expected = Surface::from_fn(MASK_SIZE, |x, y| {
        let is_inside = crossings(y).any(|left| left <= x) && crossings(y).any(|right| right >= x);
        u8::from(is_inside && case.clip().contains((x, y)))
    });
    let actual = drawn_mask(case, draw);
    assert!(
        actual == expected,
        "{}: drew\n{}not\n{}",
        case.text("id"),
        actual.to_text(),
        expected.to_text()
    );
}

/// Each pixel of either picture must be within the case's tolerance of a pixel of the other.
fn expect_mask<P: Depth>(case: &Case, draw: impl FnOnce(&mut Surface<P>)) {
    let actual = drawn_mask(case, draw);
    let word = |y: i32| {
        u32::from_str_radix(case.expected("mask")[y as usize].as_str().unwrap(), 16).unwrap()
    };
    let expected = Surface::from_fn(MASK_SIZE, |x, y| (word(y) >> (31 - x) & 1) as u8);

    let tolerance = case.get("expect")["tol"].as_i64().unwrap_or(0) as i32;
    let pixels = |picture: &Surface| -> Vec<Point> {
        let all = (0..MASK_SIZE.1).flat_map(|y| (0..MASK_SIZE.0).map(move |x| Point::new(x, y)));
        all.filter(|&at| picture.pixel(at) == Some(1)).collect()
    };
    let is_near = |some: &[Point], others: &[Point]| {
        some.iter()
            .all(|a| others.iter().any(|b| (a.x - b.x).abs().max((a.y - b.y).abs()) <= tolerance))
    };
    let (ours, theirs) = (pixels(&actual), pixels(&expected));
    assert!(
        is_near(&ours, &theirs) && is_near(&theirs, &ours),
        "{}: drew\n{}not\n{}",
        case.text("id"),
        actual.to_text(),
        expected.to_text()
    );
}
