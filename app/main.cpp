#include <iostream>

#include "app/cli/command_line.h"

int main(int argc, char** argv) {
    QStringList arguments;
    for (int i = 1; i < argc; ++i) {
        arguments.append(QString::fromLocal8Bit(argv[i]));
    }
    return netloupe::cli::run(arguments, std::cout, std::cerr);
}
