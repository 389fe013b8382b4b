#include "app/render/stream_device.h"
#include "app/render/svg_surface.h"
#include "app/render/writers.h"

namespace netloupe {

void writeSvg(const ExportTask& task, std::ostream& out) {
    const Rect& area = task.area;
    StreamDevice device(out);
    QXmlStreamWriter xml(&device);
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
}

}  // namespace netloupe
