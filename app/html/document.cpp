#include "app/html/document.h"

#include <QCryptographicHash>

#include <fmt/format.h>

#include "app/html/drawing.h"
#include "app/render/fonts.h"
#include "app/render/qt_types.h"
#include "core/text/display_text.h"
#include "resources/embedded.h"

namespace netloupe::html {
namespace {

Json themeToJson(const Theme& theme) {
    Json categories = Json::array();
    for (const CardColors& colors : theme.categories) {
        categories.push_back(colorToJson(mixed(colors.fill, colors.border, 0.6)));
    }
    return {{"colors",
             {{"canvas", colorToJson(theme.canvas)},
              {"surface", colorToJson(theme.surface)},
              {"chrome", colorToJson(theme.chrome)},
              {"border", colorToJson(theme.border)},
              {"text", colorToJson(theme.text)},
              {"faint", colorToJson(theme.faintText)},
              {"accent", colorToJson(theme.accent)},
              {"warning", colorToJson(theme.warning)}}},
            {"categories", std::move(categories)}};
}

std::string joinedFiles(std::string_view extension) {
    std::string text;
    for (const embedded::File& file : embedded::pageFiles()) {
        if (file.name.ends_with(extension)) {
            text += file.bytes;
        }
    }
    return text;
}

std::string policySourceOf(const std::string& text) {
    const QByteArray hash = QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256);
    return "'sha256-" + hash.toBase64().toStdString() + "'";
}

}  // namespace

Json lookToJson() {
    Json fonts = Json::array();
    for (const TextStyle style : {TextStyle::Title, TextStyle::Detail, TextStyle::Label, TextStyle::InferredLabel}) {
        const QFont font = fontOf(style);
        fonts[indexOf(style)] = fmt::format("{} {} {}px", font.italic() ? "italic" : "normal",
                                            static_cast<int>(font.weight()), font.pixelSize());
    }
    return {{"themes", Json::array({themeToJson(Theme::light()), themeToJson(Theme::dark())})},
            {"fonts", std::move(fonts)}};
}

void writeDocument(std::ostream& out, const std::string& title, const Json& stores) {
    const std::string style = joinedFiles(".css");
    const std::string script = "'use strict';\n" + joinedFiles(".js");
    out << fmt::format(fmt::runtime(joinedFiles(".html")),
                       fmt::arg("title", toQt(printable(title)).toHtmlEscaped().toStdString()),
                       fmt::arg("styleSource", policySourceOf(style)), fmt::arg("scriptSource", policySourceOf(script)),
                       fmt::arg("style", style), fmt::arg("stores", stores.dump()), fmt::arg("script", script));
}

}  // namespace netloupe::html
