#include "core/platform/large_stack.h"

#include <pthread.h>

namespace netloupe {

bool startThreadWithStack(std::size_t stackBytes, void (*work)()) {
    const auto run = [](void* function) -> void* {
        reinterpret_cast<void (*)()>(function)();
        return nullptr;
    };
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, stackBytes);
    ::pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread{};
    const int failure = ::pthread_create(&thread, &attributes, run, reinterpret_cast<void*>(work));
    ::pthread_attr_destroy(&attributes);
    return failure == 0;
}

}  // namespace netloupe
