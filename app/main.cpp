#include "app/cli/command_line.h"

int main(int argc, char** argv) {
    return netloupe::cli::runProgram({argv, argv + argc});
}
