#include "formats/protobuf/protobuf_text.h"

#include <climits>

#include <fmt/format.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/json/json_fault.h"

namespace netloupe {
namespace {

using google::protobuf::Message;

constexpr int maxTextDepth = 300;

void checkTextSize(std::string_view text) {
    if (text.size() > INT_MAX) {
        throw FormatError(INT_MAX, "the text is larger than protobuf's limit of 2 GiB");
    }
    constexpr std::ptrdiff_t mostRecords = 4'000'000;
    if (std::ranges::count_if(text, [](char mark) { return mark == '{' || mark == '<'; }) > mostRecords) {
        throw FormatError("the text has more than " + counted(mostRecords, "record") + ", which is the limit");
    }
}

struct FirstTextError : google::protobuf::io::ErrorCollector {
    void AddError(int atLine, google::protobuf::io::ColumnNumber atColumn, const std::string& text) override {
        if (message.empty()) {
            line = std::max(atLine, 0);
            column = atColumn;
            message = text;
        }
    }

    int line = 0;
    int column = 0;
    std::string message;
};

std::size_t offsetOf(std::string_view text, int line, int column) {
    std::size_t offset = 0;
    for (int skipped = 0; skipped < line && offset < text.size(); ++skipped) {
        offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
    }
    return std::min(offset + column, text.size());
}

}  // namespace

void parseProtobufText(std::string_view text, Message& message) {
    checkTextSize(text);
    const std::string_view body = withoutByteOrderMark(text);
    FirstTextError error;
    google::protobuf::TextFormat::Parser parser;
    parser.RecordErrorsTo(&error);
    parser.AllowUnknownField(true);
    parser.SetRecursionLimit(maxTextDepth);
    google::protobuf::io::ArrayInputStream input(body.data(), static_cast<int>(body.size()));
    if (!parser.Parse(&input, &message)) {
        throw FormatError(
            text.size() - body.size() + offsetOf(body, error.line, error.column),
            fmt::format("line {}, column {}: {}", error.line + 1, error.column + 1, shortened(error.message, 200)));
    }
}

void parseProtobufJson(std::string_view text, Message& message) {
    checkTextSize(text);
    const std::string_view body = withoutByteOrderMark(text);
    google::protobuf::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    const auto status = google::protobuf::util::JsonStringToMessage({body.data(), body.size()}, &message, options);
    if (status.ok()) {
        return;
    }
    // Protobuf gives no position for bad syntax, and this parser does.
    try {
        std::ignore = nlohmann::json::parse(text, [](auto&&...) { return false; });
    } catch (const nlohmann::json::parse_error& error) {
        throw FormatError(std::min(error.byte - 1, text.size()), jsonFaultText(error));
    } catch (const nlohmann::json::exception&) {
        // A number out of range, which protobuf's own message covers.
    }
    throw FormatError(shortened(std::string(status.message()), 200));
}

}  // namespace netloupe
