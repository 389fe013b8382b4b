#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace netloupe::embedded {

/// A file that the build compiles into the program.
struct File {
    std::string_view name;
    std::string_view bytes;
};

/// Those of this folder.
std::span<const File> windowFiles();
/// The markup, style and scripts of an HTML page, with the scripts in the order in which they run.
std::span<const File> pageFiles();
/// The tables and binary schemas in the folders of the formats, as "FOLDER/operators.tsv".
std::span<const File> formatFiles();

inline std::string_view bytesOf(std::span<const File> files, std::string_view name) {
    for (const File& file : files) {
        if (file.name == name) {
            return file.bytes;
        }
    }
    throw std::logic_error("no file " + std::string(name) + " is embedded");
}

inline std::string_view formatFile(std::string_view name) {
    return bytesOf(formatFiles(), name);
}
/// As PNG: "netloupe", or a symbol of icons/symbols.tsv in black.
inline std::string_view icon(std::string_view name) {
    return bytesOf(windowFiles(), std::string(name) + ".png");
}
inline std::string_view styleSheet() {
    return bytesOf(windowFiles(), "window.qss");
}

/// Among the installation's shared files.
inline constexpr const char* sampleModelName = "sample.onnx";

}  // namespace netloupe::embedded
