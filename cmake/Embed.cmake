# Script: writes OUTPUT, a C++ file whose FUNCTION returns the bytes of INPUT.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE "${OUTPUT}" "#include <string_view>
namespace netloupe::embedded {
std::string_view ${FUNCTION}() {
    alignas(8) static const char bytes[] = \"${escaped}\";
    return {bytes, sizeof(bytes) - 1};
}
}
")
