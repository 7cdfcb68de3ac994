//! Every public signature and trait implementation, automatic traits included.
//!
//! Types are named by crate and name alone, so that moving one between modules changes no line.
//! The paths by which a program reaches them are facts of their own, in `shapes`.

use std::collections::BTreeSet;
use std::path::Path;

/// Whether these exist depends on the compiler, and no program can name them.
const UNSTABLE_TRAITS: [&str; 3] =
    ["core::Freeze", "core::UnsafeUnpin", "core::StructuralPartialEq"];
/// Their `impl` line says it all, and their own changes when a `derive` is written out by hand.
const DERIVED_METHODS: [&str; 7] =
    ["::clone(", "::cmp(", "::default(", "::eq(", "::fmt(", "::hash<", "::partial_cmp("];

pub(crate) fn list(rustdoc_json: &Path) -> Result<BTreeSet<String>, public_api::Error> {
    let api =
        public_api::Builder::from_rustdoc_json(rustdoc_json).omit_blanket_impls(true).build()?;
    Ok(api.items().flat_map(|item| facts_of(&item.to_string())).collect())
}

fn facts_of(item: &str) -> Vec<String> {
    let line = without_private_supertraits(&without_modules(item));
    let line = without_private_fields(&line).to_owned();
    let is_path = line.starts_with("pub use ") || line.starts_with("pub mod ");
    // No program relies on a type's lacking a trait.
    let is_negative = line.starts_with("impl") && line.contains(" !core::");
    let is_skipped = UNSTABLE_TRAITS.iter().chain(&DERIVED_METHODS).any(|name| line.contains(name));
    if is_path || is_negative || is_skipped {
        return Vec::new();
    }
    // A `const fn` is also a `fn`, so that a function may become `const` but not stop being so.
    vec![line.replacen("pub const fn ", "pub fn ", 1), line]
}

/// Shortens each path such as `core::option::Option::Some` to `core::Option::Some`.
fn without_modules(line: &str) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let mut shortened = String::new();
    for piece in line.split_inclusive(|c| !is_in_path(c)) {
        let mut segments: Vec<&str> = piece.split("::").collect();
        let name = segments.iter().position(|segment| segment.starts_with(char::is_uppercase));
        if let Some(name @ 2..) = name {
            segments.drain(1..name);
        }
        shortened += &segments.join("::");
    }
    shortened
}

/// A tuple struct is listed with a `_` for each private field.
fn without_private_fields(line: &str) -> &str {
    match line.rsplit_once('(') {
        Some((name, fields))
            if name.contains("pub struct ") && fields.chars().all(|c| "_, )".contains(c)) =>
        {
            name
        }
        _ => line,
    }
}

/// The supertraits that seal a trait are listed with no crate, and are free to change.
fn without_private_supertraits(line: &str) -> String {
    if !line.starts_with("pub trait ") {
        return line.to_owned();
    }
    let mut depth = 0;
    let colon = line.char_indices().find(|&(at, c)| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0 && line[at..].starts_with(": ")
    });
    let Some((colon, _)) = colon else { return line.to_owned() };
    let is_public = |bound: &&str| {
        bound.starts_with('\'') || bound.split('<').next().is_some_and(|name| name.contains("::"))
    };
    let bounds: Vec<&str> = line[colon + 2..].split(" + ").filter(is_public).collect();
    format!("{}: {}", &line[..colon], bounds.join(" + ")).trim_end_matches([':', ' ']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_are_dropped_from_the_paths_of_types_but_not_of_functions() {
        assert_eq!(
            without_modules(
                "pub fn a::b::Bob<P>::new(a::b::c::Sheet<P>) -> core::option::Option<u8>"
            ),
            "pub fn a::Bob<P>::new(a::Sheet<P>) -> core::Option<u8>"
        );
        assert_eq!(without_modules("pub fn a::math::sin(f32)"), "pub fn a::math::sin(f32)");
    }

    #[test]
    fn only_public_supertraits_are_facts() {
        assert_eq!(
            facts_of("pub trait a::Source<P: a::Pixel>: View<P>")[0],
            "pub trait a::Source<P: a::Pixel>"
        );
        assert_eq!(
            facts_of("pub trait a::Pixel: core::marker::Copy + 'static + Lane")[0],
            "pub trait a::Pixel: core::Copy + 'static"
        );
    }

    #[test]
    fn only_public_fields_are_facts() {
        assert_eq!(facts_of("pub struct a::Sprite<P>(_, _)"), facts_of("pub struct a::Sprite<P>"));
        assert_ne!(facts_of("pub struct a::Rgb565(pub u16)"), facts_of("pub struct a::Rgb565"));
    }

    #[test]
    fn gaining_a_trait_or_const_removes_no_fact() {
        assert!(facts_of("impl<P> !core::marker::Sync for a::Run<P>").is_empty());
        assert!(facts_of("pub const fn a::f()").contains(&facts_of("pub fn a::f()")[0]));
    }
}
