#include <iostream>
#include <vector>

#include "app/cli/command_line.h"

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + (argc > 0 ? 1 : 0), argv + argc);
    return netloupe::cli::run(words, std::cout, std::cerr);
}
