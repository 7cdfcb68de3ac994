# Gets Rust for other targets, and runs this checkout's `cargo t3d`. Sourced at the repository's root.
#
# Each `need_` function changes the environment, so that `cargo` and `t3d` then build for the target.
# It uses rustup if that works, and otherwise installs conda-forge's Rust in target/toolchains.
# To use a Rust that you already have, set T3D_TOOLCHAIN to the folder that holds its `bin`.

repository=$PWD
own_path=$PATH
# conda-forge has this version's library for wasm32.
conda_rust=1.96.0

# Runs `cargo t3d`. Unless T3D_TOOL names it, it is built by your usual Rust, beside your other builds.
t3d() {
    if [ -n "${T3D_TOOL:-}" ]; then
        "$T3D_TOOL" "$@"
        return
    fi
    env -u RUSTC_BOOTSTRAP -u CARGO_UNSTABLE_BUILD_STD PATH="$own_path" cargo build -q --locked \
        --manifest-path "$repository/Cargo.toml" --target-dir "$repository/target" -p cargo-t3d &&
        "$repository/target/debug/cargo-t3d" "$@"
}

has_target() {
    compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*" >/dev/null
}

# Succeeds if the target is there, or rustup adds it.
find_target() {
    [ -z "${T3D_TOOLCHAIN:-}" ] || PATH=$T3D_TOOLCHAIN/bin:$PATH
    has_target "$1" || { rustup target add "$1" >/dev/null 2>&1 && has_target "$1"; }
}

# Puts conda-forge's Rust of version $1 on the PATH, with the packages named after it.
use_conda_rust() {
    local version=$1 conda packages=("${@:2}")
    local folder=$repository/target/toolchains/rust-$version
    if [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ]; then
        if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
            echo "This needs Rust $version with: ${packages[*]}" >&2
            echo "rustup could not supply it. Install or repair rustup (https://rustup.rs), or install micromamba." >&2
            return 1
        fi
        echo "Installing Rust $version from conda-forge in $folder" >&2
        rm -rf "$folder"
        "$conda" create -q -y -p "$folder" -c conda-forge "rust=$version" "${packages[@]/%/=$version}" >&2 ||
            { echo "conda-forge could not supply Rust $version with: ${packages[*]}" >&2; return 1; }
        echo "$*" >"$folder/packages"
    fi
    PATH=$folder/bin:$PATH
}

use_recent_conda_rust() {
    use_conda_rust "$conda_rust" rust-src rust-std-wasm32-unknown-unknown
}

need_wasm() {
    find_target wasm32-unknown-unknown || use_recent_conda_rust
}

need_windows() {
    find_target x86_64-pc-windows-gnu && return
    # conda-forge has no library for this target, so Cargo builds one from its source.
    [ -d "$(rustc --print sysroot)/lib/rustlib/src" ] || use_recent_conda_rust
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
}

# The oldest Rust that t3d supports, with the targets named.
need_oldest_rust() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' "$repository/Cargo.toml")
    if rustup toolchain install "$version" --no-self-update --profile minimal "${@/#/--target=}" >/dev/null 2>&1; then
        export RUSTUP_TOOLCHAIN=$version
    else
        use_conda_rust "$version" "${@/#/rust-std-}"
    fi
}
