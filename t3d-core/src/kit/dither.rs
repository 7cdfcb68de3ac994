//! The ordered dither that fades and lights share.

/// An 8x8 Bayer matrix, of the thresholds 0 to 63. Its top left 4x4, divided by 4, is one too.
pub(super) const BAYER: [[u8; 8]; 8] = {
    let mut matrix = [[0; 8]; 8];
    let mut cell = 0;
    while cell < 64 {
        let (y, mixed) = (cell / 8, (cell / 8) ^ (cell % 8));
        let mut bit = 0;
        while bit < 3 {
            let pair = (mixed >> bit & 1) << 1 | y >> bit & 1;
            matrix[cell / 8][cell % 8] |= (pair as u8) << (4 - 2 * bit);
            bit += 1;
        }
        cell += 1;
    }
    matrix
};
