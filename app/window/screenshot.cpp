#include "app/window/screenshot.h"

#include "app/files/atomic_file.h"
#include "app/files/overwrite_guard.h"
#include "app/render/stream_device.h"
#include "app/window/tabs/model_view.h"

namespace netloupe {

void saveScreenshot(QWidget& window, const std::string& path) {
    for (const ModelView* view : window.findChildren<ModelView*>()) {
        if (view->model()) {
            refuseToOverwrite(*view->model(), path);
        }
    }
    writeAtomically(path, [&](std::ostream& out) {
        StreamDevice device(out);
        window.grab().save(&device, "PNG");
    });
}

}  // namespace netloupe
