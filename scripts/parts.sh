# What the long checks share. Sourced, not run.

# Runs the function `part_NAME` for each name after $1 or, if there are none, for each name in $1.
# Each runs in a shell of its own, so none sees another's settings.
run_parts() {
    local all=$1 part
    shift
    for part in "$@"; do
        [[ " $all " = *" $part "* ]] || { echo "usage: $0 [${all// /|}]..." >&2; exit 2; }
    done
    for part in ${*:-$all}; do
        echo "== $part"
        ("part_$part")
    done
    echo "Passed: ${*:-$all}"
}

fail() {
    echo "$*" >&2
    exit 1
}

# Repeats the command after $1 until it succeeds, for up to two minutes. $1 says what it waits for.
wait_until() {
    local deadline=$((SECONDS + 120))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $1"
        sleep 0.2
    done
}

# Fails unless two files of a game's output give one state hash.
same_hash() {
    local first second pattern='"state_hash":"[0-9a-f]\+"'
    first=$(grep -o "$pattern" "$1") || fail "$1 has no state hash"
    second=$(grep -o "$pattern" "$2") || fail "$2 has no state hash"
    [ "$first" = "$second" ] || fail "$1 has $first, but $2 has $second"
    echo "both have $first"
}

# Whether the private sound server plays anything in the next $1 seconds.
is_audible() {
    local peak
    peak=$(timeout "$1" parec -d @DEFAULT_MONITOR@ --latency-msec=20 --format=s16le --channels=1 |
        sox -t raw -r 44100 -e signed -b 16 - -n stat 2>&1 | awk '/^Maximum amplitude/ { print $3 }') || true
    awk -v peak="$peak" 'BEGIN { exit !(peak > 0.05) }' && echo "the sound peaks at $peak"
}

# Whether window $1 shows the same for a second. The picture is left in file $2.
is_still() {
    import -window "$1" "PNG24:$2.before"
    sleep 1
    import -window "$1" "PNG24:$2"
    compare -metric AE "PNG:$2.before" "$2" null: 2>/dev/null
}
