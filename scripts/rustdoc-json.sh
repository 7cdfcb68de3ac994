# Writes rustdoc's JSON, from which the API is listed. Sourced, not run.

target=${CARGO_TARGET_DIR:-$PWD/target}

# Takes the flags of `cargo doc`, and writes $target/doc/CRATE.json.
#
# The JSON is unstable, so a wrapper unlocks it. Set for cargo, the variable would rebuild most
# dependencies. If a new Rust changes the format, update the readers in tools/promises/Cargo.toml.
rustdoc_json() {
    mkdir -p "$target"
    printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n' >"$target/unlocked-rustdoc"
    chmod +x "$target/unlocked-rustdoc"
    # Every set of features writes the same files, so Cargo could take another set's for fresh.
    rm -f "$target"/doc/t3d_{core,input,sound}.json
    RUSTDOC=$target/unlocked-rustdoc RUSTDOCFLAGS="-Z unstable-options --output-format json" \
        cargo doc -q --locked --no-deps -p t3d-core -p t3d-input -p t3d-sound "$@"
}
