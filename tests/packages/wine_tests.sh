#!/usr/bin/env bash
# Runs the C++ tests of the Windows build under Wine: wine_tests.sh [CTEST-OPTION...]. It needs a display.
set -euo pipefail

source "$(dirname "${BASH_SOURCE[0]}")/wine_services.sh"
export WINEPREFIX=$project/build-windows/wine

start_wine_services
ctest --test-dir "$project/build-windows/netloupe" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
