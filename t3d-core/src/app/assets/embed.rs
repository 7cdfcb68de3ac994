//! Puts a folder inside the program.

/// The [`Assets`](crate::Assets) in a folder, named from the folder of the game's `Cargo.toml`.
///
/// A release or web build holds every file of the folder, so the program runs from anywhere. A debug
/// build reads them from the disk, so new art needs no compiling. Needs the `assets` feature.
///
/// ```
/// let assets = t3d_core::assets!("src");
/// assert!(assets.text("LIB.RS")?.contains("forbid(unsafe_code)"));
/// # Ok::<(), t3d_core::Error>(())
/// ```
///
/// Cargo rebuilds when an embedded file changes or goes. For it to notice a new file as well, give
/// the game this `build.rs`, as `cargo t3d new` does:
///
/// ```no_run
/// fn main() {
///     println!("cargo::rerun-if-changed=assets");
/// }
/// ```
#[macro_export]
#[allow(clippy::needless_doctest_main, reason = "the example is a whole file")]
macro_rules! assets {
    ($folder:tt) => {{
        #[cfg(all(debug_assertions, not(target_family = "wasm")))]
        let assets = $crate::Assets::from_folder(
            ::std::path::Path::new(::std::env!("CARGO_MANIFEST_DIR")).join($folder),
        );
        #[cfg(not(all(debug_assertions, not(target_family = "wasm"))))]
        let assets = {
            use $crate::__rust_embed as t3d_rust_embed;

            #[derive($crate::__rust_embed::Embed)]
            #[crate_path = "t3d_rust_embed"]
            #[folder = $folder]
            struct Folder;

            $crate::Assets::from_files(Folder::iter().filter_map(|name| {
                let file = Folder::get(&name)?;
                ::std::option::Option::Some((name, file.data))
            }))
        };
        assets
    }};
}
