//! Records a run as an animated GIF.

mod file;
mod frame;
mod lzw;
mod options;
mod recorder;
mod reduce;

pub use options::GifOptions;
pub(super) use recorder::GifRecorder;
