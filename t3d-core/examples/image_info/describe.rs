//! The fields of `image_info`. Those of an animation describe its first frame.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::{Value, json};
use t3d_core::{ErrorKind, Image, PaletteFile};

/// The fields of the file, or a message that names it and what is wrong.
pub(crate) fn describe(path: &Path) -> Result<Value, String> {
    let mut bytes = Vec::new();
    let mut fields = File::open(path)
        .and_then(|file| file.take(Image::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())
        .and_then(|_| describe_bytes(&bytes))
        .map_err(|cause| format!("{}: {cause}", path.display()))?;
    fields["path"] = json!(path.to_string_lossy());
    if let Value::Object(fields) = &mut fields {
        fields.retain(|_, value| !value.is_null());
    }
    Ok(fields)
}

fn describe_bytes(bytes: &[u8]) -> Result<Value, String> {
    let as_image = match Image::from_bytes(bytes) {
        Ok(image) => return Ok(describe_image(&image)),
        Err(error) => error,
    };
    match PaletteFile::from_bytes(bytes) {
        Ok(palette) => Ok(describe_palette(&palette)),
        // Either kind says that the file is an image.
        Err(error)
            if error.kind() == ErrorKind::Unsupported || as_image.kind() != ErrorKind::Format =>
        {
            Err(as_image.to_string())
        }
        Err(error) if bytes.is_empty() => Err(error.to_string()),
        Err(error) => Err(format!("{as_image}; as a palette: {error}")),
    }
}

fn describe_image(image: &Image) -> Value {
    let rgba = image.to_rgba(0).unwrap_or_default();
    let pixels = rgba.as_chunks::<4>().0;
    let rgb: Vec<u8> = pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mean = |channel: usize| {
        let sum: u64 = pixels.iter().map(|pixel| u64::from(pixel[channel])).sum();
        (sum as f64 / pixels.len() as f64 * 100.0).round() / 100.0
    };
    let count = |has_alpha: fn(u8) -> bool| {
        Some(pixels.iter().filter(|pixel| has_alpha(pixel[3])).count()).filter(|&count| count > 0)
    };
    let animated = image.frame_count() > 1 || image.duration(0).is_some_and(|time| !time.is_zero());
    json!({
        "kind": "image",
        "width": image.width(),
        "height": image.height(),
        "indexed": image.indices(0).is_some(),
        "index_crc32": image.indices(0).map(crc32),
        "rgb_crc32": crc32(&rgb),
        "rgb_mean": [mean(0), mean(1), mean(2)],
        "transparent_index": image.transparent_index(),
        "transparent_pixels": count(|alpha| alpha == 0),
        "translucent_pixels": count(|alpha| (1..255).contains(&alpha)),
        "frames": animated.then(|| image.frame_count()),
    })
}

fn describe_palette(palette: &PaletteFile) -> Value {
    let rgb: Vec<u8> =
        palette.colors().iter().flat_map(|color| [color.r, color.g, color.b]).collect();
    json!({
        "kind": "palette",
        "colours": palette.colors().len(),
        "rgb_crc32": crc32(&rgb),
        "transparent_index": palette.transparent_index(),
    })
}

fn crc32(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}
