//! Slices, pivots, and cutting an animation into a grid.

use t3d_core::{Animation, Bob, ErrorKind, Image, Point, Rect, Rgb565, Sheet, Surface};

use crate::aseprite::animation;
use crate::write::aseprite::*;

/// Four frames of 4x4, each with one pixel of index 1 at (1, 0).
pub(crate) fn sliced() -> Vec<u8> {
    let first = vec![
        palette(),
        layer(VISIBLE, IMAGE_LAYER, 0),
        Cel { x: 1, ..Cel::on(0) }.pixels((1, 1), &[1]),
        slice("panel", NINE_PATCH, &[&[0, 1, 0, 3, 4, 1, 1, 1, 2]]),
        slice(
            "feet",
            PIVOT,
            &[&[1, 1, 1, 2, 2, 1, 2], &[2, 0, 0, 0, 0, 0, 0], &[3, -1, 0, 2, 2, 2, 0]],
        ),
    ];
    let linked = (1, vec![Cel { x: 1, ..Cel::on(0) }.link(0)]);
    file((4, 4), 8, &[(1, first), linked.clone(), linked.clone(), linked])
}

#[test]
fn a_slice_holds_from_each_key_to_the_next() {
    let image = Image::from_bytes(&sliced()).unwrap();
    let names = |frame| image.slices(frame).map(|slice| slice.name).collect::<Vec<_>>().join(" ");
    assert_eq!([0, 1, 2, 3, 4].map(names), ["panel", "panel feet", "panel", "panel feet", ""]);

    let panel = image.slice("panel", 2).unwrap();
    assert_eq!(panel.bounds, Rect::new(1, 0, 3, 4));
    assert_eq!((panel.nine_patch, panel.pivot), (Some(Rect::new(1, 1, 1, 2)), None));
    let feet = image.slice("feet", 3).unwrap();
    assert_eq!((feet.bounds, feet.pivot), (Rect::new(-1, 0, 2, 2), Some(Point::new(2, 0))));
    assert_eq!(
        image.slice("feet", 0).unwrap_err().to_string(),
        r#"frame 0 has no slice "feet"; it has ["panel"]"#
    );
}

#[test]
fn a_pivot_becomes_the_origin_only_when_asked() {
    let image = Image::from_bytes(&sliced()).unwrap();
    assert_eq!(image.to_sprite::<u8>().origin(), None);
    let pivoted = image.with_origin_from("feet").unwrap().map_to(&image.palette());
    assert!(pivoted.slices(1).eq(image.slices(1)));

    let sheet = pivoted.to_sheet::<Rgb565>(60);
    let origins: Vec<_> = sheet.frames().iter().map(|frame| frame.origin().unwrap()).collect();
    assert_eq!(origins, [(2, 3), (2, 3), (2, 3), (1, 0)].map(Point::from));
    let cells: Sheet = pivoted.to_grid_sheet((2, 4), 60).unwrap();
    assert_eq!(cells.frames()[7].origin(), Some(Point::new(1, 0)));

    let (mut bob, mut screen) = (Bob::from(&pivoted), Surface::new((4, 2)));
    bob.pos = (3.0, 4.0).into();
    bob.draw(&mut screen);
    assert_eq!(screen.to_text(), "....\n..1.\n");
    assert_eq!(
        image.with_origin_from("panel").unwrap_err().to_string(),
        r#"no slice "panel" has a pivot; those with one are ["feet"]"#
    );
}

#[test]
fn a_grid_keeps_every_frame_and_tag() {
    let image = Image::from_bytes(&animation()).unwrap();
    let sheet: Sheet = image.to_grid_sheet((1, 1), 40).unwrap();
    let cells: Vec<_> = sheet.frames().iter().map(|cell| cell.surface().pixels()[0]).collect();
    assert_eq!(cells, [1, 0, 2, 3, 0, 1]);

    let timed = |frames: &[(usize, u32)]| Animation::timed(&sheet, frames.to_vec()).unwrap();
    assert_eq!(sheet.animation("reverse").unwrap(), timed(&[(4, 1), (2, 2), (0, 4)]));
    assert_eq!(
        sheet.cell_animation("twice", 1).unwrap(),
        timed(&[(3, 2), (5, 1), (3, 2), (5, 1)]).one_shot()
    );
    assert_eq!(sheet.cell_animation("forward", 2).unwrap_err().kind(), ErrorKind::Invalid);
    assert!(image.to_grid_sheet::<u8>((3, 1), 40).is_err());

    let whole: Sheet = image.to_grid_sheet(image.size(), 40).unwrap();
    assert!(whole.animations().eq(image.to_sheet::<u8>(40).animations()));
}
