//! Reads just enough of each module format to tell how large it is when unpacked.

use std::collections::BTreeMap;

use crate::decode::file_type::{ModuleType, mod_channels};

/// The number of the effect `Exy` in MOD and XM, and of `Sxy` in S3M and IT.
const EFFECT_E: u8 = 14;
const EFFECT_S: u8 = 19;

pub(super) struct Outline<'a> {
    kind: ModuleType,
    /// How many xmrs stores in each row.
    pub(super) channels: usize,
    pub(super) orders: &'a [u8],
    pub(super) patterns: Vec<PackedPattern<'a>>,
    /// The rows played for an order that names no pattern.
    pub(super) missing_rows: u64,
    /// Instruments and samples together.
    pub(super) instruments: u64,
    pub(super) sample_bytes: u64,
}

pub(super) struct PackedPattern<'a> {
    rows: u64,
    bytes: &'a [u8],
}

impl PackedPattern<'_> {
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }
}

/// A pattern's size, and the effects that make it last longer.
#[derive(Default)]
pub(super) struct Pattern {
    pub(super) rows: u64,
    pub(super) delay_rows: u64,
    pub(super) loops: Vec<LoopCommand>,
    /// xmrs makes a *clip* of each stretch of a channel that keeps to one instrument.
    pub(super) clips: u64,
    instruments_by_channel: BTreeMap<usize, u8>,
}

pub(super) struct LoopCommand {
    pub(super) row: u64,
    pub(super) channel: usize,
    /// 0 marks the start of a loop.
    pub(super) repeats: u8,
}

/// `None` if the file is cut short.
pub(super) fn read(kind: ModuleType, bytes: &[u8]) -> Option<Outline<'_>> {
    let mut outline = Outline {
        kind,
        channels: 0,
        orders: &[],
        patterns: Vec::new(),
        missing_rows: 0,
        instruments: 0,
        sample_bytes: bytes.len() as u64,
    };
    match kind {
        ModuleType::Mod => outline.read_mod(bytes)?,
        ModuleType::Xm => outline.read_xm(bytes)?,
        ModuleType::S3m => outline.read_s3m(bytes)?,
        ModuleType::It => outline.read_it(bytes)?,
    }
    Some(outline)
}

impl<'a> Outline<'a> {
    fn read_mod(&mut self, bytes: &'a [u8]) -> Option<()> {
        let (song, first_pattern, channels) = match mod_channels(bytes) {
            Some(channels) => (950, 1084, channels),
            None => (470, 600, 4),
        };
        let table = bytes.get(song + 2..song + 130)?;
        self.channels = channels;
        self.orders = &table[..usize::from(bytes[song]).min(128)];
        self.missing_rows = 64;
        let count = 1 + usize::from(*table.iter().max()?);
        let patterns = bytes.get(first_pattern..)?.chunks(64 * 4 * channels).take(count);
        self.patterns.extend(patterns.map(|bytes| PackedPattern { rows: 64, bytes }));
        Some(())
    }

    fn read_xm(&mut self, bytes: &'a [u8]) -> Option<()> {
        self.channels = word(bytes, 68)?.max(1);
        self.orders = bytes.get(80..)?.get(..word(bytes, 64)?)?;
        self.missing_rows = 64;
        self.instruments = word(bytes, 72)? as u64;
        // A sample whose data is cut short is padded, and a sample header takes only 40 bytes.
        self.sample_bytes *= 4;
        let mut rest = bytes.get(60..)?.get(long(bytes, 60)?.max(20)..)?;
        for _ in 0..word(bytes, 70)? {
            let (rows, length) = (word(rest, 5)?, word(rest, 7)?);
            let bytes;
            (bytes, rest) = rest.get(long(rest, 0)?..)?.split_at_checked(length)?;
            self.patterns
                .push(PackedPattern { rows: if rows == 0 { 64 } else { rows as u64 }, bytes });
        }
        // xmrs adds empty patterns until there are as many as orders.
        while self.patterns.len() < self.orders.len() {
            self.patterns.push(PackedPattern { rows: 64, bytes: &[] });
        }
        Some(())
    }

