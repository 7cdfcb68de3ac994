//! Sounds with live pitch, and MIDI music.
