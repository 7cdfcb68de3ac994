# The system packages that the scripts need, by their Debian and Ubuntu names. Sourced, not run.

build_packages=(gcc libc6-dev pkg-config libasound2-dev libudev-dev)
# winit and softbuffer load these when a window opens.
window_packages=(libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0)
test_packages=(xvfb xdotool openbox weston x11-utils imagemagick x11-xkb-utils xkb-data procps
    pulseaudio pulseaudio-utils libasound2-plugins umockdev python3 sox)
peer_packages=(libsdl2-dev liballegro4-dev)
aarch64_packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
wine_packages=(wine wine64 gcc-mingw-w64-x86-64-win32 unzip)

# Installs whichever of the named packages are missing. Without apt, it names them and goes on.
need_packages() {
    [ "$(uname -s)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your distribution's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Run this as root, then try again: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing system packages: ${missing[*]}" >&2
    # One unreachable source should not stop an install from the others.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_cargo() {
    command -v cargo >/dev/null && return
    echo "This needs Rust: see https://rustup.rs" >&2
    return 1
}

# Sets T3D_CHROMIUM to a Chromium or Chrome, unless you have set it.
need_chromium() {
    find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }
    if [ -z "${T3D_CHROMIUM:-}" ]; then
        find_chromium >/dev/null || need_packages chromium
        T3D_CHROMIUM=$(find_chromium) || { echo "This needs Chromium or Chrome: set T3D_CHROMIUM." >&2; return 1; }
    fi
    export T3D_CHROMIUM
}
