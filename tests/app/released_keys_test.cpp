#include <set>

#include <fmt/format.h>

#include "core/text/plain_text.h"
#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

bool hasNamesOfTheModel(const std::string& path) {
    return path.ends_with("attributes") || path.ends_with("metadata") || path.ends_with("properties") ||
           path.ends_with("record");
}

/// As released/json_keys.txt lists them.
void collectKeys(const nlohmann::json& json, const std::string& path, std::set<std::string>& keys) {
    keys.insert(path + ' ' + json.type_name());
    if (!json.is_structured()) {
        return;
    }
    for (const auto& item : json.items()) {
        const std::string name = hasNamesOfTheModel(path) ? "*" : item.key();
        const std::string dot = path.empty() ? "" : ".";
        const std::string step = json.is_array() ? "[]" : dot + name;
        collectKeys(item.value(), path + step, keys);
    }
}

std::set<std::string> keysPrintedBy(std::string_view line, const TemporaryFolder& folder) {
    const std::vector<std::string> words = wordsOfCommand(line, folder);
    const Outcome outcome = runCommand(words);
    EXPECT_NE(outcome.status, 2) << line << ": " << outcome;
    std::set<std::string> keys;
    collectKeys(nlohmann::json::parse(words[0] == "export" ? contentOf(words.back()) : outcome.out), "", keys);
    return keys;
}

TEST(ReleasedJson, HasEveryKeyWithItsType) {
    const std::string listing = contentOf(NETLOUPE_TESTS_FOLDER "/app/released/json_keys.txt");
    std::string_view command;
    std::set<std::string> printed;
    int checked = 0;
    for (const std::string_view line : split(listing, '\n')) {
        if (line.starts_with("$ ")) {
            command = line.substr(2);
            printed = keysPrintedBy(command, TemporaryFolder());
        } else if (!line.empty() && !line.starts_with('#')) {
            EXPECT_TRUE(printed.contains(std::string(line))) << command << " lacks " << line;
            ++checked;
        }
    }
    EXPECT_GT(checked, 250);
}

TEST(ReleasedJson, MarksEdgesThatStartAtAConnector) {
    std::string graph = R"(input { name: "v0" } node { op_type: "Neg" input: "v0" output: "mask" })";
    for (int i = 0; i < 300; ++i) {
        graph += fmt::format(R"(node {{ op_type: "Add" input: ["v{}", "mask"] output: "v{}" }})", i, i + 1);
    }
    const TemporaryFolder folder;
    folder.write("OUT.onnx", onnxBytes(graph));

    EXPECT_THAT(keysPrintedBy("export OUT.onnx -o OUT.json", folder), testing::Contains("edges[].connector boolean"));
}

}  // namespace

}  // namespace netloupe::test
