#include "formats/architecture/language_model.h"

#include <algorithm>
#include <set>

#include <re2/re2.h>

#include "core/model/errors.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/architecture/packed_weights.h"
#include "formats/architecture/reconstruction.h"
#include "formats/json/json_document.h"
#include "formats/text/settings.h"

namespace netloupe::architecture {
namespace {

void describeAdapter(Model& model, const AttributeValue* alpha) {
    static const RE2 firstHalf(R"((?:.*?\.)??([^.]+?)(?:\.\d+)?(?:\.weight)?\.lora[._](?:A|a|down)(?:\.\w+)*)");
    std::set<std::int64_t> ranks;
    Tally targets;
    for (const Value& value : model[mainGraph].values) {
        std::string target;
        if (value.name.find("lora") != std::string::npos && value.tensor && value.tensor->shape.size() > 1 &&
            RE2::FullMatch(value.name, firstHalf, &target)) {
            ranks.insert(value.tensor->shape[0]);
            ++targets[target];
        }
    }
    if (ranks.empty()) {
        return;
    }
    Attributes adapter{{"rank", ranks.size() == 1 ? AttributeValue{*ranks.begin()}
                                                  : AttributeValue{std::vector(ranks.begin(), ranks.end())}},
                       {"targets", {EnumName{tallyText(targets)}}}};
    if (alpha != nullptr) {
        adapter.push_back({"alpha", *alpha});
    }
    model.properties.push_back({"LoRA adapter", {std::move(adapter)}});
}

/// The inspector shows a tensor of strings whole, and finds text in it.
void addTemplateLines(Model& model, const std::string* chatTemplate) {
    if (chatTemplate == nullptr) {
        return;
    }
    const std::vector<std::string_view> lines = split(*chatTemplate, '\n');
    Tensor tensor{.dtype = ElementType::String, .shape = {std::ssize(lines)}, .storedBytes = chatTemplate->size()};
    tensor.setData(stringData({lines.begin(), lines.end()}));
    model.properties.push_back({"chat template", {std::make_shared<const Tensor>(std::move(tensor))}});
}

std::vector<std::string> tokensIn(const ByteRange& file, std::size_t count) {
    std::vector<std::string> tokens(count);
    const auto put = [&](std::uint64_t number, const std::string& token) {
        if (number < count) {
            tokens[number] = token;
        }
    };
    readJson(file, [&](const JsonValue& root) {
        // A map to numbers, or a list of pairs of a token and its score.
        const JsonValue& vocabulary = root.at("model").at("vocab");
        std::uint64_t position = 0;
        for (const auto& entry : vocabulary.items()) {
            if (vocabulary.is_array()) {
                put(position++, entry.value().at(0).get<std::string>());
            } else {
                put(integerIn(entry.value()), entry.key());
            }
        }
        for (const JsonValue& added : memberOf(root, "added_tokens")) {
            put(integerIn(added.at("id")), added.at("content").get<std::string>());
        }
    });
    return tokens;
}

/// The file is large, so it is read only if someone looks.
void addVocabulary(Model& model, const Source& file, std::int64_t count) {
    constexpr std::int64_t mostTokens = 1 << 22;
    if (count <= 0 || count > mostTokens || std::ranges::count(file.neighbourNames(), "tokenizer.json") == 0) {
        return;
    }
    const ByteRange tokenizer(file.openSideFile("tokenizer.json"));
    Tensor tensor{
        .dtype = ElementType::String, .shape = {count}, .storedBytes = tokenizer.size(), .location = "tokenizer.json"};
    tensor.setData(
        [tokenizer, count](const std::stop_token& stop) { return stringData(tokensIn(tokenizer, count))(stop); });
    model.properties.push_back({"vocabulary", {std::make_shared<const Tensor>(std::move(tensor))}});
}

void addTokenizer(Model& model, const Source& file, const Attributes& config) {
    try {
        if (std::ranges::count(file.neighbourNames(), "chat_template.jinja") > 0) {
            const std::string text = textOfFile(ByteRange(file.openSideFile("chat_template.jinja")));
            addTemplateLines(model, &text);
        } else {
            const Attributes settings = jsonBeside(file, "tokenizer_config.json");
            addTemplateLines(model, findAttributeAs<std::string>(settings, "chat_template"));
        }
        addVocabulary(model, file, integerAttribute(config, "vocab_size", 0));
    } catch (const Error& error) {
        model.warnings.push_back(
            {"missing-data-file", std::string("the tokenizer cannot be read: ") + error.what(), {}});
    }
}

/// The window opens at the architecture, whose panel should have these too.
void shareProperties(Model& model) {
    if (model.architecture) {
        model[model.architecture->graph].metadata = model.properties;
    }
}

}  // namespace

void explainGguf(Model& model) {
    reconstruct(model, settingsOfGguf(model.metadata));
    describeAdapter(model, findAttribute(model.metadata, "adapter.lora.alpha"));
    addTemplateLines(model, findAttributeAs<std::string>(model.metadata, "tokenizer.chat_template"));
    shareProperties(model);
    if (const AttributeValue* tokens = findAttribute(model.metadata, "tokenizer.ggml.tokens");
        tokens != nullptr && model.architecture) {
        model[model.architecture->graph].metadata.push_back({"vocabulary", *tokens});
    }
}

void explainCheckpoint(Model& model, const Source& file) {
    const Attributes config = jsonBeside(file, "config.json");
    const auto* quantization = findAttributeAs<Attributes>(config, "quantization_config");
    explainPackedWeights(model[mainGraph],
                         quantization != nullptr ? *quantization : jsonBeside(file, "quantize_config.json"));
    reconstruct(model, settingsOfConfig(config));
    const Attributes adapter = jsonBeside(file, "adapter_config.json");
    describeAdapter(model, findAttribute(adapter, "lora_alpha"));
    if (model.architecture) {
        addTokenizer(model, file, config);
    }
    shareProperties(model);
}

}  // namespace netloupe::architecture
