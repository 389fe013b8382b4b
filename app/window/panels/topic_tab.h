#pragma once

#include "app/window/document/overlays.h"
#include "app/window/panels/listing_view.h"

class QComboBox;

namespace netloupe {

class Document;
class Explorer;

/// The listing of one topic for the graph on show. It follows the selection, and leads it.
class TopicTab : public ListingView {
    Q_OBJECT

public:
    TopicTab(Topic topic, Document& document, Explorer& explorer);

    static QString titleOf(Topic topic);
    bool isUpToDate() const { return !job_.isRunning(); }

signals:
    void tensorChosen(const netloupe::NamedTensor& tensor);

private:
    void addControls();
    void refresh();
    void listColumns();
    void inspectRow(std::size_t row);

    Topic topic_;
    Document& document_;
    Explorer& explorer_;
    QComboBox* column_ = nullptr;
    /// What the rows are, or will be, about.
    std::tuple<FindingsPtr, GraphId, Attachments> subject_;
    Job job_;
};

}  // namespace netloupe
