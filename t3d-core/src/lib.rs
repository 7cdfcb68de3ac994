//! Paletted software drawing and a replayable game loop.
