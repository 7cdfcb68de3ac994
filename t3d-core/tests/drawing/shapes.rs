//! Lines, fills and ellipses, exact to the pixel for any coordinates.

use super::*;

fn wide(point: Point) -> [i128; 2] {
    [point.x.into(), point.y.into()]
}

fn is_on_line(from: Point, to: Point, pixel: [i128; 2]) -> bool {
    let (from, to) = (wide(from), wide(to));
    let distance = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
    let major = usize::from(distance[1] > distance[0]);
    let (n, i) = (distance[major].max(1), (pixel[major] - from[major]).abs());
    let along = |axis: usize| {
        from[axis] + (to[axis] - from[axis]).signum() * ((2 * i * distance[axis] + n) / (2 * n))
    };
    i <= distance[major] && pixel == [along(0), along(1)]
}

/// The rounded columns at which the closed edges meet row `y`, and those of the half-open ones.
fn crossings(vertices: &[Point], y: i128) -> (Vec<(i128, i128)>, Vec<i128>) {
    let (mut touches, mut crossings) = (Vec::new(), Vec::new());
    for (i, &vertex) in vertices.iter().enumerate() {
        let mut ends = [wide(vertex), wide(vertices[(i + 1) % vertices.len()])];
        ends.sort_by_key(|[x, y]| (*y, *x));
        let [[x0, y0], [x1, y1]] = ends;
        if y0 == y && y1 == y {
            touches.push((x0, x1));
        } else if (y0..=y1).contains(&y) {
            let x = x0 + (2 * (x1 - x0) * (y - y0) + y1 - y0).div_euclid(2 * (y1 - y0));
            touches.push((x, x));
            crossings.extend((y < y1).then_some(x));
        }
    }
    (touches, crossings)
}

/// From the outline's leftmost to its rightmost x on the row.
fn is_in_convex(vertices: &[Point], x: i128, y: i128) -> bool {
    let (touches, _) = crossings(vertices, y);
    touches.iter().any(|touch| touch.0 <= x) && touches.iter().any(|touch| touch.1 >= x)
}

fn is_in_polygon(vertices: &[Point], x: i128, y: i128) -> bool {
    let (touches, crossings) = crossings(vertices, y);
    touches.iter().any(|touch| (touch.0..=touch.1).contains(&x))
        || crossings.iter().filter(|&&crossing| crossing <= x).count() % 2 == 1
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_clipped_line_keeps_its_pixels(screen in screen(), from in point(), to in point()) {
        assert_draws(screen, |x, y| is_on_line(from, to, [x, y]).then_some(1), |screen| screen.line(from, to, 1));
    }

    #[test]
    fn a_line_from_far_away_is_exact(screen in screen(), far in (any::<i32>(), any::<i32>()), near in (0..140, 0..60)) {
        let (from, to) = (Point::from(far), Point::from(near) - Point::from(far));
        assert_draws(screen, |x, y| is_on_line(from, to, [x, y]).then_some(1), |screen| screen.line(from, to, 1));
    }

    #[test]
    fn triangles_follow_the_convex_rule(screen in screen(), corners in [point(), point(), point()]) {
        let [a, b, c] = corners;
        let is_flat = (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
        let rule = |x, y| is_in_convex(&corners, x, y).then_some(1);
        assert_draws(screen.clone(), |x, y| rule(x, y).filter(|_| !is_flat), |screen| screen.fill_triangle(a, b, c, 1));
        assert_draws(screen, rule, |screen| screen.fill_polygon(&corners, 1));
    }

    #[test]
    fn polygons_follow_the_even_odd_rule(screen in screen(), vertices in prop::collection::vec(point(), 0..8), coarse: bool) {
        // A coarse grid makes level edges and shared rows common.
        let vertices: Vec<_> = vertices.iter().map(|v| Point::new(v.x, if coarse { v.y & !7 } else { v.y })).collect();
        assert_draws(screen, |x, y| is_in_polygon(&vertices, x, y).then_some(1), |screen| screen.fill_polygon(&vertices, 1));
    }

    #[test]
    fn rectangles_are_half_open(screen in screen(), at in point(), size in (coordinate(), coordinate())) {
        let ([left, top], [w, h]) = (wide(at), wide(size.into()));
        let inside = |x, y, inset: i128| (left + inset..left + w - inset).contains(&x) && (top + inset..top + h - inset).contains(&y);
        let rect = Rect::at(at, size);
        assert_draws(screen.clone(), |x, y| inside(x, y, 0).then_some(1), |screen| screen.fill_rect(rect, 1));
        assert_draws(screen.clone(), |x, y| inside(x, y, 0).then_some(2), |screen| screen.remap_rect(rect, &[2; 256].into()));
        assert_draws(screen, |x, y| (inside(x, y, 0) && !inside(x, y, 1)).then_some(1), |screen| screen.stroke_rect(rect, 1));
    }

    #[test]
    fn an_ellipse_holds_the_pixels_within_its_radii_and_a_half(screen in screen(), center in point(), radii in (-1..40, -1..40)) {
        let ([cx, cy], [a, b]) = (wide(center), wide(radii.into()).map(|radius| 2 * radius + 1));
        let inside = |x: i128, y: i128| a > 0 && b > 0 && (2 * (x - cx) * b).pow(2) + (2 * (y - cy) * a).pow(2) <= (a * b).pow(2);
        let is_rim = |x, y| inside(x, y) && !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1));
        assert_draws(screen.clone(), |x, y| inside(x, y).then_some(1), |screen| screen.fill_ellipse(center, radii, 1));
        assert_draws(screen, |x, y| is_rim(x, y).then_some(1), |screen| screen.stroke_ellipse(center, radii, 1));
    }
}

#[test]
fn a_concave_polygon_keeps_its_notch_and_bottom_row() {
    let mut screen = Surface::new((7, 4));
    screen.fill_polygon(&[(0, 0), (3, 2), (6, 0), (6, 3), (0, 3)], 1);
    assert_eq!(screen, picture("1.....1\n111..11\n1111111\n1111111"));
}

#[test]
fn a_quad_is_split_from_its_second_corner_to_its_fourth() {
    let mut screen = Surface::new((5, 5));
    screen.fill_quad([(0, 0), (4, 2), (0, 4), (2, 2)], 1);
    assert_eq!(screen, picture("1....\n.11..\n..111\n.11..\n1...."));
}

#[test]
fn a_flood_follows_edges_but_not_corners_and_keeps_to_the_clip() {
    let mut screen = picture("..1....\n.1..11.\n1.1.1..\n..1...1");
    screen.set_clip((0, 0, 6, 4));
    screen.flood_fill((3, 3), 2);
    screen.flood_fill((3, 3), 2);
    assert_eq!(screen, picture("..1222.\n.12211.\n1.1212.\n..12221"));
}
