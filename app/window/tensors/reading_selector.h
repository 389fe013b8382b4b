#pragma once

#include <QWidget>
#include <vector>

#include "app/window/widgets/job.h"
#include "core/model/model.h"
#include "core/tensor/named_tensor.h"

class QCheckBox;
class QComboBox;

namespace netloupe {

/// Chooses between a tensor as it is stored and each way in which its model reads it. It is hidden if there is none.
class ReadingSelector : public QWidget {
    Q_OBJECT

public:
    explicit ReadingSelector(QWidget* parent = nullptr);

    /// The readings are sought in the background.
    void setSubject(const NamedTensor& subject, const ModelPtr& model);
    /// The stored tensor until the readings are known. One that has no real values has that as its problem.
    TensorPtr chosen() const;
    bool isUpToDate() const { return !job_.isRunning(); }

signals:
    void changed();

private:
    struct Choice {
        std::string formula;
        std::string users;
        bool isOnlyPacked = false;
        TensorPtr values;
    };

    void offer(std::vector<Choice> choices, std::size_t wanted);

    TensorPtr stored_;
    std::vector<Choice> choices_;
    QCheckBox* decode_;
    QComboBox* list_;
    Job job_;
};

}  // namespace netloupe
