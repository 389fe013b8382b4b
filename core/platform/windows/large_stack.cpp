#include "core/platform/large_stack.h"

#include "core/platform/windows/win32.h"

namespace netloupe {

bool startThreadWithStack(std::size_t stackBytes, void (*work)()) {
    const auto run = [](void* function) -> DWORD {
        reinterpret_cast<void (*)()>(function)();
        return 0;
    };
    const platform::win32::Handle thread(::CreateThread(nullptr, stackBytes, run, reinterpret_cast<void*>(work),
                                                        STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    return thread != nullptr;
}

}  // namespace netloupe