    fn read_s3m(&mut self, bytes: &'a [u8]) -> Option<()> {
        let (orders, rest) = bytes.get(96..)?.split_at_checked(word(bytes, 32)?)?;
        let (samples, rest) = rest.split_at_checked(2 * word(bytes, 34)?)?;
        let patterns = rest.get(..2 * word(bytes, 36)?)?;
        let follow = |pointer: &[u8]| match word(pointer, 0)? {
            0 => Some(&[][..]),
            paragraph => bytes.get(16 * paragraph..),
        };
        (self.channels, self.orders) = (32, orders);
        self.instruments = samples.len() as u64 / 2;
        // Many samples may point at the same bytes, and each gets its own copy.
        for header in samples.chunks(2).filter_map(follow) {
            self.sample_bytes += (2 * long(header, 16).unwrap_or(0) as u64).min(bytes.len() as u64);
        }
        for pointer in patterns.chunks(2) {
            let pattern = follow(pointer)?;
            let packed = pattern.get(2..).unwrap_or_default();
            let bytes = &packed[..packed.len().min(word(pattern, 0).unwrap_or(0))];
            self.patterns
                .push(PackedPattern { rows: if bytes.is_empty() { 1 } else { 64 }, bytes });
        }
        Some(())
    }

    fn read_it(&mut self, bytes: &'a [u8]) -> Option<()> {
        const HAS_DATA: u8 = 1;
        const IS_16_BIT: u8 = 2;
        const IS_STEREO: u8 = 4;
        let (orders, rest) = bytes.get(192..)?.split_at_checked(word(bytes, 32)?)?;
        let (instruments, rest) = rest.split_at_checked(4 * word(bytes, 34)?)?;
        let (samples, rest) = rest.split_at_checked(4 * word(bytes, 36)?)?;
        let patterns = rest.get(..4 * word(bytes, 38)?)?;
        (self.channels, self.orders) = (64, orders);
        self.instruments = (instruments.len() + samples.len()) as u64 / 4;
        for pointer in samples.chunks(4) {
            let header = bytes.get(long(pointer, 0)?..)?;
            let (flags, frames) = (*header.get(18)?, long(header, 48)? as u64);
            if flags & HAS_DATA != 0 {
                self.sample_bytes += frames << (flags & (IS_16_BIT | IS_STEREO)).count_ones();
            }
        }
        for pointer in patterns.chunks(4) {
            self.patterns.push(match long(pointer, 0)? {
                0 => PackedPattern { rows: 1, bytes: &[] },
                offset => {
                    let pattern = bytes.get(offset..)?;
                    let bytes = pattern.get(8..)?.get(..word(pattern, 0)?)?;
                    PackedPattern { rows: word(pattern, 2)? as u64, bytes }
                }
            });
        }
        Some(())
    }

    pub(super) fn unpack(&self, packed: &PackedPattern<'_>) -> Pattern {
        let mut pattern = Pattern { rows: packed.rows, ..Pattern::default() };
        let mut bytes = packed.bytes.iter().copied();
        // Each of these stops with `None` when the bytes run out.
        match self.kind {
            ModuleType::Mod => pattern.scan_mod(&mut bytes, self.channels),
            ModuleType::Xm => pattern.scan_xm(&mut bytes, self.channels),
            ModuleType::S3m => pattern.scan_s3m(&mut bytes),
            ModuleType::It => pattern.scan_it(&mut bytes),
        };
        pattern
    }
}

impl Pattern {
    fn scan_mod(&mut self, bytes: &mut impl Iterator<Item = u8>, channels: usize) -> Option<()> {
        for cell in 0.. {
            let (first, third, parameter) = (bytes.next()?, bytes.nth(1)?, bytes.next()?);
            self.add_instrument(cell % channels, first & 0xf0 | third >> 4);
            if third & 0x0f == EFFECT_E {
                self.add_effect_e((cell / channels) as u64, cell % channels, parameter);
            }
        }
        None
    }

