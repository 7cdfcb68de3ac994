//! Small image files that ask for a great deal. Each loads or is refused in little memory.

use t3d_core::{Error, ErrorKind, Image, Sheet, Sprite, Surface};

use crate::write::{self, patch};

#[track_caller]
fn within<T>(mebibytes: u64, action: impl FnOnce() -> T) -> T {
    let mut result = None;
    let memory = allocation_counter::measure(|| result = Some(action())).bytes_max;
    assert!(memory <= mebibytes << 20, "took {memory} bytes");
    result.unwrap()
}

#[track_caller]
fn assert_too_large<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(cause), "{error}");
}

#[test]
fn a_picture_is_not_cut_into_millions_of_cells() {
    let picture = Sprite::opaque(&Surface::new((4096, 4096)));
    within(1, || {
        assert_too_large(Sheet::grid(&picture, (1, 1)), "262144 cells");
        assert_too_large(Sheet::template(&picture, (1, 1)), "262144 cells");
    });
    let endless = std::iter::repeat((0, 0));
    assert_too_large(within(8, || Sheet::template_cells(&picture, (1, 1), endless)), "cells");

    let frames = write::gif((512, 512), &[patch(0, &[1]), patch(0, &[2])]);
    let animation = Image::from_bytes(&frames).unwrap();
    assert_too_large(within(16, || animation.to_grid_sheet::<u8>((1, 1), 60)), "262144 cells");
}

#[test]
fn the_most_cells_fit_in_memory() {
    let picture = Sprite::opaque(&Surface::new((4096, 4096)));
    assert_eq!(within(200, || Sheet::grid(&picture, (8, 8))).unwrap().frames().len(), 1 << 18);
}

#[test]
fn gif_images_far_larger_than_the_screen_are_refused() {
    let claiming = |side| {
        let mut bytes = write::gif((1, 1), &[patch(0, &[1]), patch(0, &[2])]);
        let descriptor = bytes.iter().rposition(|&byte| byte == b',').unwrap();
        bytes.splice(descriptor + 5..descriptor + 9, write::words(&[side, side]));
        bytes
    };
    assert_too_large(within(1, || Image::from_bytes(&claiming(16_000))), "working memory");
}

#[cfg(feature = "aseprite")]
mod aseprite {
    use super::*;
    use crate::write::aseprite::*;
    use crate::write::{RED, zlib};

    /// A file whose later frames each hold `link`.
    fn linking(
        size: (u16, u16),
        bits: u16,
        first: Vec<Vec<u8>>,
        count: usize,
        link: Vec<u8>,
    ) -> Vec<u8> {
        let mut frames = vec![(1, vec![link]); count];
        frames[0].1 = first;
        file(size, bits, &frames)
    }

    /// The bytes that a load allocates in all, which shows how often it inflates.
    fn total_allocated(bytes: &[u8]) -> u64 {
        allocation_counter::measure(|| drop(Image::from_bytes(bytes).unwrap())).bytes_total
    }

    #[test]
    fn a_linked_cel_is_inflated_once() {
        // Half a megabyte of empty blocks, and then the pixels.
        let mut stream = zlib(&RED.repeat(64 * 64));
        stream.splice(2..2, [0, 0, 0, 0xFF, 0xFF].repeat(100_000));
        let first = vec![layer(VISIBLE, IMAGE_LAYER, 0), Cel::on(0).stream((64, 64), &stream)];
        let bytes = linking((1, 1), 32, first, 20_001, Cel::on(0).link(0));
        assert!(total_allocated(&bytes) < 32 << 20);
        assert_eq!(Image::from_bytes(&bytes).unwrap().to_rgba(20_000).unwrap(), RED);
    }

    #[test]
    fn a_tileset_is_inflated_once() {
        let tiles = Cel::on(0).tiles(&[1]);
        let first = vec![palette(), tileset(&[1; 1 << 18]), layer(VISIBLE, TILE_LAYER, 0)];
        // Inflating it for each frame would take 500 MiB.
        assert!(total_allocated(&linking((2, 2), 8, first, 2000, tiles)) < 64 << 20);
    }

    #[test]
    fn a_tile_layer_cannot_stand_for_any_number_of_pixels() {
        let tiles = Cel::on(0).tiles(&[0; 4000]);
        let chunks =
            vec![palette(), tileset_of(256, &[1; 1 << 16]), layer(VISIBLE, TILE_LAYER, 0), tiles];
        let bytes = file((1, 1), 8, &[(1, chunks)]);
        assert_too_large(within(1, || Image::from_bytes(&bytes)), "a tile layer");
    }

    #[test]
    fn many_large_cels_run_out_of_work() {
        let cel = Cel::on(0).pixels((2048, 2048), &vec![0; 2048 * 2048]);
        let chunks = [vec![palette(), layer(VISIBLE, IMAGE_LAYER, 0)], vec![cel; 200]].concat();
        let bytes = file((1, 1), 8, &[(1, chunks)]);
        assert_too_large(within(8, || Image::from_bytes(&bytes)), "limit of work");
    }

    #[test]
    fn many_links_to_one_cel_run_out_of_work() {
        let first = vec![
            palette(),
            layer(VISIBLE | BACKGROUND, IMAGE_LAYER, 0),
            Cel::on(0).pixels((4096, 256), &vec![1; 1 << 20]),
        ];
        let bytes = file((4096, 256), 8, &[(1, first), (1, vec![Cel::on(0).link(0); 20_000])]);
        assert_too_large(within(16, || Image::from_bytes(&bytes)), "limit of work");
    }

    #[test]
    fn groups_nest_only_so_deep() {
        let nested = |depth: u16| {
            let mut chunks: Vec<_> = (0..depth).map(|depth| layer(VISIBLE, GROUP, depth)).collect();
            chunks
                .extend([layer(VISIBLE, IMAGE_LAYER, depth), Cel::on(depth).pixels((1, 1), &RED)]);
            Image::from_bytes(&composing_groups(file((1, 1), 32, &[(1, chunks)])))
        };
        assert_eq!(nested(64).unwrap().to_rgba(0).unwrap(), RED);
        assert_too_large(nested(20_000), "64 groups");
    }
}
