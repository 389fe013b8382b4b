#include "app/window/panels/search_results.h"

#include <QPainter>

#include "app/render/qt_types.h"
#include "app/window/widgets/escaping.h"
#include "core/pages/search_result.h"

namespace netloupe {
namespace {

constexpr std::ptrdiff_t rowsPerFetch = 500;

}  // namespace

void SearchResults::setPlaces(ModelPtr model, ShapesPtr shapes, std::vector<SearchHit> places) {
    beginResetModel();
    model_ = std::move(model);
    shapes_ = std::move(shapes);
    places_ = std::move(places);
    shown_ = static_cast<int>(std::min(std::ssize(places_), rowsPerFetch));
    endResetModel();
}

void SearchResults::fetchMore(const QModelIndex& parent) {
    if (canFetchMore(parent)) {
        const auto end = static_cast<int>(std::min(std::ssize(places_), shown_ + rowsPerFetch));
        beginInsertRows({}, shown_, end - 1);
        shown_ = end;
        endInsertRows();
    }
}

QVariant SearchResults::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != detailRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const SearchResultText text = searchResultText(*model_, *shapes_, places_[index.row()]);
    switch (role) {
        case Qt::DisplayRole: return toQt(text.name);
        case detailRole: return toQt(text.detail);
        default: return plainTooltip(toQt(text.name + '\n' + text.detail));
    }
}

void SearchResultDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const {
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, option.palette.highlight());
    }
    const QRect area = option.rect.adjusted(10, 4, -8, -4);
    painter->setPen(option.palette.text().color());
    painter->drawText(area, Qt::AlignTop,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideLeft, area.width()));
    painter->setPen(option.palette.placeholderText().color());
    painter->drawText(
        area, Qt::AlignBottom,
        option.fontMetrics.elidedText(index.data(SearchResults::detailRole).toString(), Qt::ElideMiddle, area.width()));
}

QSize SearchResultDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {100, 2 * option.fontMetrics.height() + 10};
}

}  // namespace netloupe
