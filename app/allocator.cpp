// The program allocates through jemalloc, which is quicker with millions of small records than the C library, and
// gives memory back when a model is closed.
#include <jemalloc/jemalloc.h>

// Threads hand models to one another, so they share one arena. What is free for a second goes back to the system.
// NOLINTNEXTLINE(readability-identifier-naming): jemalloc's name
[[gnu::visibility("default")]] const char* malloc_conf = "narenas:1,background_thread:true,dirty_decay_ms:1000";
