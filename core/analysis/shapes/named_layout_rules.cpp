#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/text/plain_text.h"

namespace netloupe::shapes {

namespace {

/// A layout as runtimes name it. Each letter is an axis: the batch, channels, height and width, or a block of channels.
/// A filter's axes run over outputs, inputs, height and width; its forms differ in rank.
struct NamedLayout {
    std::string_view name;
    std::string_view axes;
    std::int64_t block = 1;
    std::string_view filters;
    std::string_view groupedFilters;

    std::size_t axisOf(char letter) const { return axes.find(letter); }
};

/// Null for a name that is not listed.
const NamedLayout* findLayout(std::string_view name) {
    static constexpr NamedLayout layouts[] = {
        {"NCHW", "nchw", 1, "oihw", "ooihw"},
        {"NHWC", "nhwc", 1, "ohwi", "oohwi"},
        {"NCHW4", "nchwb", 4, "oihwi", "ooihwi"},
        {"NCHW8", "nchwb", 8, "oihwi", "ooihwi"},
        {"NCHW32", "nchwb", 32, "oihwi", "ooihwi"},
        {"NCHW64", "nchwb", 64, "oihwi", "ooihwi"},
        {"CHWN4", "chwnb", 4, "ihwoi", "oihwoi"},
        {"NCHW44", "nchwb", 4, "ohwio oihwio", "oiihwo ooihwio"},
        {"NCHW44_DOT", "nchwb", 4, "ohwio oihwoi", "oiihwo ooihwoi"},
        {"NCHW88", "nchwb", 8, "ohwio oihwio", "oiihwo ooihwio"},
        {"NHWCD4", "nhcwb", 4, "ohwio ohwiio", "oihwo oohwio oohwiio"},
        {"NHWCD4I", "nhcwb", 4},
    };
    const auto* found = std::ranges::find(layouts, name, &NamedLayout::name);
    return found != std::end(layouts) ? found : nullptr;
}

/// The subject of a node, and the layouts in which the node takes it and gives its result.
class LaidOutImages {
public:
    /// Two names, as in "NCHW4_NCHW32", are those of the subject and the result.
    explicit LaidOutImages(const Call& call) : call_(call) {
        const std::string name = call.has("layout_name") ? call.word("layout_name") : "NCHW";
        from = to = findLayout(name);
        if (const std::size_t cut = name.find('_'); from == nullptr && cut != std::string::npos) {
            from = findLayout(name.substr(0, cut));
            to = findLayout(name.substr(cut + 1));
        }
        need(from != nullptr && to != nullptr);
    }

    Extent along(char letter) const {
        const std::optional<Extents>& shape = call_.subject().shape;
        // A first layer has too few channels to fill a block, and takes them plain.
        const bool lacksBlocks = shape && shape->size() == 4 && from->axes == "nchwb";
        need(!shape || lacksBlocks || shape->size() == from->axes.size());
        return shape ? (*shape)[from->axisOf(letter)] : Extent();
    }

    Extent channels() const { return along('c') * from->block; }

    Extents result(const Extent& batch, const Extent& channels, const Extents& image) const {
        need(image.size() == 2);
        Extents shape(to->axes.size(), to->block);
        shape[to->axisOf('n')] = batch;
        shape[to->axisOf('c')] = ceilDivide(channels, to->block);
        shape[to->axisOf('h')] = image[0];
        shape[to->axisOf('w')] = image[1];
        return shape;
    }

    /// The positions of a window in the image.
    Extents positionsOf(const Extents& kernel) const {
        const Integers strides = call_.integers("strides");
        const Integers pads = call_.integers("pads");
        const Integers dilations = call_.integers("dilations", {1, 1});
        need(kernel.size() == 2 && strides.size() == 2 && pads.size() == 2 && dilations.size() == 2);
        Extents image{along('h'), along('w')};
        for (std::size_t axis = 0; axis < image.size(); ++axis) {
            const Extent reach = (kernel[axis] - 1) * dilations[axis] + 1;
            image[axis] = floorDivide(image[axis] + Extent(pads[axis]) * 2 - reach, strides[axis]) + 1;
        }
        return image;
    }

    const NamedLayout* from = nullptr;
    const NamedLayout* to = nullptr;

private:
    const Call& call_;
};

void convolveLaidOut(Call& call) {
    call.macsPerElement = Extent();
    const LaidOutImages images(call);
    const Extents& filter = shapeIn(call.weight());
    const std::vector<std::string_view> forms =
        split(call.flag("grouped") ? images.from->groupedFilters : images.from->filters, ' ');
    const auto form = std::ranges::find(forms, filter.size(), &std::string_view::size);
    need(form != forms.end() && !form->empty());
    const auto sizeAlong = [&](char letter) {
        Extent size = 1;
        for (std::size_t axis = 0; axis < filter.size(); ++axis) {
            size = (*form)[axis] == letter ? size * filter[axis] : size;
        }
        return size;
    };
    const Extents kernel{sizeAlong('h'), sizeAlong('w')};
    call.macsPerElement = sizeAlong('i') * productOf(kernel);
    call.output().shape = images.result(images.along('n'), sizeAlong('o'), images.positionsOf(kernel));
}

void poolLaidOut(Call& call) {
    const LaidOutImages images(call);
    call.output().shape =
        images.result(images.along('n'), images.channels(), images.positionsOf(call.extents("kernel")));
}

/// Without "sizes" only the layout changes.
void resizeLaidOut(Call& call) {
    const LaidOutImages images(call);
    const Extent batch = call.has("batch") ? productOf(call.extents("batch")) : images.along('n');
    const Extent channels = call.flag("channels") ? call.integer("channels") : images.channels();
    const Extents image = call.has("sizes") ? call.extents("sizes") : Extents{images.along('h'), images.along('w')};
    call.output().shape = images.result(batch, channels, image);
}

}  // namespace

Rules namedLayoutRules() {
    static constexpr Rule rules[] = {
        {"laid_out_conv", convolveLaidOut, "layout_name strides pads dilations weight grouped"},
        {"laid_out_pool", poolLaidOut, "layout_name strides pads dilations kernel"},
        {"laid_out_resize", resizeLaidOut, "layout_name sizes batch channels"},
    };
    return rules;
}

}  // namespace netloupe::shapes
