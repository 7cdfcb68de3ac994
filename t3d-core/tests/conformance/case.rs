//! Reading a case's inputs, and comparing its results.

use serde_json::Value;
use t3d_core::{Pixel, Rect, Rgb565, Surface};

/// A pixel type as the vectors write it.
pub(crate) trait Depth: Pixel {
    fn from_low_bits(bits: i32) -> Self;
    fn hex(self) -> String;
}

impl Depth for u8 {
    fn from_low_bits(bits: i32) -> Self {
        bits as u8
    }

    fn hex(self) -> String {
        format!("{self:02x}")
    }
}

impl Depth for Rgb565 {
    fn from_low_bits(bits: i32) -> Self {
        Self(bits as u16)
    }

    fn hex(self) -> String {
        format!("{:04x}", self.0)
    }
}

pub(crate) struct Case(Value);

pub(crate) fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        number => vec![number.as_f64().unwrap()],
    }
}

/// Equality in which 3 and 3.0 are the same.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        _ => a == b,
    }
}

impl Case {
    pub(crate) fn parse(line: &str) -> Self {
        Self(serde_json::from_str(line).unwrap())
    }

    pub(crate) fn get(&self, name: &str) -> &Value {
        &self.0[name]
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        self.get(name).as_str().unwrap()
    }

    pub(crate) fn int(&self, name: &str) -> i32 {
        self.ints::<1>(name)[0]
    }

    pub(crate) fn ints<const N: usize>(&self, name: &str) -> [i32; N] {
        <[f64; N]>::try_from(numbers(self.get(name))).unwrap().map(|number| number as i32)
    }

    pub(crate) fn floats<const N: usize>(&self, name: &str) -> [f32; N] {
        <[f64; N]>::try_from(numbers(self.get(name))).unwrap().map(|number| number as f32)
    }

    pub(crate) fn size(&self) -> (i32, i32) {
        self.ints::<2>("size").into()
    }

    pub(crate) fn vertices(&self) -> Vec<[f32; 2]> {
        numbers(self.get("verts")).chunks(2).map(|pair| [pair[0] as f32, pair[1] as f32]).collect()
    }

    pub(crate) fn has_attribute(&self, name: &str) -> bool {
        self.get("attrs").as_array().unwrap().iter().any(|attribute| attribute == name)
    }

    /// The original's clip gives two inclusive corners.
    pub(crate) fn clip(&self) -> Rect {
        let [left, top, right, bottom] = self.ints("clip");
        Rect::from_corners((left, top), (right, bottom))
    }

    /// The pattern that the vectors were recorded on.
    pub(crate) fn surface<P: Depth>(&self, name: &str) -> Surface<P> {
        let [w, h, seed] =
            ["w", "h", "seed"].map(|field| self.get(name)[field].as_i64().unwrap() as i32);
        Surface::from_fn((w, h), |x, y| match (seed + x + 2 * y) % 5 {
            0 => P::default(),
            _ => P::from_low_bits(seed + 1031 * x + 4099 * y + 37 * x * y),
        })
    }

    pub(crate) fn expected(&self, name: &str) -> &Value {
        self.get("expect")
            .get(name)
            .unwrap_or_else(|| panic!("{} expects no {name}", self.text("id")))
    }

    #[track_caller]
    pub(crate) fn expect(&self, name: &str, actual: impl Into<Value>) {
        let (actual, expected) = (actual.into(), self.expected(name));
        assert!(
            same(&actual, expected),
            "{}: {name} is\n{actual}, not\n{expected}",
            self.text("id")
        );
    }
}
