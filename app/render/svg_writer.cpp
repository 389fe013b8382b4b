#include "app/render/svg_surface.h"
#include "app/render/writers.h"

namespace netloupe {

void writeSvg(const ExportTask& task, std::ostream& out) {
    const Rect& area = task.area;
    // The writer makes many tiny writes.
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(0);
    xml.writeStartDocument();
    xml.writeStartElement("svg");
    xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
    xml.writeAttribute("width", svgNumber(area.width * task.options.scale));
    xml.writeAttribute("height", svgNumber(area.height * task.options.scale));
    xml.writeAttribute("viewBox", svgPoint(area.corner()) + ' ' + svgPoint({area.width, area.height}));
    xml.writeAttribute("font-family", "Inter, Helvetica, Arial, sans-serif");
    xml.writeAttribute("style", "font-variant-ligatures: none");
    SvgSurface surface(xml);
    task.paint(area, 1, surface);
    xml.writeEndDocument();
    out.write(text.data(), text.size());
}

}  // namespace netloupe
