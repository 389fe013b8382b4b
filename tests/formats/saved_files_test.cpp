#include <complex>
#include <filesystem>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "core/analysis/weight_list.h"
#include "formats/registry.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {

namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

ModelPtr savedFixture(const std::string& name) {
    return loaded(loadModel(fixturePath(name)));
}

TEST(SavedTensors, AreConjugatedAndNegatedAsTheirFlagsSay) {
    using Complex = std::complex<float>;
    const ModelPtr model = savedFixture("pytorch_saved/conjugated.pt");
    const auto elements = [&](const char* name) {
        return leadingScalars(*valueNamed(model->graphs[0], name).tensor, 2);
    };
    EXPECT_THAT(elements("stored"), ElementsAre(Scalar(Complex(1, 2)), Scalar(Complex(-3, 4))));
    EXPECT_THAT(elements("conj"), ElementsAre(Scalar(Complex(1, -2)), Scalar(Complex(-3, -4))));
    EXPECT_THAT(elements("both"), ElementsAre(Scalar(Complex(-1, 2)), Scalar(Complex(3, 4))));
}

TEST(SavedTensors, KeepTheirPlainAttributes) {
    const ModelPtr model = savedFixture("pytorch_saved/wrapped.pt");
    EXPECT_NE(findAttributeAs<bool>(valueNamed(model->graphs[0], "with_state").details->metadata, "is_parallel"),
              nullptr);
    const Attributes& shard = valueNamed(model->graphs[0], "shard").details->metadata;
    EXPECT_THAT(findAttributeAs<std::vector<std::int64_t>>(shard, "whole_shape"), testing::Pointee(ElementsAre(4, 4)));
}

TEST(SavedTensors, ASparseIndexOutsideTheShapeIsAnError) {
    std::string bytes = contentOf(fixturePath("pytorch_saved/sparse.pt"));
    // The rows of the entries of "coo".
    const std::string rows =
        littleEndian(std::int64_t{1}) + littleEndian(std::int64_t{3}) + littleEndian(std::int64_t{3});
    bytes.at(bytes.find(rows)) = 9;
    const ModelPtr model = loaded(loadBytes(bytes));
    EXPECT_THROW(allNumbers(*valueNamed(model->graphs[0], "coo").tensor), FormatError);
}

TEST(PlainPickle, IsStillReadAsMegEngineOnRequest) {
    const ModelPtr model = loaded(loadModel(fixturePath("pickle/protocol2.pkl"), {formatWithId("megengine")}));
    EXPECT_EQ(model->format, "megengine");
    EXPECT_THAT(allNumbers(*valueNamed(model->graphs[0], "big_endian").tensor), ElementsAre(1, -2));
}

TEST(PlainPickle, IsFoundInItsFolderThoughCompressed) {
    const TemporaryFolder folder;
    folder.write("model.joblib", contentOf(fixturePath("pickle/zlib.joblib")));
    EXPECT_EQ(loaded(loadModel(folder.pathOf("")))->format, "pickle");
}

TEST(PlainPickle, SaysThatItsCompressedDataIsCut) {
    const std::string whole = contentOf(fixturePath("pickle/zlib.joblib"));
    EXPECT_THAT(loadBytes(whole.substr(0, whole.size() / 2)).error().cause, HasSubstr("truncated"));
    EXPECT_THAT(loadBytes("x^2 is a text, although zlib starts so too").error().cause, HasSubstr("not a model"));
}

TEST(PlainPickle, NamesTakeNoMoreRoomForLongerKeys) {
    constexpr std::size_t count = 40'000;
    const std::string array = "cnumpy.core.multiarray\nscalar\ncnumpy\ndtype\nU\x02u1\x85RC\x01\x07\x86R";
    const std::string key = 'X' + littleEndian(1000) + std::string(1000, 'k');
    const ModelPtr model = loaded(loadBytes("\x80\x03}" + key + '(' + array + std::string(count - 1, '2') + "ls."));

    std::set<std::string_view> names;
    std::size_t size = 0;
    for (const Value& value : model->graphs[0].values) {
        names.insert(value.name);
        size += value.name.size();
    }
    EXPECT_EQ(names.size(), count);
    EXPECT_LT(size, count * 1000 * 2 / 3);
    EXPECT_EQ(listWeights(*model).size(), 1);
}

/// Builds a tar archive.
class Tar {
public:
    Tar& file(const std::string& name, const std::string& content) { return add(name, '0', {}, content); }
    Tar& hardLink(const std::string& name, const std::string& target) { return add(name, '1', target, {}); }
    Tar& symbolicLink(const std::string& name, const std::string& target) { return add(name, '2', target, {}); }

    LoadResult load() const { return loadBytes(bytes_ + std::string(1024, 0)); }

private:
    Tar& add(const std::string& name, char kind, const std::string& target, const std::string& content) {
        std::string header(512, 0);
        const auto put = [&](std::size_t at, const std::string& text) { header.replace(at, text.size(), text); };
        put(0, name);
        put(100, "0000644");
        put(124, fmt::format("{:011o}", content.size()));
        put(148, std::string(8, ' ') + kind + target);
        put(257, "ustar\0"s + "00");
        put(148, fmt::format("{:06o}", std::accumulate(header.begin(), header.end(), 0)) + '\0');
        bytes_ += header + content + std::string((512 - content.size() % 512) % 512, 0);
        return *this;
    }

    std::string bytes_;
};

class TarLinks : public testing::Test {
protected:
    const std::string weightsPath = fixturePath("mnn/external_int4.mnn.weight");
    const std::string model = contentOf(fixturePath("mnn/external_int4.mnn"));
    const std::string weights = contentOf(weightsPath);
};

TEST_F(TarLinks, LeadToOtherMembers) {
    // As in a cache of the Hugging Face Hub.
    const ModelPtr cached = loaded(Tar()
                                       .file("blobs/1f", model)
                                       .file("blobs/2e", weights)
                                       .symbolicLink("snapshots/main/m.mnn", "../../blobs/1f")
                                       .symbolicLink("snapshots/main/m.mnn.weight", "../../store/2e")
                                       .symbolicLink("store", "blobs")
                                       .load());
    EXPECT_THAT(warningCodes(*cached), testing::IsEmpty());
    EXPECT_EQ(*findAttributeAs<std::string>(cached->properties, "in the archive"), "m.mnn");

    const ModelPtr linked = loaded(
        Tar().file("old/data", weights).file("new/m.mnn", model).hardLink("new/m.mnn.weight", "old/data").load());
    EXPECT_THAT(warningCodes(*linked), testing::IsEmpty());
}

TEST_F(TarLinks, NeverLeadOutOfTheArchiveOrRoundInCircles) {
    const std::string upwards = std::filesystem::relative(weightsPath).generic_string();
    for (const std::string& target : {weightsPath, upwards, "m.mnn.weight"s, "m.mnn.weight/deeper"s}) {
        const std::string fitting = target.substr(0, 100);
        EXPECT_THAT(warningCodes(*loaded(Tar().file("m.mnn", model).symbolicLink("m.mnn.weight", fitting).load())),
                    ElementsAre("missing-data-file"));
        EXPECT_THAT(warningCodes(*loaded(Tar().file("m.mnn", model).hardLink("m.mnn.weight", fitting).load())),
                    ElementsAre("missing-data-file"));
    }
}

}  // namespace

}  // namespace netloupe::test
