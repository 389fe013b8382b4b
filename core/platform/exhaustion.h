#pragma once

namespace netloupe::platform {

/// From now on, a crash or an uncaught exception while memory is exhausted ends the program with this line and status.
/// C libraries crash when they get no memory, and destructors cannot pass an exception on. The line must stay valid.
void explainCrashesFromLackOfMemory(const char* line, int status);

/// Ends the program in that way if hardly any more memory can be had. For a library that has only said that it failed.
void exitIfMemoryIsExhausted();

/// A write beyond the user's limit on the size of files then fails like one to a full disk, and kills nothing.
void surviveFileSizeLimit();

}  // namespace netloupe::platform
