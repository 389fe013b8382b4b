#include "formats/architecture/reconstruction.h"

#include <cmath>

#include <re2/re2.h>

#include "formats/architecture/block_writer.h"
#include "formats/architecture/figures.h"

namespace netloupe::architecture {
namespace {

class ModelWriter {
public:
    ModelWriter(GraphDraft& draft, const Graph& weights, const Family& family, const Settings& settings)
        : graph_(draft.graph),
          family_(family),
          tensors_(sortTensors(weights, family)),
          layers_(draft, weights),
          blocks_(layers_, family, settings) {
        if (std::ssize(tensors_.main.blocks) != settings.blocks) {
            throw Unsure();
        }
    }

    void write() {
        const ValueId memory = family_.hasTwoStacks() ? encode() : noValue;
        // A layer without a scope would join the block that it feeds.
        layers_.scope = family_.hasTwoStacks() ? "decoder" : "embeddings";
        const Slots& outside = tensors_.main.outside;
        ValueId data = family_.form == Form::Image ? embedImage(outside) : embedTokens("tokens", outside);
        layers_.scope = family_.hasTwoStacks() ? "decoder" : "";
        data =
            blocks_.addStack(data, tensors_.main, memory, family_.form != Form::Encoder && family_.form != Form::Image);
        data = blocks_.norm(data, outside, "output_norm");
        layers_.scope = "";
        addHeads(data, outside);
    }

    const SortedTensors& tensors() const { return tensors_; }
    const std::vector<bool>& placed() const { return layers_.placed(); }
    std::uint64_t cachedPerToken() const { return blocks_.cachedPerToken(); }

private:
    ValueId lookUp(ValueId indices, const Slot& table) {
        const std::vector<std::int64_t> shape = layers_.shapeOf(table, 2);
        Slot first{table.module, {table.weights[0]}, {}, table.others};
        // A table that two stacks share is placed at its first use.
        if (layers_.placed()[indexOf(table.weights[0])]) {
            return layers_.add("SharedEmbedding", {indices}, {{"tied_to", {table.module}}, {"outputs", {shape[1]}}});
        }
        return layers_.add("Embedding", {indices}, {{"outputs", {shape[1]}}}, {&first});
    }

    ValueId embedTokens(const std::string& name, const Slots& outside) {
        const ValueId tokens = layers_.input(name, ElementType::Int64, {{1}, {-1, name}});
        ValueId data = lookUp(tokens, slotIn(tensors_.main.outside, "token_embd"));
        for (const auto& [slot, numbers] : {std::pair{"token_types", "TokenTypes"}, {"position_embd", "Positions"}}) {
            if (outside.contains(slot)) {
                data = layers_.add("Add", {data, lookUp(layers_.add(numbers, {tokens}), outside.at(slot))});
            }
        }
        return blocks_.norm(data, outside, "token_embd_norm");
    }

    ValueId convolve(ValueId data, const Slot& slot, std::size_t rank, std::int64_t stride, std::int64_t padding) {
        layers_.shapeOf(slot, rank);
        return layers_.add("Conv", {data}, {{"strides", {stride}}, {"pads", {padding}}}, {&slot});
    }

    ValueId embedImage(const Slots& outside) {
        const std::vector<std::int64_t> patch = layers_.shapeOf(slotIn(outside, "patch_embd"), 4);
        const std::int64_t positions = layers_.shapeOf(slotIn(outside, "position_embd"), 3)[1];
        const auto side = static_cast<std::int64_t>(std::sqrt(positions - 1));
        if (side * side != positions - 1) {
            throw Unsure();
        }
        const ValueId image =
            layers_.input("image", ElementType::Float32, {{1}, {patch[1]}, {side * patch[2]}, {side * patch[3]}});
        const ValueId patches = layers_.add("Patches", {convolve(image, outside.at("patch_embd"), 4, patch[2], 0)},
                                            {{"tokens", {positions - 1}}});
        const ValueId all =
            layers_.add("ClassToken", {patches}, {{"tokens", {positions}}}, {&slotIn(outside, "class_token")});
        return layers_.add("Add", {all}, {}, {&outside.at("position_embd")});
    }

    ValueId embedSound(const Slots& outside) {
        const std::int64_t frames = layers_.shapeOf(slotIn(outside, "position_embd"), 2)[0];
        ValueId data = layers_.input("spectrogram", ElementType::Float32,
                                     {{1}, {layers_.shapeOf(slotIn(outside, "conv1"), 3)[1]}, {2 * frames}});
        data = blocks_.activation(convolve(data, outside.at("conv1"), 3, 1, 1));
        data = blocks_.activation(convolve(data, slotIn(outside, "conv2"), 3, 2, 1));
        return layers_.add("Add", {layers_.add("Patches", {data}, {{"tokens", {frames}}})}, {},
                           {&outside.at("position_embd")});
    }

