# Script: writes OUTPUT, a C++ file whose FUNCTION lists the INPUTS under their NAMES, as resources/embedded.h declares.
set(arrays "")
set(entries "")
set(number 0)
foreach(input name IN ZIP_LISTS INPUTS NAMES)
    file(READ "${input}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    math(EXPR number "${number} + 1")
    string(APPEND arrays "alignas(8) const char bytes${number}[] = \"${escaped}\";\n")
    string(APPEND entries "    {\"${name}\", {bytes${number}, sizeof(bytes${number}) - 1}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"resources/embedded.h\"
namespace netloupe::embedded {
namespace {
${arrays}
constexpr File files[] = {
${entries}};
}
std::span<const File> ${FUNCTION}() { return files; }
}
")
