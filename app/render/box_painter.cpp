#include "app/render/box_painter.h"

#include <algorithm>

#include "app/render/box_colors.h"
#include "app/render/fonts.h"
#include "core/diagram/card_shape.h"

namespace netloupe {
namespace {

constexpr double cardRadius = 5;

double radiusOf(const Box& box) {
    return box.value == noValue || box.isCard() ? cardRadius : box.rect.height / 2;
}

}  // namespace

void BoxPainter::paintBoxes() {
    constexpr std::size_t crowd = 200;
    const std::vector<Index> inSight = scene_.boxIndex.within(area_);
    isCrowded_ = options_.isInteractive && inSight.size() > crowd;
    for (const Index index : inSight) {
        const Box& box = scene_.boxes[index];
        surface_.beginItem(ItemKind::Box, index);
        if (box.kind == BoxKind::Connector) {
            paintConnector(box);
        } else {
            paintBox(box, colorsOf(scene_, index, options_));
            paintBar(index);
            paintNote(index);
        }
        if (options_.highlight && !options_.highlight->boxes[index]) {
            fade(box.rect.grown(box.isStack ? 7 : 0.5));
        }
    }
}

void BoxPainter::paintOutlined(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke) {
    if (!isCrowded_) {
        surface_.drawBox(rect, radii, fill, stroke);
        return;
    }
    // In a crowd, round corners and dashes are too small to matter, and slow to draw.
    surface_.drawBox(rect.grown(0.5), {}, stroke.color, {});
    surface_.drawBox(rect.grown(-0.5), {}, fill, {});
}

void BoxPainter::paintConnector(const Box& box) {
    const bool emphasised = box.value == options_.selected.value || box.value == options_.hovered.value;
    const double radius = radiusOf(box) - 0.5;
    if (box.isContinuation) {
        surface_.drawBox(box.rect, {radius, radius}, theme_.text, {});
        paintDetail(box.rect.centre() + Point{0, 4.3}, Anchor::Middle, box.title, TextStyle::Title, theme_.canvas);
        return;
    }
    paintOutlined(box.rect.grown(-0.5), {radius, radius}, theme_.canvas,
                  {emphasised ? theme_.accent : theme_.edge, 1, true});
    paintDetail(box.rect.centre() + Point{0, 3.5}, Anchor::Middle, box.title, TextStyle::Label,
                emphasised ? theme_.accent : theme_.faintText);
}

void BoxPainter::fade(const Rect& rect) {
    QColor veil = theme_.canvas;
    veil.setAlpha(190);
    surface_.drawBox(rect, {}, veil, {});
}

void BoxPainter::paintFrame(Index frame) {
    const Rect rect = scene_.boxes[frame].rect;
    if (std::min(rect.width, rect.height) > 6 * options_.pixel()) {
        surface_.beginItem(ItemKind::Frame, frame);
        surface_.drawBox(rect.grown(-0.5), {cardRadius, cardRadius}, backgroundOf(scene_, frame, theme_),
                         {mixed(theme_.edge, theme_.canvas, 0.45), std::max(1.0, options_.pixel())});
    }
}

void BoxPainter::paintFrameTitle(Index index) {
    const Box& frame = scene_.boxes[index];
    const Rect title{frame.rect.x + 2, frame.rect.y + 2, frame.titleWidth - 4, card::headerHeight - 4};
    if (options_.showsTitles() && title.intersects(area_)) {
        surface_.beginItem(ItemKind::Title, index);
        surface_.drawBox(title, {}, backgroundOf(scene_, index, theme_), {});
        paintGroupTitle(frame, theme_.text);
    }
}

void BoxPainter::paintGroupTitle(const Box& box, const QColor& color) {
    const Point sign{box.rect.x + card::padding + 4.5, box.rect.y + card::headerHeight / 2 + 0.5};
    if (box.kind == BoxKind::Group || options_.framesCanClose) {
        surface_.drawBox(Rect::around(sign, {9, 1.5}), {}, color, {});
    }
    if (box.kind == BoxKind::Group) {
        surface_.drawBox(Rect::around(sign, {1.5, 9}), {}, color, {});
    }
    surface_.drawText({box.rect.x + card::padding + card::signWidth, sign.y + 3.8}, Anchor::Start, box.title,
                      TextStyle::Title, color);
}

void BoxPainter::paintBox(const Box& box, const CardColors& colors) {
    const Corners round{radiusOf(box), radiusOf(box)};
    const Rect outline = box.rect.grown(-0.5);

    for (double offset = box.isStack ? 6 : 0; offset > 0;) {
        paintOutlined(outline.moved({offset, offset}), round, theme_.surface, {colors.border});
        offset -= 3;
    }
    const Rect header{box.rect.x, box.rect.y, box.rect.width, card::headerHeight};
    if (box.rows.empty() && box.footer->empty()) {
        paintOutlined(outline, {round.top - 0.5, round.top - 0.5}, colors.fill, {colors.border});
    } else {
        paintOutlined(outline, round, theme_.surface, {colors.border});
        paintOutlined(header.grown(-0.5), {cardRadius, 0}, colors.fill, {colors.border});
    }
    if (options_.showsTitles() && box.kind == BoxKind::Group) {
        paintGroupTitle(box, colors.text);
    } else if (options_.showsTitles()) {
        surface_.drawText(header.centre() + Point{0, 4.3}, Anchor::Middle, box.title, TextStyle::Title, colors.text);
    }
    if (box.marks > 0 && options_.showsDetails()) {
        const Rect dot = Rect::around({header.right() - card::markWidth - 1, header.y + card::markWidth + 1}, {5, 5});
        surface_.drawBox(dot, {2.5, 2.5}, {}, {colors.text});
    }
    paintRows(box);
    if (!box.footer->empty()) {
        const CardColors activation = options_.tints ? tintedCard({}, theme_) : theme_.of(Category::Activation);
        const Rect footer = card::footerRect(box);
        paintOutlined(footer.grown(-0.5), {0, cardRadius}, activation.fill, {activation.border});
        paintDetail(footer.centre() + Point{0, 4}, Anchor::Middle, *box.footer, TextStyle::Detail, activation.text);
    }
}

void BoxPainter::paintBar(Index index) {
    constexpr double height = 4;
    if (options_.tints && !options_.tints->bars.empty() && options_.tints->bars[index].isValid()) {
        const Rect& rect = scene_.boxes[index].rect;
        surface_.drawBox({rect.x + 1, rect.y + card::headerHeight - height - 1, rect.width / 2, height}, {},
                         options_.tints->bars[index], {});
    }
}

void BoxPainter::paintNote(Index index) {
    if (!options_.tints || options_.tints->notes.empty() || options_.tints->notes[index].empty() ||
        !options_.showsDetails()) {
        return;
    }
    static const FontMetrics metrics;
    const std::string& note = options_.tints->notes[index];
    const Rect& rect = scene_.boxes[index].rect;
    const double width = metrics.widthOf(note, TextStyle::Label) + 8;
    // Clear of the arrow that arrives in the middle.
    const Rect tag{std::max(rect.right() + 3 - width, rect.centre().x + 7), rect.y - 9.5, width, 14};
    surface_.drawBox(tag, {4, 4}, theme_.surface, {theme_.edge});
    surface_.drawText(tag.centre() + Point{0, 3.5}, Anchor::Middle, note, TextStyle::Label, theme_.text);
}

void BoxPainter::paintRows(const Box& box) {
    for (std::size_t i = 0; i < box.rows.size(); ++i) {
        const Row& row = box.rows[i];
        const Rect rect = card::rowRect(box, i);
        const double baseline = rect.centre().y + 4;
        const Point left{rect.x + card::padding, baseline};
        paintDetail(left, Anchor::Start, row.label, TextStyle::Detail, theme_.faintText);
        if (row.label.empty()) {
            paintDetail(left, Anchor::Start, row.text, TextStyle::Detail, theme_.text);
        } else {
            paintDetail({rect.right() - card::padding, baseline}, Anchor::End, row.text, TextStyle::Detail,
                        row.graph ? theme_.accent : theme_.text);
        }
    }
}

void BoxPainter::paintDetail(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) {
    if (options_.showsDetails() && !text.empty()) {
        surface_.drawText(at, anchor, text, style, color);
    }
}

void BoxPainter::paintRing(const Focus& focus, const QColor& color) {
    if (focus.box != noIndex) {
        const Box& box = scene_.boxes[focus.box];
        const double clearance = std::max(3.0, 3 * options_.pixel());
        const Rect ring = box.rect.grown(clearance);
        const double radius = std::min(radiusOf(box) + clearance, std::min(ring.width, ring.height) / 2);
        surface_.drawBox(ring, {radius, radius}, {}, {color, std::max(2.0, 2 * options_.pixel())});
        // The ring would strike through it.
        paintNote(focus.box);
    }
}

}  // namespace netloupe