    ValueId encode() {
        layers_.scope = "encoder";
        const Slots& outside = tensors_.encoder.outside;
        const ValueId data = family_.form == Form::Speech ? embedSound(outside) : embedTokens("source", outside);
        return blocks_.norm(blocks_.addStack(data, tensors_.encoder, noValue, false), outside, "output_norm");
    }

    /// Without a matrix of its own, it uses the table of tokens.
    ValueId predictTokens(ValueId data, const Slots& outside) {
        const auto head = outside.find("output");
        if (head != outside.end() && !head->second.weights.empty()) {
            const Slot once{
                head->second.module,
                {head->second.weights[0]},
                {head->second.biases.begin(), head->second.biases.begin() + (head->second.biases.empty() ? 0 : 1)},
                head->second.others};
            return layers_.linear(data, once);
        }
        const Slot& table = slotIn(outside, "token_embd");
        const std::vector<std::int64_t> shape = layers_.shapeOf(table, 2);
        const Slot tied = head != outside.end() ? head->second : Slot{"head"};
        return layers_.add("SharedLinear", {data},
                           {{"tied_to", {table.module}}, {"inputs", {shape[1]}}, {"outputs", {shape[0]}}}, {&tied});
    }

    void addOutput(ValueId value, const char* name) {
        graph_[value].name = name;
        graph_.outputs.push_back(value);
    }

    void addHeads(ValueId data, const Slots& outside) {
        const bool predictsTokens =
            outside.contains("output") ||
            (family_.form != Form::Encoder && family_.form != Form::Image && !outside.contains("classifier"));
        ValueId summary = data;
        if (outside.contains("pooler") || family_.form == Form::Image) {
            summary = layers_.add("FirstToken", {data});
        }
        if (outside.contains("pooler")) {
            summary = layers_.add("Tanh", {layers_.linear(summary, outside.at("pooler"))});
        }
        if (predictsTokens) {
            const ValueId hidden = outside.contains("head_dense")
                                       ? blocks_.activation(layers_.linear(data, outside.at("head_dense")))
                                       : data;
            addOutput(predictTokens(blocks_.norm(hidden, outside, "head_norm"), outside), "logits");
        } else if (outside.contains("head_dense")) {
            summary =
                layers_.add("Tanh", {layers_.linear(layers_.add("FirstToken", {data}), outside.at("head_dense"))});
        } else if (!outside.contains("classifier")) {
            addOutput(data, "hidden states");
        }
        if (outside.contains("classifier")) {
            addOutput(layers_.linear(summary, outside.at("classifier")), "scores");
        } else if (summary != data) {
            addOutput(summary, "pooled");
        }
    }

    Graph& graph_;
    const Family& family_;
    SortedTensors tensors_;
    LayerWriter layers_;
    BlockWriter blocks_;
};

/// A block that has a tensor which we cannot place may work otherwise than we would draw it.
bool placesAllBlocks(const Graph& weights, const ModelWriter& writer) {
    static const RE2 inBlock(R"((?:^|\.)(?:layers?|block|blk|h)\.\d+\.)");
    static const RE2 harmless("inv_freq$|masked_bias$|vision|visual|audio|EncDecAttention.relative|cross_attn_rel_b");
    for (std::size_t index = 0; index < weights.values.size(); ++index) {
        const std::string& name = weights.values[index].name;
        if (!writer.placed()[index] && RE2::PartialMatch(name, inBlock) && !RE2::PartialMatch(name, harmless)) {
            return false;
        }
    }
    return true;
}

}  // namespace

void reconstruct(Model& model, const Settings& settings) {
    const std::optional<Family> family = familyNamed(settings.family);
    if (!family || model.graphs.size() != 1 || !model[mainGraph].nodes.empty()) {
        return;
    }
    try {
        GraphDraft draft(model, "architecture (reconstructed)", GraphKind::Entry);
        ModelWriter writer(draft, model[mainGraph], *family, settings);
        writer.write();
        if (!placesAllBlocks(model[mainGraph], writer)) {
            throw Unsure();
        }
        draft.graph.isReconstructed = true;
        draft.graph.description =
            "Drawn from the settings and from the names and shapes of the tensors. The file has no operators.";
        Architecture facts = countArchitecture(model[mainGraph], draft.graph, writer.placed());
        facts.cachedPerToken = writer.cachedPerToken();
        facts.context = settings.context;
        const Attributes described = describeArchitecture(model[mainGraph], settings, writer.tensors(), facts);
        model.properties.insert(model.properties.end(), described.begin(), described.end());
        model.startGraph = facts.graph = draft.finish();
        model.architecture = std::move(facts);
    } catch (const Unsure&) {
        model.graphs.resize(1);
    }
}

}  // namespace netloupe::architecture
