#include "app/html/panel_writer.h"

#include "core/pages/tensor_summary.h"

namespace netloupe::html {
namespace {

constexpr auto toneNames = std::to_array<std::string_view>({"", "faint", "warning"});

template <class Link>
const Link* linkIn(const Span& span) {
    return span.link ? std::get_if<Link>(&*span.link) : nullptr;
}

std::vector<std::string> unfoldableKeysOf(const Page& page) {
    std::vector<std::string> keys;
    for (const PageSection& section : page.sections) {
        for (const PageRow& row : section.rows) {
            for (const Span& span : (row.label.value_or(RichText()) + row.content).spans) {
                if (const auto* unfold = linkIn<Unfold>(span)) {
                    keys.push_back(unfold->key);
                }
            }
        }
    }
    return keys;
}

Json summaryToJson(const TensorSummary& summary) {
    Json figures = Json::array();
    for (const auto& [label, text] : summary.figures) {
        figures.push_back(Json::array({label, text}));
    }
    return {{"formula", summary.formula},    {"problem", summary.problem},      {"figures", std::move(figures)},
            {"lowest", summary.bins.lowest}, {"highest", summary.bins.highest}, {"counts", summary.counts}};
}

}  // namespace

Json PanelWriter::writePanels(const Progress& progress) {
    RecordStore store;
    for (PanelId id = 0; id < panels_.size(); ++id) {
        progress.report(static_cast<double>(id) / static_cast<double>(panels_.size()));
        store.add(panelToJson(id));
    }
    return store.finish();
}

Json PanelWriter::writeTensors(const Progress& progress) {
    RecordStore store;
    const auto count = static_cast<double>(tensors_.size());
    double done = 0;
    for (const NamedTensor& tensor : tensors_) {
        store.add(summaryToJson(summarizeTensor(tensor, finder_, progress.part(done / count, (done + 1) / count))));
        ++done;
    }
    return store.finish();
}

Page PanelWriter::pageOf(const PageSubject& subject, std::span<const Unfold> unfolded) {
    context_.unfolded.clear();
    for (const Unfold& unfold : unfolded) {
        context_.unfolded[unfold.key] = unfold.level;
    }
    return subject.page(context_);
}

/// A panel for every combination of links would never end. So unfolding one part folds all but those that it lies in.
Panel PanelWriter::afterFollowing(const Unfold& link) {
    const std::size_t depth = depthOfKey_.try_emplace(link.key, current_->unfolded.size()).first->second;
    Panel next = *current_;
    next.unfolded.resize(depth);
    next.unfolded.push_back(link);
    return next;
}

Json PanelWriter::panelToJson(PanelId id) {
    current_ = &panels_[id];
    const std::span unfolded = current_->unfolded;
    depthOfKey_.clear();
    for (std::size_t depth = 0; depth < unfolded.size(); ++depth) {
        for (const std::string& key : unfoldableKeysOf(pageOf(current_->subject, unfolded.first(depth)))) {
            depthOfKey_.try_emplace(key, depth);
        }
    }

    const Page page = pageOf(current_->subject, unfolded);
    Json sections = Json::array();
    for (const PageSection& section : page.sections) {
        Json rows = Json::array();
        for (const PageRow& row : section.rows) {
            rows.push_back(
                Json::array({row.label ? textToJson(*row.label) : Json(), textToJson(row.content), row.indent}));
        }
        sections.push_back({{"heading", section.heading}, {"rows", std::move(rows)}});
    }
    return {{"title", textToJson(page.title)},
            {"subtitle", textToJson(page.subtitle)},
            {"sections", std::move(sections)},
            {"homes", homes_.toJson(id, current_->subject)}};
}

Json PanelWriter::textToJson(const RichText& text) {
    Json spans = Json::array();
    for (const Span& span : text.spans) {
        if (linkIn<CopyText>(span) == nullptr) {
            spans.push_back(spanToJson(span));
        } else if (!spans.empty()) {
            // The page does not hold the whole text. What stands before the link only sets it apart.
            spans.erase(spans.size() - 1);
        }
    }
    return spans;
}

Json PanelWriter::spanToJson(const Span& span) {
    Json json{{"text", span.text}};
    putIfSet(json, "tone", toneNames[indexOf(span.tone)]);
    if (span.category) {
        json["category"] = indexOf(*span.category);
    }
    const auto putLink = [&](const char* key, Panel target) {
        if (const std::optional<PanelId> id = panels_.addIfRoom(std::move(target))) {
            json[key] = *id;
        }
    };
    if (const auto* place = linkIn<Place>(span)) {
        putLink("panel", {{.place = *place}});
    } else if (const auto* unfold = linkIn<Unfold>(span)) {
        putLink("unfolds", afterFollowing(*unfold));
    } else if (const auto* reference = linkIn<Reference>(span)) {
        json["address"] = reference->address;
    } else if (const auto* tensor = linkIn<NamedTensor>(span)) {
        if (!scansWeights_) {
            return "";
        }
        const auto [entry, isNew] =
            tensorNumbers_.try_emplace({tensor->tensor.get(), tensor->reading}, tensors_.size());
        if (isNew) {
            tensors_.push_back(*tensor);
        }
        json["tensor"] = entry->second;
    }
    return json.size() == 1 ? Json(span.text) : json;
}

}  // namespace netloupe::html
