#pragma once

#include <QByteArray>
#include <map>

namespace netloupe::cli {

/// A portable build brings its own Qt, Fontconfig and font. While this exists, the environment points them at our files
/// and away from those of any other Qt. In other builds it does nothing.
class BundleEnvironment {
public:
    BundleEnvironment();
    /// Programs that the window starts, such as a browser, get the user's own fonts.
    ~BundleEnvironment();
    BundleEnvironment(const BundleEnvironment&) = delete;
    BundleEnvironment& operator=(const BundleEnvironment&) = delete;

private:
    /// Null for one that was not set.
    std::map<const char*, QByteArray> before_;
};

/// Where there is no Fontconfig to find them. Needs a QGuiApplication.
void addBundledFonts();

}  // namespace netloupe::cli
