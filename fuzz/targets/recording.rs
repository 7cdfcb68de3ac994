#![no_main]

use t3d_core::ErrorKind;
use t3d_core::prelude::*;

struct Reader(Vec2);

impl Game for Reader {
    fn update(&mut self, cx: &mut Context) {
        self.0 += cx.direction() * if cx.is_fullscreen() { 2.0 } else { 1.0 };
    }

    fn draw(&self, screen: &mut Surface) {
        screen.set_pixel(self.0, 15);
    }
}

/// The input with its header's CRC put right, so that changed headers get past that check.
fn with_true_crc(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut end = 20usize;
    for _ in 0..3 {
        let length = u32::from_le_bytes(*bytes.get(end..)?.first_chunk()?);
        end = end.checked_add(length as usize)?.checked_add(4)?;
    }
    let (header, rest) = bytes.split_at_checked(end)?;
    Some([header, &crc32fast::hash(header).to_le_bytes(), rest.get(4..)?].concat())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Recording::from_bytes(bytes);
    let Some(Ok(recording)) = with_true_crc(bytes).map(|bytes| Recording::from_bytes(&bytes))
    else {
        return;
    };
    assert_eq!(Recording::from_bytes(&recording.to_bytes()).unwrap(), recording);
    assert_eq!(recording.map_events(|_, event| Some(event)).ticks(), recording.ticks());

    let (ticks, app) = (recording.ticks(), App::new(recording.game_name(), (4, 4)));
    let Ok(mut run) = app.replay(recording).headless(|_| Ok(Reader(Vec2::ZERO))) else { return };
    if let Err(error) = run.step_to_end() {
        assert_eq!(error.kind(), ErrorKind::Drift);
        run.step_to_end().unwrap();
    }
    assert_eq!(run.context().tick(), ticks);
});
