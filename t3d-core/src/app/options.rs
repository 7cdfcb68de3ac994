//! The options of a run, as [`App`](crate::App) gathers them.

use std::path::PathBuf;

use super::gif::GifOptions;
use super::recording::Recording;
use super::scaling::Scaling;
use crate::formats::image::Image;

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) size: (i32, i32),
    pub(super) tick_rate: u32,
    pub(super) seed: Option<u64>,
    pub(super) setup: Vec<u8>,
    pub(super) scale: Option<i32>,
    pub(super) scaling: Scaling,
    pub(super) icon: Option<Image>,
    pub(super) fullscreen: bool,
    pub(super) record: Option<PathBuf>,
    pub(super) replay: Option<Recording>,
    pub(super) gif: Option<(PathBuf, GifOptions)>,
    pub(super) screenshot: Option<PathBuf>,
}

impl Options {
    pub(super) fn new(name: String, size: (i32, i32)) -> Self {
        Self {
            name,
            version: String::new(),
            size,
            tick_rate: 60,
            seed: None,
            setup: Vec::new(),
            scale: None,
            scaling: Scaling::default(),
            icon: None,
            fullscreen: false,
            record: None,
            replay: None,
            gif: None,
            screenshot: None,
        }
    }
}
