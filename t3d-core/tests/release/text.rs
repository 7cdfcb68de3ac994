//! Text in the built-in font and in loaded ones.

use t3d_core::{Align, Font, Rng, Surface, TextOptions, VerticalAlign};

use crate::random::{Depth, color, place};
use crate::{check, write_debug};

crate::at_both_depths!(plain_text, styled_text);

fn words(rng: &mut Rng) -> String {
    const UNUSUAL: [char; 14] =
        ['\n', '\n', '\n', '\t', '\r', '-', 'é', 'Æ', '★', '…', '语', '。', '\u{200B}', '\u{A0}'];
    let (length, unusual) =
        (*rng.pick(&[1, 9, 40, 40, 600]).unwrap(), *rng.pick(&[0.0, 0.1, 0.7]).unwrap());
    let mut character = || match () {
        () if rng.chance(unusual) => *rng.pick(&UNUSUAL).unwrap(),
        () if rng.chance(0.15) => ' ',
        () => char::from(rng.range(b'!'..=b'~')),
    };
    (0..length).map(|_| character()).collect()
}

fn style<'a, P: Depth>(rng: &mut Rng, font: &'a Font) -> TextOptions<'a, P> {
    use {Align::*, VerticalAlign::*};
    let mut options = TextOptions::default()
        .font(font)
        .align(*rng.pick(&[Left, Left, Center, Right]).unwrap())
        .vertical_align(*rng.pick(&[Top, Top, Middle, Bottom]).unwrap())
        .scale(*rng.pick(&[0, 1, 1, 1, 1, 2, 2, 3, 4, 5, 9, 70]).unwrap());
    if rng.chance(0.4) {
        options = options.wrap(rng.range(-5..250));
    }
    if rng.chance(0.3) {
        options = options.line_spacing(rng.range(-30..9));
    }
    if rng.chance(0.4) {
        options = options.shadow(color(rng));
    }
    if rng.chance(0.4) { options.outline(color(rng)) } else { options }
}

fn plain_text<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    screen.text(words(rng), place(rng, screen), color(rng));
    screen.text(format_args!("{} {:5.1}", words(rng), 2.5), place(rng, screen), color(rng));
}

fn styled_text<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let font = Font::default();
    for _ in 0..2 {
        screen.text_with(words(rng), place(rng, screen), color(rng), style(rng, &font));
    }
}

#[test]
fn measuring() {
    let font = Font::default();
    check("measuring", 400, |rng, sum| {
        write_debug(sum, style::<u8>(rng, &font).measure(words(rng)))
    });
}

#[cfg(feature = "fonts")]
mod loaded {
    use std::fmt::Write;

    use super::*;

    crate::at_both_depths!(loaded_fonts);

    /// Glyphs of noise, which may stick out of their line and overlap their neighbors.
    fn font(rng: &mut Rng) -> Font {
        let largest = *rng.pick(&[6, 9, 18, 40, 90]).unwrap();
        let mut bdf = format!(
            "STARTFONT 2.1\nFONTBOUNDINGBOX {largest} {largest} 0 -2\nSTARTPROPERTIES 2\n\
             FONT_ASCENT {largest}\nFONT_DESCENT 2\nENDPROPERTIES\nCHARS 12\n"
        );
        for character in "!+0AEMaeiz~语".chars() {
            let (w, h): (u32, u32) = (rng.range(1..=largest), rng.range(1..=largest));
            let (x, y, advance) = (rng.range(-4..4), rng.range(-9..9), rng.range(0..=w + 2));
            let code = u32::from(character);
            writeln!(
                bdf,
                "STARTCHAR c\nENCODING {code}\nDWIDTH {advance} 0\nBBX {w} {h} {x} {y}\nBITMAP"
            )
            .unwrap();
            for _ in 0..h {
                (0..w.div_ceil(8))
                    .for_each(|_| write!(bdf, "{:02X}", rng.next_u64() as u8).unwrap());
                bdf.push('\n');
            }
            bdf.push_str("ENDCHAR\n");
        }
        Font::from_bytes((bdf + "ENDFONT\n").as_bytes()).unwrap()
    }

    fn loaded_fonts<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
        let font = font(rng);
        let text = format!("A0+语 zME{}", words(rng));
        screen.text_with(text, place(rng, screen), color(rng), style(rng, &font));
    }
}
