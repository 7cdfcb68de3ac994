//! Walks a Vorbis setup header before lewton does.
//!
//! A few bytes of it can ask for gigabytes, so its cost is measured first. It also holds the block
//! sizes, from which the length of each packet follows without decoding.

/// What a codebook entry costs in the decoder's search tree, roughly.
const ENTRY_BYTES: u64 = 96;
/// What the tables of a floor of type 0 cost, at the largest block size.
const FLOOR_0_UNITS: u64 = 256 << 10;
/// Many times what any encoder writes.
const MAX_UNITS: u64 = 32 << 20;

pub(super) struct Setup {
    /// The units of budget that lewton needs to read this header.
    pub(super) cost: u64,
    /// The units that the slow options add to the decoding of each sample.
    pub(super) extra_work: u64,
    /// Whether each mode uses the long block size.
    long_modes: Vec<bool>,
}

/// The first bits of an audio packet.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) is_long: bool,
    /// For a long block, whether the blocks on either side are long too.
    pub(super) neighbors_are_long: [bool; 2],
    /// The bit of the packet that says so for the next block.
    pub(super) next_flag_bit: usize,
}

impl Setup {
    /// `None` if the header is cut short, is invalid, or would cost far too much.
    pub(super) fn read(packet: &[u8], channels: u64) -> Option<Self> {
        let mut bits = Bits { bytes: packet.strip_prefix(b"\x05vorbis")?, next: 0 };
        let mut cost = 0;
        for _ in 0..=bits.read(8)? {
            cost += skip_codebook(&mut bits, MAX_UNITS - cost)?;
        }
        let time_transforms = bits.read(6)? + 1;
        bits.next += 16 * time_transforms;

        let mut floor_order = 0;
        for _ in 0..=bits.read(6)? {
            match bits.read(16)? {
                0 => {
                    floor_order = floor_order.max(skip_floor_0(&mut bits)?);
                    cost += FLOOR_0_UNITS;
                }
                1 => skip_floor_1(&mut bits)?,
                _ => return None,
            }
        }
        for _ in 0..=bits.read(6)? {
            skip_residue(&mut bits)?;
        }
        let mut coupling_steps = 0;
        for _ in 0..=bits.read(6)? {
            coupling_steps = coupling_steps.max(skip_mapping(&mut bits, channels)?);
        }
        let mut long_modes = Vec::new();
        for _ in 0..=bits.read(6)? {
            long_modes.push(bits.read(1)? == 1);
            bits.next += 16 + 16 + 8;
        }
        Some(Self { cost, extra_work: floor_order / 4 + coupling_steps / channels, long_modes })
    }

    /// `None` if `packet` is not an audio packet.
    pub(super) fn window(&self, packet: &[u8]) -> Option<Window> {
        let mut bits = Bits { bytes: packet, next: 0 };
        if bits.read(1)? != 0 {
            return None;
        }
        let mode = bits.read(bit_width(self.long_modes.len() as u64 - 1))?;
        let is_long = *self.long_modes.get(mode as usize)?;
        let next_flag_bit = bits.next as usize + 1;
        let neighbors_are_long =
            if is_long { [bits.read(1)? == 1, bits.read(1)? == 1] } else { [false; 2] };
        Some(Window { is_long, neighbors_are_long, next_flag_bit })
    }
}

