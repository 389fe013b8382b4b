#include "tests/support/script_archive.h"

#include "core/model/linking.h"
#include "formats/registry.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

class ChangedArchive : public Container {
public:
    ChangedArchive(const Container& original, std::string code) : original_(original), code_(std::move(code)) {}

    std::vector<std::string> names() const override {
        std::vector<std::string> all = original_.names();
        for (std::string& name : all) {
            name.erase(0, folder.size());
        }
        return all;
    }
    bool contains(const std::string& name) const override { return original_.contains(std::string(folder) + name); }
    ByteRange open(const std::string& name) const override {
        return name == "code/__torch__/torch_network.py" ? ByteRange::holding(code_)
                                                         : original_.open(std::string(folder) + name);
    }

private:
    static constexpr std::string_view folder = "traced/";

    const Container& original_;
    std::string code_;
};

}  // namespace

LoadResult loadScript(const std::string& code) {
    static const Probe archive(ByteRange::holding(contentOf(fixturePath("pytorch_script/traced.pt"))));
    Model model = formatWithId("pytorch")->read(Probe(std::make_shared<ChangedArchive>(archive.entries(), code)), {});
    linkModel(model);
    return std::make_shared<const Model>(std::move(model));
}

}  // namespace netloupe::test
