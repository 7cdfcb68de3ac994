//! Measures the codebooks of a Vorbis setup header, where a few bytes can ask for gigabytes.

/// Many times what any encoder writes.
const MAX_BYTES: u64 = 32 << 20;
/// What an entry costs in the decoder's search tree, roughly.
const ENTRY_BYTES: u64 = 96;

/// `None` if the codebooks are cut short or would take too much memory.
pub(super) fn check(setup: &[u8]) -> Option<()> {
    let mut bits = Bits { bytes: setup.strip_prefix(b"\x05vorbis")?, next: 0 };
    let mut budget = MAX_BYTES;
    for _ in 0..=bits.read(8)? {
        let (_signature, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
        budget = budget.checked_sub(entries * (ENTRY_BYTES + 4 * dimensions))?;
        skip_code_lengths(&mut bits, entries)?;
        let values = match bits.read(4)? {
            0 => continue,
            1 if dimensions > 0 => integer_root(entries, dimensions as u32),
            2 => entries * dimensions,
            _ => return None,
        };
        let (_minimum, _step) = (bits.read(32)?, bits.read(32)?);
        let (value_bits, _is_sequence) = (bits.read(4)? + 1, bits.read(1)?);
        bits.next += values * value_bits;
    }
    Some(())
}

fn skip_code_lengths(bits: &mut Bits<'_>, entries: u64) -> Option<()> {
    let is_ordered = bits.read(1)? == 1;
    if is_ordered {
        let (_first_length, mut left) = (bits.read(5)?, entries);
        while left > 0 {
            left = left.checked_sub(bits.read(left.ilog2() + 1)?)?;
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
