#include "app/panels/search_results.h"

#include <QPainter>

#include "app/paint/qt_types.h"
#include "app/widgets/plain_label.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

constexpr std::ptrdiff_t rowsPerFetch = 500;

}  // namespace

void SearchResults::setPlaces(ModelPtr model, ShapesPtr shapes, std::vector<Place> places) {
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
    const Place& place = places_[index.row()];
    const Graph& graph = (*model_)[place.graph];
    const QString name = toQt(shortened(placeTitle(graph, place), 200));
    std::string detail = place.node != noNode ? graph[place.node].shownType()
                                              : (graph[place.value].tensor ? "weight " : "value ") +
                                                    typeText(shapes_->typeOf(graph[place.value]));
    std::string path;
    for (const GraphId step : model_->graphs.size() > 1 ? pathTo(*model_, place.graph) : std::vector<GraphId>()) {
        path += (path.empty() ? "" : " › ") + shortened(graphTitle(*model_, step), 40);
    }
    if (place.node != noNode && !graph[place.node].scope.empty()) {
        path += (path.empty() ? "" : " › ") + graph[place.node].scope;
    }
    const QString below = toQt(shortened(detail, 80) + (path.empty() ? "" : " · " + shortened(path, 300)));
    return role == Qt::DisplayRole ? name : role == detailRole ? below : plainTooltip(name + '\n' + below);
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
