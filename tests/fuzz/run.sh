#!/usr/bin/env bash
# Usage: run.sh BUILD_FOLDER SECONDS TARGET. Fuzzes one target, and says how it went.
set -euo pipefail

work=$1/fuzzing/$3
mkdir -p "$work/corpus" "$work/found"
timeout=10
# libhdf5 can loop on a damaged file, and the program waits 30 seconds for it.
[[ $3 != keras ]] || timeout=40
# The limits are what a small file may cost, with room for the sanitisers.
# The entropic schedule would spend most of the time on its own books.
if "$1/bin/fuzzer" "--target=$3" "$work/corpus" -max_total_time="$2" -max_len=32768 -timeout="$timeout" \
    -malloc_limit_mb=512 -rss_limit_mb=3072 -entropic=0 -artifact_prefix="$work/found/" >"$work/log" 2>&1; then
    echo "$3: $(tail -n 1 "$work/log")"
else
    echo "$3: FAILED, see $work/log"
    exit 1
fi