    fn scan_xm(&mut self, bytes: &mut impl Iterator<Item = u8>, channels: usize) -> Option<()> {
        for cell in 0.. {
            // A first byte with its top bit set says which of the five fields follow. Any other
            // is the first field itself.
            let first = bytes.next()?;
            let present = if first & 0x80 == 0 { 0b1_1110 } else { first };
            let mut fields = [0; 5];
            for (bit, field) in fields.iter_mut().enumerate() {
                if present >> bit & 1 == 1 {
                    *field = bytes.next()?;
                }
            }
            let row = (cell / channels) as u64;
            self.rows = self.rows.max(row + 1);
            self.add_instrument(cell % channels, fields[1]);
            if let [.., EFFECT_E, parameter] = fields {
                self.add_effect_e(row, cell % channels, parameter);
            }
        }
        None
    }

    fn scan_s3m(&mut self, bytes: &mut impl Iterator<Item = u8>) -> Option<()> {
        // A parameter of 0 stands for the channel's last one.
        let mut parameters = [0; 32];
        for row in 0..self.rows {
            while let present @ 1.. = bytes.next()? {
                let channel = usize::from(present & 31);
                let instrument = if present & 0x20 != 0 { bytes.nth(1)? } else { 0 };
                self.add_instrument(channel, instrument);
                if present & 0x40 != 0 {
                    let _volume = bytes.next()?;
                }
                if present & 0x80 != 0 {
                    let (effect, parameter) = (bytes.next()?, bytes.next()?);
                    if parameter != 0 {
                        parameters[channel] = parameter;
                    }
                    if effect == EFFECT_S {
                        self.add_effect_s(row, channel, parameters[channel]);
                    }
                }
            }
        }
        None
    }

    fn scan_it(&mut self, bytes: &mut impl Iterator<Item = u8>) -> Option<()> {
        const NEW_EFFECT: u8 = 0x08;
        const SAME_EFFECT: u8 = 0x80;
        let (mut masks, mut effects) = ([0_u8; 64], [(0, 0); 64]);
        for row in 0..self.rows {
            while let first @ 1.. = bytes.next()? {
                let channel = usize::from((first - 1) & 63);
                if first & 0x80 != 0 {
                    masks[channel] = bytes.next()?;
                }
                let mask = masks[channel];
                let mut field = |bit| if mask & bit == 0 { Some(0) } else { bytes.next() };
                let (_note, instrument, _volume) = (field(1)?, field(2)?, field(4)?);
                self.add_instrument(channel, instrument);
                if mask & NEW_EFFECT != 0 {
                    effects[channel] = (bytes.next()?, bytes.next()?);
                }
                if mask & (NEW_EFFECT | SAME_EFFECT) != 0
                    && let (EFFECT_S, parameter) = effects[channel]
                {
                    self.add_effect_s(row, channel, parameter);
                }
            }
        }
        None
    }

    /// 0 keeps the channel's instrument.
    fn add_instrument(&mut self, channel: usize, instrument: u8) {
        let last = self.instruments_by_channel.get(&channel);
        if last.is_none_or(|&last| instrument != 0 && instrument != last) {
            self.instruments_by_channel.insert(channel, instrument);
            self.clips += 1;
        }
    }

    fn add_effect_e(&mut self, row: u64, channel: usize, parameter: u8) {
        match (parameter >> 4, parameter & 15) {
            (0x6, repeats) => self.loops.push(LoopCommand { row, channel, repeats }),
            (0xe, rows) => self.delay_rows += u64::from(rows),
            _ => {}
        }
    }

    fn add_effect_s(&mut self, row: u64, channel: usize, parameter: u8) {
        match (parameter >> 4, parameter & 15) {
            (0xb, repeats) => self.loops.push(LoopCommand { row, channel, repeats }),
            (0x6 | 0xe, rows) => self.delay_rows += u64::from(rows),
            _ => {}
        }
    }
}

fn word(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?).into())
}

fn long(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}
