#include "formats/format.h"
#include "formats/pickle/unpickler.h"
#include "formats/pytorch/checkpoints.h"

namespace netloupe::plain_pickle {

namespace {

/// It is listed after the frameworks, so that they keep the pickles that they claim.
Match match(const Probe& probe) {
    return pickle::looksLikePickle(probe.file()) ? Match::Plausible : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    // A framework judges only the start of a pickle, and PyTorch's tensors can come later.
    return pytorch::readPlainPickle(probe.file(), progress);
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read};
}

}  // namespace netloupe::plain_pickle
