#include <QImage>
#include <cmath>

#include <fmt/format.h>
#include <png.h>

#include "app/render/raster.h"
#include "app/render/writers.h"
#include "core/model/errors.h"

namespace netloupe {
namespace {

constexpr double mostPixels = 1e9;
/// Decoders built on libpng refuse anything longer.
constexpr double longestSide = 1e6;

constexpr int pixelsPerStrip = 4 << 20;

class PngStream {
public:
    PngStream(std::ostream& out, int width, int height)
        : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        const auto write = [](png_structp png, png_bytep bytes, std::size_t count) {
            static_cast<std::ostream*>(png_get_io_ptr(png))
                ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
        };
        png_set_write_fn(png_, &out, write, [](png_structp) {});
        guarded([&] {
            png_set_IHDR(png_, info_, width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
            // Flat colours compress well without the slower settings.
            png_set_filter(png_, 0, PNG_FILTER_NONE);
            png_set_compression_level(png_, 4);
            png_write_info(png_, info_);
        });
    }
    ~PngStream() { png_destroy_write_struct(&png_, &info_); }
    PngStream(const PngStream&) = delete;
    PngStream& operator=(const PngStream&) = delete;

    void writeRows(const QImage& rows) {
        for (int row = 0; row < rows.height(); ++row) {
            guarded([&] { png_write_row(png_, rows.constScanLine(row)); });
        }
    }
    void finish() {
        guarded([&] { png_write_end(png_, nullptr); });
    }

private:
    template <class Call>
    void guarded(Call call) {
        if (setjmp(png_jmpbuf(png_)) != 0) {  // NOLINT(cert-err52-cpp): libpng reports errors in no other way.
            throw Error("the PNG could not be encoded");
        }
        call();
    }

    png_structp png_;
    png_infop info_;
};

}  // namespace

std::string pngSizeProblem(Size size, double scale) {
    const double largest =
        std::min(std::sqrt(mostPixels / (size.width * size.height)), longestSide / std::max(size.width, size.height));
    const double step = std::pow(10, std::floor(std::log10(largest)) - 1);
    if (scale <= largest) {
        return {};
    }
    return fmt::format(
        "the picture would be {:.0f} × {:.0f} pixels, and a PNG may have a billion, with a "
        "million on a side; a scale of {:.2g} would fit, and so would SVG or PDF",
        size.width * scale, size.height * scale, std::floor(largest / step) * step);
}

void writePng(const ExportTask& task, std::ostream& out) {
    if (const std::string problem = pngSizeProblem(task.area.size(), task.options.scale); !problem.empty()) {
        throw Error(problem);
    }
    const int width = pixelsOf(task).width();
    const int height = pixelsOf(task).height();
    const int stripHeight = std::clamp(pixelsPerStrip / width, 1, longestTile);
    PngStream png(out, width, height);
    for (int top = 0; top < height; top += stripHeight) {
        task.options.progress.report(static_cast<double>(top) / height);
        QImage strip = paintRows(task, top, std::min(stripHeight, height - top));
        strip.convertTo(QImage::Format_RGBA8888);
        png.writeRows(strip);
    }
    png.finish();
}

}  // namespace netloupe
