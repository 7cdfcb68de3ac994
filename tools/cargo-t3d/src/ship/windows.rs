//! Edits the header of a Windows program.

/// Where the file gives the place of its PE signature.
const SIGNATURE_POINTER: usize = 0x3c;
/// From the signature. They are the same in 32-bit and 64-bit programs.
const CHECKSUM: usize = 88;
const SUBSYSTEM: usize = 92;
const GRAPHICAL: u16 = 2;

/// Does what `#![windows_subsystem = "windows"]` does. `None` if this is no Windows program.
pub(super) fn hide_console(program: &mut [u8]) -> Option<()> {
    let start = u32::from_le_bytes(*program.get(SIGNATURE_POINTER..)?.first_chunk()?);
    let header = program.get_mut(start as usize..)?.get_mut(..SUBSYSTEM + 2)?;
    if !header.starts_with(b"PE\0\0") {
        return None;
    }
    if header[SUBSYSTEM..] != GRAPHICAL.to_le_bytes() {
        header[SUBSYSTEM..].copy_from_slice(&GRAPHICAL.to_le_bytes());
        // Zero means that there is no checksum. Only drivers need one.
        header[CHECKSUM..SUBSYSTEM].fill(0);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(checksum: u8, subsystem: u8) -> Vec<u8> {
        let mut bytes = vec![7; 300];
        bytes[0x3c..0x40].copy_from_slice(&[0x80, 0, 0, 0]);
        bytes[0x80..0x84].copy_from_slice(b"PE\0\0");
        bytes[0xd8..0xde].copy_from_slice(&[checksum, 0, 0, 0, subsystem, 0]);
        bytes
    }

    #[test]
    fn a_console_program_becomes_graphical_and_a_graphical_one_is_untouched() {
        for (mut before, after) in [(program(9, 3), program(0, 2)), (program(9, 2), program(9, 2))]
        {
            assert_eq!(hide_console(&mut before), Some(()));
            assert_eq!(before, after);
        }
    }

    #[test]
    fn other_files_are_refused() {
        assert_eq!(hide_console(&mut [0; 300]), None);
        for length in 0..0xde {
            assert_eq!(hide_console(&mut program(9, 3)[..length]), None);
        }
    }
}
