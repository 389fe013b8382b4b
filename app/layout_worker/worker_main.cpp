// The program in which Graphviz runs. It answers each piece that its parent sends.

#include <cstdlib>

#include "app/layout_worker/channel.h"
#include "core/graphviz/graphviz.h"
#include "core/platform/large_stack.h"

namespace {

const netloupe::Socket& parentSocket() {
    static const netloupe::Socket socket = netloupe::Socket::toParent();
    return socket;
}

void serve() {
    netloupe::Channel channel(parentSocket());
    while (const std::optional<netloupe::Piece> piece = channel.receivePiece()) {
        netloupe::layout::placeWithGraphviz(*piece,
                                            [&](const netloupe::Placement& placement) { channel.send(placement); });
    }
    std::_Exit(EXIT_SUCCESS);
}

}  // namespace

int main() {
    // Graphviz recurses as deep as the graph is large.
    constexpr std::size_t stackBytes = std::size_t{64} << 20U;
    if (!netloupe::startThreadWithStack(stackBytes, serve)) {
        return EXIT_FAILURE;
    }
    // Waiting here for the socket to close ends even a stuck layout when the program goes, however it goes.
    parentSocket().waitUntilOtherEndIsGone();
    std::_Exit(EXIT_SUCCESS);
}
