#include "app/window/widgets/dialogs.h"

#include <QMessageBox>

#include "app/render/qt_types.h"
#include "core/text/display_text.h"

namespace netloupe {

DialogButtons::DialogButtons(QDialog& dialog, const QString& leaveText, const QString& mainText)
    : box(new QDialogButtonBox), main(box->addButton(mainText, QDialogButtonBox::AcceptRole)) {
    box->addButton(leaveText, QDialogButtonBox::RejectRole);
    main->setProperty("role", "primary");
    QObject::connect(box, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
}

void showProblem(QWidget* parent, const QString& title, const QString& explanation) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, toQt(capitalised(explanation.toStdString())),
                                QMessageBox::Close, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace netloupe
