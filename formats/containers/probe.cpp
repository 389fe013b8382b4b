#include "formats/containers/probe.h"

#include "formats/containers/zip.h"

namespace netloupe {

Probe::Probe(ByteRange file, const Progress& progress)
    : file_(std::move(file)), head_(file_.head(headSize)), stop_(progress.stop) {}

const Container& Probe::entries() const {
    if (!entries_ && !listingFailure_) {
        try {
            entries_ = openZip(file_, {stop_, {}});
        } catch (const Error&) {
            listingFailure_ = std::current_exception();
        }
    }
    if (listingFailure_) {
        std::rethrow_exception(listingFailure_);
    }
    return *entries_;
}

}  // namespace netloupe
