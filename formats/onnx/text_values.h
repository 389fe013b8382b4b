#pragma once

#include <functional>

#include "formats/onnx/onnx_wire.pb.h"
#include "formats/text/text_cursor.h"

namespace netloupe::onnx {

/// The parts of ONNX's text syntax that hold no graph. All throw FormatError.

/// Calls `readItem` for each item of a list between those signs. Returns false if no such list starts here.
bool readList(TextCursor& text, std::string_view open, std::string_view close, const std::function<void()>& readItem);
/// Bare or quoted. It may be empty.
std::string readName(TextCursor& text);
std::int64_t readInteger(TextCursor& text);
double readReal(TextCursor& text);
void readPairs(TextCursor& text, google::protobuf::RepeatedPtrField<wire::KeyValue>& pairs);

bool isAtType(const TextCursor& text);
void readType(TextCursor& text, wire::TypeRecord& type);
/// The elements in braces, or the place of external data in brackets.
void readElements(TextCursor& text, const wire::TypeRecord& type, wire::TensorRecord& tensor);

}  // namespace netloupe::onnx
