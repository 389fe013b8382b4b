#pragma once

#include <QStringList>
#include <iosfwd>

namespace netloupe::cli {

/// Runs the program, given the arguments after its name, and returns the exit status.
int run(QStringList arguments, std::ostream& out, std::ostream& err);

}  // namespace netloupe::cli
