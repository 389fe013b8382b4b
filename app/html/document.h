#pragma once

#include <ostream>

#include "app/reports/json_text.h"

namespace netloupe::html {

/// The colours of both themes and the fonts, for the script.
Json lookToJson();
/// Writes the markup, the style and the script around `stores`, which must hold only numbers and Base64.
void writeDocument(std::ostream& out, const std::string& title, const Json& stores);

}  // namespace netloupe::html
