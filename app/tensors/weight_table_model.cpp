#include "app/tensors/weight_table_model.h"

#include <QRegularExpression>
#include <algorithm>

#include <fmt/format.h>

#include "app/paint/qt_types.h"
#include "app/widgets/plain_label.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

using Column = WeightTableModel::Column;
constexpr std::array columnNames{"name", "dtype", "shape",     "elements", "bytes", "min",
                                 "max",  "mean",  "deviation", "zeros",    "flags"};

bool isNumeric(int column) {
    return column >= Column::Elements && column <= Column::Zeros;
}

QVariant alignmentOf(int column) {
    return {(isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter};
}

std::optional<double> numberIn(const WeightEntry& weight, int column) {
    const std::optional<Statistics>& found = weight.statistics;
    if (column == Column::Shape || column == Column::Elements || column == Column::Bytes) {
        return static_cast<double>(column == Column::Bytes ? weight.tensor->storedBytes
                                                           : weight.tensor->elementCount());
    }
    if (!found || found->finite == 0 || !isNumeric(column)) {
        return std::nullopt;
    }
    return std::array{found->lowest, found->highest, found->mean, found->deviation,
                      static_cast<double>(found->zeros)}[column - Column::Min];
}

std::string textIn(const WeightEntry& weight, int column, bool exact) {
    const Tensor& tensor = *weight.tensor;
    const std::optional<double> number = numberIn(weight, column);
    switch (column) {
        case Column::Name: return weight.name;
        case Column::Dtype:
            return std::string(tensor.dtype.name()) + (tensor.encoding.empty() ? "" : " (" + tensor.encoding + ')');
        case Column::Shape: return shapeText(shapeOf(tensor.shape));
        case Column::Flags: return weight.flags();
        case Column::Bytes: return exact ? std::to_string(tensor.storedBytes) : byteSize(tensor.storedBytes);
        default: break;
    }
    if (!number) {
        return {};
    }
    if (column == Column::Elements || column == Column::Zeros) {
        return exact ? fmt::format("{:.0f}", *number) : groupedDigits(static_cast<std::uint64_t>(*number));
    }
    if (exact && (column == Column::Min || column == Column::Max)) {
        return scalarText(column == Column::Min ? *weight.statistics->min : *weight.statistics->max);
    }
    return exact ? fmt::format("{}", *number) : fmt::format("{:.5g}", *number);
}

std::function<bool(const WeightEntry&)> testFor(const QString& word) {
    static const QRegularExpression comparison("^([a-z]+)([<>=])(.+)$");
    const QRegularExpressionMatch parts = comparison.match(word);
    const auto column = static_cast<int>(std::ranges::find(columnNames, parts.captured(1)) - columnNames.begin());
    bool isNumber = false;
    const double limit = parts.captured(3).toDouble(&isNumber);
    if (isNumber && isNumeric(column)) {
        return [column, limit, relation = parts.captured(2)](const WeightEntry& weight) {
            const std::optional<double> number = numberIn(weight, column);
            return number && (relation == "<" ? *number < limit : relation == ">" ? *number > limit : *number == limit);
        };
    }
    return [needle = lowerCase(word.toStdString()),
            shape = QString(word).replace('x', u'×').toStdString()](const WeightEntry& weight) {
        return lowerCase(weight.name + '\n' + textIn(weight, Column::Dtype, false) + '\n' + weight.flags())
                       .find(needle) != std::string::npos ||
               textIn(weight, Column::Shape, false).find(shape) != std::string::npos;
    };
}

std::string csvText(const std::string& text) {
    const std::size_t first = text.find_first_not_of(' ');
    const bool looksLikeFormula =
        first != std::string::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
    return '"' + std::string(looksLikeFormula ? "'" : "") + toQt(text).replace('"', "\"\"").toStdString() + '"';
}

}  // namespace

void WeightTableModel::setWeights(std::vector<WeightEntry> weights) {
    beginResetModel();
    weights_ = std::move(weights);
    chooseRows();
    endResetModel();
}

void WeightTableModel::setFilter(const QString& filter) {
    filter_ = filter;
    sort(sortColumn_, sortOrder_);
}

void WeightTableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    sortColumn_ = column;
    sortOrder_ = order;
    chooseRows();
    endResetModel();
}

void WeightTableModel::chooseRows() {
    std::vector<std::function<bool(const WeightEntry&)>> tests;
    std::ranges::transform(filter_.split(' ', Qt::SkipEmptyParts), std::back_inserter(tests), testFor);
    rows_.clear();
    std::vector<std::pair<std::optional<double>, std::string>> keys(weights_.size());
    for (std::size_t index = 0; index < weights_.size(); ++index) {
        if (std::ranges::all_of(tests, [&](const auto& test) { return test(weights_[index]); })) {
            rows_.push_back(index);
            keys[index] = {numberIn(weights_[index], sortColumn_), sortColumn_ < 0 || isNumeric(sortColumn_)
                                                                       ? ""
                                                                       : textIn(weights_[index], sortColumn_, false)};
        }
    }
    std::ranges::stable_sort(rows_, [&](std::size_t one, std::size_t other) {
        return sortOrder_ == Qt::AscendingOrder ? keys[one] < keys[other] : keys[other] < keys[one];
    });
}

std::vector<WeightEntry> WeightTableModel::shownWeights() const {
    std::vector<WeightEntry> shown;
    std::ranges::transform(rows_, std::back_inserter(shown), [&](std::size_t index) { return weights_[index]; });
    return shown;
}

QVariant WeightTableModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && role == Qt::TextAlignmentRole) {
        return alignmentOf(index.column());
    }
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const WeightEntry& weight = weightAt(index.row());
    const bool explains = role == Qt::ToolTipRole && index.column() == Flags && !weight.problem.empty();
    const QString text =
        toQt(shortened(explains ? weight.problem : textIn(weight, index.column(), role == Qt::ToolTipRole), 200));
    return role == Qt::DisplayRole || text.isEmpty() ? text : plainTooltip(text);
}

QVariant WeightTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(section);
    }
    if (role == Qt::InitialSortOrderRole) {
        return isNumeric(section) || section == Flags ? Qt::DescendingOrder : Qt::AscendingOrder;
    }
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? QVariant(columnNames.at(section)) : QVariant();
}

std::string weightsAsCsv(std::span<const WeightEntry> weights) {
    std::string csv = fmt::format("\xEF\xBB\xBF{}\r\n", fmt::join(columnNames, ","));
    for (const WeightEntry& weight : weights) {
        for (int column = 0; column < Column::ColumnCount; ++column) {
            const std::string text = textIn(weight, column, true);
            csv += (isNumeric(column) ? text : csvText(text)) + (column + 1 < Column::ColumnCount ? "," : "\r\n");
        }
    }
    return csv;
}

}  // namespace netloupe
