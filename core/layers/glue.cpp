#include <algorithm>
#include <unordered_map>

#include "core/layers/assembly.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

/// A draft that has only one draft before it, or only one after it, can join that one without making a cycle.
class Glue {
public:
    explicit Glue(const Matcher& matcher) : wiring_(matcher.wiring), graph_(wiring_.graph()), drafts_(matcher.drafts) {}

    /// `isWanted` is asked with the node and the value that it takes.
    template <class IsWanted>
    void joinSources(IsWanted isWanted) {
        for (const NodeId node : wiring_.order()) {
            const ValueId input = isGlue(node) && drafts_.draftOf(node) == node ? onlySourceOf(node) : noValue;
            if (input != noValue && isWanted(node, input)) {
                drafts_.join(node, graph_[input].producer);
            }
        }
    }

    void joinUsers() {
        // By draft: nothing yet, its one user, or noNode for several.
        std::vector<std::optional<NodeId>> users(graph_.nodes.size());
        std::vector<std::uint32_t> unseen(graph_.nodes.size());
        std::ranges::for_each(wiring_.order(), [&](NodeId node) { ++unseen[indexOf(drafts_.draftOf(node))]; });
        for (auto node = wiring_.order().rbegin(); node != wiring_.order().rend(); ++node) {
            const NodeId draft = drafts_.draftOf(*node);
            if (!isGlue(draft) && !isLonePadding(draft)) {
                continue;
            }
            std::optional<NodeId>& user = users[indexOf(draft)];
            forEachUser(*node, [&](NodeId next) {
                if (drafts_.draftOf(next) != draft) {
                    const bool isSame = !user || (*user != noNode && drafts_.draftOf(*user) == drafts_.draftOf(next));
                    user = isSame ? next : noNode;
                }
            });
            if (--unseen[indexOf(draft)] == 0 && user.value_or(noNode) != noNode) {
                drafts_.join(draft, *user);
            }
        }
    }

    bool isOnlyUser(NodeId node, ValueId value) const {
        const auto isOther = [&](NodeId user) { return user != node && wiring_.dutyOf(user) != Duty::Helper; };
        return std::ranges::none_of(graph_[value].consumers, isOther);
    }

private:
    bool isGlue(NodeId node) const { return wiring_.dutyOf(node) != Duty::Helper && drafts_.partsOf(node).empty(); }

    /// Some formats pad in a step of its own what others pad within the window.
    bool isLonePadding(NodeId draft) const {
        const NodeId user = wiring_.is(draft, OperatorKind::Pad) ? wiring_.soleUserOf(wiring_.resultOf(draft)) : noNode;
        const OperatorKind kind = wiring_.kindOf(user);
        const bool hasWindow =
            kind == OperatorKind::Convolution || kind == OperatorKind::MaxPool || kind == OperatorKind::AveragePool;
        return hasWindow && drafts_.resultOf(draft) == wiring_.resultOf(draft);
    }

    template <class Visit>
    void forEachUser(NodeId node, Visit visit) const {
        for (const ValueId output : graph_[node].outputs) {
            for (const NodeId user :
                 output != noValue ? std::span(graph_[output].consumers) : std::span<const NodeId>()) {
                if (wiring_.dutyOf(user) != Duty::Helper) {
                    visit(user);
                }
            }
        }
    }

    /// An input that another draft gives, if there is no second such draft and no input of the graph; else noValue.
    ValueId onlySourceOf(NodeId node) const {
        ValueId found = noValue;
        bool hasSeveral = false;
        graph_[node].forEachInput([&](ValueId input) {
            const NodeId producer = graph_[input].producer;
            if (producer == noNode || wiring_.dutyOf(producer) == Duty::Helper) {
                hasSeveral = hasSeveral || wiring_.isData(input);
            } else {
                hasSeveral = hasSeveral ||
                             (found != noValue && drafts_.draftOf(graph_[found].producer) != drafts_.draftOf(producer));
                found = input;
            }
        });
        return hasSeveral ? noValue : found;
    }

    const Wiring& wiring_;
    const Graph& graph_;
    Drafts& drafts_;
};

}  // namespace

void gatherSlices(const Matcher& matcher) {
    const Wiring& wiring = matcher.wiring;
    std::unordered_map<ValueId, NodeId> firstSlices;
    for (const NodeId step : wiring.steps()) {
        const auto isData = [&](ValueId input) { return wiring.isData(input); };
        const std::vector<LayerPart>& parts = matcher.drafts.partsOf(step);
        const bool isLoneSlice = wiring.is(step, OperatorKind::Slice) && parts.size() == 1 && parts[0].node == step &&
                                 parts[0].family == PartFamily::Other;
        if (isLoneSlice && isData(wiring.leftOf(step)) &&
            std::ranges::count_if(wiring.graph()[step].inputs, isData) == 1) {
            matcher.drafts.join(step,
                                firstSlices.try_emplace(wiring.originOf(wiring.leftOf(step)), step).first->second);
        }
    }
}

void absorbGlue(const Matcher& matcher) {
    const Wiring& wiring = matcher.wiring;
    Glue glue(matcher);
    const auto preparesProduct = [&](NodeId node) {
        return wiring.dutyOf(node) == Duty::Scale || wiring.kindOf(node) == OperatorKind::DynamicQuantize;
    };
    glue.joinSources(
        [&](NodeId node, ValueId input) { return !preparesProduct(node) && glue.isOnlyUser(node, input); });
    glue.joinUsers();
    glue.joinSources([](NodeId, ValueId) { return true; });
}

}  // namespace netloupe::layers
