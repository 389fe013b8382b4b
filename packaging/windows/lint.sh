#!/usr/bin/env bash
# Runs clang-tidy on the sources that only Windows builds. They need MinGW's headers, and no other library.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# Clang does not know where Debian keeps them.
library=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
printf '%s\n' core/platform/windows/*.cpp packaging/windows/*.cpp |
    xargs -P "$(nproc)" -I {} clang-tidy --quiet {} -- --target=x86_64-w64-mingw32 -std=c++20 -I . \
        -isystem "$library" -isystem "$library/x86_64-w64-mingw32" 2>&1 |
    { grep -v ' generated\.$' || true; }
