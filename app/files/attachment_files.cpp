#include "app/files/attachment_files.h"

#include "app/files/file_errors.h"
#include "core/model/file_source.h"
#include "formats/recordings/saved_arrays.h"
#include "formats/tables/data_files.h"

namespace netloupe {

RecordingPtr loadRecording(const std::string& path, const ModelPtr& model, const Progress& progress) {
    return withFileName(path, [&] {
        return std::make_shared<const Recording>(matchRecording(model, readSavedArrays(path, progress), progress));
    });
}

NodeDataPtr loadNodeData(const std::string& path, const ModelPtr& model, const Progress& progress) {
    return withFileName(path, [&] {
        return std::make_shared<const NodeData>(
            matchNodeData(model, readDataTable(ByteRange(openFile(path))), progress));
    });
}

SupportPtr loadSupport(const std::string& path, const ModelPtr& model, const Progress& progress) {
    return withFileName(path, [&] {
        return std::make_shared<const Support>(checkSupport(model, readTypeList(ByteRange(openFile(path))), progress));
    });
}

}  // namespace netloupe
