//! What loading one file may cost.

use crate::error::{Error, ErrorKind};

/// What any file may spend, however small.
const BASE_UNITS: u64 = 128 << 20;
/// What each byte of the file adds. Sound at 32 kbit/s grows 88 times when it is decoded.
const UNITS_PER_BYTE: u64 = 96;

/// The memory and work that a loader has left. A unit is a byte of memory or a step of an inner
/// loop. A loader charges each cost before it spends it.
pub(crate) struct Budget {
    units: u64,
}

impl Budget {
    pub(crate) fn for_file(bytes: &[u8]) -> Self {
        Self { units: BASE_UNITS + UNITS_PER_BYTE * bytes.len() as u64 }
    }

    /// `what` is a plural, such as "its patterns", for the error.
    pub(crate) fn charge(&mut self, units: u64, what: &str) -> Result<(), Error> {
        let Some(left) = self.units.checked_sub(units) else {
            let cause = format!("{what} need more memory or time than a file of this size may use");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        };
        self.units = left;
        Ok(())
    }
}
