#include "formats/caffe/net_reader.h"

#include <map>
#include <set>

#include "core/model/limits.h"
#include "core/model/meaning.h"
#include "formats/building/graph_ends.h"
#include "formats/building/scope_path.h"
#include "formats/caffe/layer_nodes.h"

namespace netloupe::caffe {
namespace {

/// Empty for a layer of both.
std::string phaseOf(const Attributes& fields) {
    const std::vector<Attributes> included = recordsIn(fields, "include");
    return included.size() == 1 ? textIn(included[0], "phase") : "";
}

class NetReader {
public:
    explicit NetReader(Model& model, const std::string& name) : draft_(model, name, GraphKind::Entry) {}

    void addDeclaredInputs(const Attributes& net) {
        const std::vector<Attributes> shapes = recordsIn(net, "input_shape");
        const std::vector<std::int64_t> sizes = integersIn(net, "input_dim");
        for (const std::string& name : textsIn(net, "input")) {
            const std::size_t position = draft_.graph.inputs.size();
            ValueType type{ElementType::Float32};
            if (position < shapes.size()) {
                type.shape = shapeOf(integersIn(shapes[position], "dim"));
            } else if (4 * position + 4 <= sizes.size()) {
                type.shape = shapeOf(std::span(sizes).subspan(4 * position, 4));
            }
            draft_.graph.inputs.push_back(draft_.define(name, type));
        }
    }

    void add(const Attributes& fields, std::vector<Tensor> blobs) {
        Node node{.name = textIn(fields, "name")};
        node.scope = scopeFromName(node.name);
        // The two phases often give one name to their own data.
        const std::string phase = phaseOf(fields);
        for (const std::string& name : textsIn(fields, "bottom")) {
            const auto own = ofPhase_.find({name, phase});
            node.inputs.push_back(own != ofPhase_.end() ? own->second : draft_.builder.use(name));
        }
        for (const std::string& name : textsIn(fields, "top")) {
            node.outputs.push_back(draft_.define(name));
            for (const char* each : {"TRAIN", "TEST"}) {
                if (phase.empty() || phase == each) {
                    ofPhase_[{name, each}] = node.outputs.back();
                }
            }
        }
        describeLayer(node, fields, std::move(blobs), draft_);
        if (node.inputs.empty() && node.op->category == Category::Data) {
            describeSource(node, fields);
        }
        draft_.builder.add(std::move(node));
    }

    void finish() {
        draft_.graph.outputs = unusedResults(draft_.graph);
        std::erase_if(draft_.graph.outputs, [&](ValueId value) { return sources_.contains(value); });
        draft_.finish();
    }

private:
    void describeSource(const Node& node, const Attributes& fields) {
        const std::vector<Attributes> settings = recordsIn(fields, "input_param");
        const std::vector<Attributes> shapes = settings.empty() ? settings : recordsIn(settings[0], "shape");
        for (std::size_t position = 0; position < node.outputs.size(); ++position) {
            ValueType type{ElementType::Float32};
            if (!shapes.empty()) {
                type.shape = shapeOf(integersIn(shapes[std::min(position, shapes.size() - 1)], "dim"));
            }
            draft_.builder.setType(node.outputs[position], type);
            sources_.insert(node.outputs[position]);
            if (kindOf(node) == OperatorKind::Input) {
                draft_.graph.inputs.push_back(node.outputs[position]);
            }
        }
    }

    GraphDraft draft_;
    std::map<std::pair<std::string, std::string>, ValueId> ofPhase_;
    std::set<ValueId> sources_;
};

}  // namespace

void readNet(Model& model, const NetRecord& net, const NetRecord& trained) {
    checkNodeCount(net.layers.size());
    std::map<std::string, std::vector<Tensor>> trainedBlobs;
    for (const LayerRecord& layer : trained.layers) {
        trainedBlobs.emplace(textIn(ownFieldsOf(layer), "name"), layer.blobs);
    }
    NetReader reader(model, textIn(net.fields, "name"));
    reader.addDeclaredInputs(net.fields);
    for (const LayerRecord& layer : net.layers) {
        const Attributes fields = ownFieldsOf(layer);
        reader.add(fields, layer.blobs.empty() ? std::exchange(trainedBlobs[textIn(fields, "name")], {}) : layer.blobs);
    }
    reader.finish();
}

}  // namespace netloupe::caffe
