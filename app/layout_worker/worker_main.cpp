// The program in which Graphviz runs. It answers each piece on the socket that is its standard input.

#include <cstdlib>

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include "app/layout_worker/channel.h"
#include "core/graphviz/graphviz.h"

namespace {

void* serve(void* /*unused*/) {
    netloupe::Channel channel(STDIN_FILENO);
    while (const std::optional<netloupe::Piece> piece = channel.receivePiece()) {
        channel.send(netloupe::layout::placeWithGraphviz(*piece));
    }
    std::_Exit(EXIT_SUCCESS);
}

}  // namespace

int main() {
    // Graphviz recurses as deep as the graph is large.
    constexpr std::size_t stackSize = std::size_t{64} << 20U;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackSize);
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, serve, nullptr) != 0) {
        return EXIT_FAILURE;
    }
    // Waiting here for the socket to close ends even a stuck layout when the program goes, however it goes.
    pollfd socket{STDIN_FILENO, 0, 0};
    while (poll(&socket, 1, -1) <= 0) {
    }
    std::_Exit(EXIT_SUCCESS);
}