/// Returns the codebook's cost, which is at most `max_cost`.
fn skip_codebook(bits: &mut Bits<'_>, max_cost: u64) -> Option<u64> {
    let (_signature, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
    let cost = entries * (ENTRY_BYTES + 4 * dimensions);
    if cost > max_cost {
        return None;
    }
    skip_code_lengths(bits, entries)?;
    let values = match bits.read(4)? {
        0 => return Some(cost),
        1 if dimensions > 0 => integer_root(entries, dimensions as u32),
        2 if dimensions > 0 => entries * dimensions,
        _ => return None,
    };
    let (_minimum, _step) = (bits.read(32)?, bits.read(32)?);
    let (value_bits, _is_sequence) = (bits.read(4)? + 1, bits.read(1)?);
    bits.next += values * value_bits;
    Some(cost)
}

fn skip_code_lengths(bits: &mut Bits<'_>, entries: u64) -> Option<()> {
    let is_ordered = bits.read(1)? == 1;
    if is_ordered {
        let (_first_length, mut left) = (bits.read(5)?, entries);
        while left > 0 {
            left = left.checked_sub(bits.read(bit_width(left))?)?;
        }
    } else {
        let is_sparse = bits.read(1)? == 1;
        for _ in 0..entries {
            if !is_sparse || bits.read(1)? == 1 {
                bits.read(5)?;
            }
        }
    }
    Some(())
}

/// Returns the order of the floor's filter.
fn skip_floor_0(bits: &mut Bits<'_>) -> Option<u64> {
    let order = bits.read(8)?;
    let (_rate_and_map_size, _amplitude_format) = (bits.read(32)?, bits.read(14)?);
    let books = bits.read(4)? + 1;
    bits.next += 8 * books;
    Some(order)
}

fn skip_floor_1(bits: &mut Bits<'_>) -> Option<()> {
    let partitions = bits.read(5)?;
    let classes: Vec<u64> = (0..partitions).map(|_| bits.read(4)).collect::<Option<_>>()?;
    let mut dimensions = Vec::new();
    for _ in 0..classes.iter().max().map_or(0, |last| last + 1) {
        dimensions.push(bits.read(3)? + 1);
        let subclass_bits = bits.read(2)?;
        let books = u64::from(subclass_bits > 0) + (1 << subclass_bits);
        bits.next += 8 * books;
    }
    let (_multiplier, point_bits) = (bits.read(2)?, bits.read(4)?);
    let points: u64 = classes.iter().map(|&class| dimensions[class as usize]).sum();
    bits.next += points * point_bits;
    Some(())
}

fn skip_residue(bits: &mut Bits<'_>) -> Option<()> {
    let (_kind, _range, _partition_size) = (bits.read(16)?, bits.read(48)?, bits.read(24)?);
    let (classes, _class_book) = (bits.read(6)? + 1, bits.read(8)?);
    let mut books = 0;
    for _ in 0..classes {
        books += bits.read(3)?.count_ones();
        if bits.read(1)? == 1 {
            books += bits.read(5)?.count_ones();
        }
    }
    bits.next += 8 * u64::from(books);
    Some(())
}

/// Returns how many pairs of channels the mapping couples.
fn skip_mapping(bits: &mut Bits<'_>, channels: u64) -> Option<u64> {
    let _kind = bits.read(16)?;
    let submaps = if bits.read(1)? == 1 { bits.read(4)? + 1 } else { 1 };
    let coupling_steps = if bits.read(1)? == 1 { bits.read(8)? + 1 } else { 0 };
    bits.next += coupling_steps * 2 * u64::from(bit_width(channels - 1));
    let _reserved = bits.read(2)?;
    if submaps > 1 {
        bits.next += 4 * channels;
    }
    bits.next += 24 * submaps;
    Some(coupling_steps)
}

fn bit_width(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

fn integer_root(number: u64, degree: u32) -> u64 {
    let fits = |root: &u64| root.checked_pow(degree).is_some_and(|power| power <= number);
    (1..).take_while(fits).count() as u64
}

/// Reads numbers packed least significant bit first.
struct Bits<'a> {
    bytes: &'a [u8],
    next: u64,
}

impl Bits<'_> {
    fn read(&mut self, count: u32) -> Option<u64> {
        let mut number = 0;
        for place in 0..count {
            let bit = self.bytes.get((self.next / 8) as usize)? >> (self.next % 8) & 1;
            number |= u64::from(bit) << place;
            self.next += 1;
        }
        Some(number)
    }
}
