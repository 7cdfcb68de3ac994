# A temporary folder, `$work`, and servers that only this script's programs use. Sourced, not run.
# On exit the folder is removed, and the processes whose ids are in `started` are stopped.

work=$(mktemp -d)
started=()
clean_up() {
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap clean_up EXIT

# Starts an X server of the given size, such as 1024x768.
start_display() {
    Xvfb -displayfd 3 -screen 0 "$1x24" -nolisten tcp -noreset 3>"$work/display" &
    started+=($!)
    timeout 30 sh -c 'until [ -s "$0" ]; do sleep 0.1; done' "$work/display"
    DISPLAY=:$(cat "$work/display")
    export DISPLAY
    unset WAYLAND_DISPLAY
}

start_sound() {
    export PULSE_SERVER=unix:$work/pulse.socket ALSA_CONFIG_PATH=$work/alsa
    echo 'pcm.default { type pulse }' >"$ALSA_CONFIG_PATH"
    HOME=$work XDG_RUNTIME_DIR=$work pulseaudio -n --exit-idle-time=-1 \
        -L "module-native-protocol-unix socket=$work/pulse.socket auth-anonymous=1" \
        -L "module-null-sink rate=48000 norewinds=1" 2>/dev/null &
    started+=($!)
    timeout 30 sh -c 'until pactl info >/dev/null 2>&1; do sleep 0.1; done'
}
