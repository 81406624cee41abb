// The graph of each event of Synthea's own output, which is made from the log's columns.
#include "base/number_text.h"
#include "base/percent_encoding.h"
#include "base/pipeline.h"
#include "base/ranges.h"
#include "base/text.h"
#include "graph/read/readers.h"
#include "graph/vocabulary.h"
#include "log/synthea/synthea_columns.h"
#include "table/dates/dates.h"

#include <QByteArray>
#include <unordered_map>

namespace dltl::core {
namespace {

std::string codeKey(std::string_view system, std::string_view code) {
    const CodeSystem* known = findBy(codeSystems, &CodeSystem::name, system);
    return iriKey(known != nullptr ? concat(known->iri, percentEncoded(code))
                                   : concat("http://example.org/code/", percentEncoded(system),
                                            system.empty() ? "" : "/", percentEncoded(code)));
}

/// A stretch of the log's events, with the names that generated logs have where those fit.
class SyntheaQuads {
public:
    explicit SyntheaQuads(const EventLog& log) : log_(log) {}

    QuadBatch of(EventRange events) {
        namespace names = synthea_columns;
        const Column& graphs = column(names::graph);
        const Column& codes = column(names::code);
        const Column& systems = column(names::system);
        const Column& values = column(names::value);
        const Column& encounters = column(names::encounter);
        const Column& reasons = column(names::reason);
        const Column& reasonCodes = column(names::reasonCode);
        const Column& activities = *log_.column(Role::Activity);
        const Column& times = *log_.column(Role::Time);
        const TermId label = batch_.keys.intern(iriKey(concat(rdfsNamespace, "label")));
        const std::array facts = {std::pair(label, &activities),
                                  std::pair(property("hasStateType"), &column(names::kind)),
                                  std::pair(property("hasCategory"), &column(names::category)),
                                  std::pair(property("hasUnit"), &column(names::unit)),
                                  std::pair(property("hasValue"), &column(names::answer))};
        const auto [hasEvent, time, hasValue, clinicalCode, encounter, hasClass, reason] =
            std::array{property("hasEvent"),     property("time"),      property("hasValue"),
                       property("clinicalCode"), property("encounter"), property("hasClass"),
                       property("reason")};
        const Column& classes = column(names::encounterClass);
        for (event_ = events.begin; event_ < events.end; ++event_) {
            graph_ = batch_.keys.intern(iriKey(textIn(graphs)));
            add(termFor(*log_.column(Role::Case),
                        [](std::string_view id) {
                            return iriKey("http://example.org/case/" + percentEncoded(id));
                        }),
                hasEvent, graph_);
            for (const auto& [predicate, cells] : facts)
                add(graph_, predicate, literal(*cells));
            if (const std::optional<Moment> moment = times.momentAt(event_))
                add(graph_, time,
                    batch_.keys.intern(xsdKey(formatDate(*moment).value_or(""), "dateTime")));
            if (const Value value = values.at(event_); value.isNumber())
                add(graph_, hasValue,
                    batch_.keys.intern(xsdKey(formatFloat(value.real()), "double")));
            link(clinicalCode,
                 textIn(codes).empty()
                     ? noTerm
                     : batch_.keys.intern(codeKey(textIn(systems), textIn(codes))),
                 label, activities);
            link(encounter,
                 termFor(encounters,
                         [](std::string_view id) {
                             return iriKey("http://example.org/encounter/" + percentEncoded(id));
                         }),
                 hasClass, classes);
            link(reason,
                 termFor(reasonCodes,
                         [](std::string_view code) {
                             return codeKey(leadingDigits(code) == code.size() ? "SNOMED CT" : "",
                                            code);
                         }),
                 label, reasons);
        }
        return std::move(batch_);
    }

private:
    const Column& column(std::string_view name) const { return *log_.attributeNamed(name); }
    std::string_view textIn(const Column& cells) const { return cells.at(event_).text(); }
    TermId property(std::string_view name) {
        return batch_.keys.intern(iriKey(concat("http://example.org/ontology/", name)));
    }

    /// Of the event's value, if it has one. Its key is made once for each value.
    TermId termFor(const Column& cells, std::string (*keyOfText)(std::string_view)) {
        const auto [known, isNew] = terms_[&cells].try_emplace(cells.codes[event_], noTerm);
        if (isNew && !textIn(cells).empty())
            known->second = batch_.keys.intern(keyOfText(textIn(cells)));
        return known->second;
    }

    TermId literal(const Column& cells) {
        return termFor(cells, [](std::string_view text) { return keyOf({.text = text}); });
    }

    void add(TermId subject, TermId predicate, TermId object) {
        if (subject != noTerm && object != noTerm)
            batch_.add({subject, predicate, object}, graph_);
    }

    /// From the event to a node, which has one text of its own.
    void link(TermId predicate, TermId node, TermId textPredicate, const Column& texts) {
        add(graph_, predicate, node);
        add(node, textPredicate, literal(texts));
    }

    const EventLog& log_;
    QuadBatch batch_;
    std::map<const Column*, std::unordered_map<std::uint32_t, TermId>> terms_;
    EventIndex event_ = 0;
    TermId graph_ = noTerm;
};

} // namespace

void addSyntheaGraphs(const EventLog& log, int threads, Job& job, StoreBuilder& builder) {
    constexpr std::size_t eventsInBatch = 16'384;
    std::size_t next = 0;
    job.beginStage(log.eventCount());
    runOrderedPipeline<EventRange>(
        threads,
        [&](EventRange& events) {
            job.throwIfCancelled();
            events.begin = static_cast<EventIndex>(next);
            events.end =
                static_cast<EventIndex>(next = std::min(next + eventsInBatch, log.eventCount()));
            job.advance(events.size());
            return !events.empty();
        },
        [&](EventRange events) { return SyntheaQuads(log).of(events); },
        [&](QuadBatch& batch) { builder.add(std::move(batch)); });
}

} // namespace dltl::core
