#include "findings/sample.h"

namespace dltl::core {

FindingList sampleOf(const FindingList& from, const SampleOptions& options) {
    struct Drawn {
        double rank;
        std::size_t rule;
        Finding finding;

        bool operator<(const Drawn& that) const {
            return std::pair(rank, finding.id) < std::pair(that.rank, that.finding.id);
        }
    };
    const Register& all = from.all;
    const Amounts& amounts = all.amounts();
    if (options.isWeighted && amounts.column() == nullptr)
        throw Failure(compose("a weighted sample needs amounts; name their column with ",
                              optionFlag("amount")));
    std::vector<Drawn> heap;
    std::size_t offered = 0;
    std::size_t weightless = 0;
    std::set<std::string_view> currencies;
    Digest digest;
    const std::string seed = concat(options.seed);
    // Efraimidis and Spirakis: each item gets an exponential number over its weight, and the least
    // win.
    const auto offer = [&](std::size_t rule, const Finding& finding) {
        const double weight = options.isWeighted ? std::abs(amounts.of(finding).value_or(0)) : 1;
        if (++(weight > 0 ? offered : weightless); weight == 0)
            return;
        if (options.isWeighted)
            currencies.insert(amounts.currencyAt(amounts.sourceOf(finding).value_or(0)));
        const auto bits =
            static_cast<double>(digest.add(seed).add(idText(finding.id)).take() >> 11);
        heap.push_back({-std::log(std::ldexp(bits + 1, -53)) / weight, rule, finding});
        std::push_heap(heap.begin(), heap.end());
        if (heap.size() > options.size) {
            std::pop_heap(heap.begin(), heap.end());
            heap.pop_back();
        }
    };
    for (std::size_t i = 0; i < all.rules().size(); ++i) {
        const RuleFindings& rule = all.rules()[i];
        all.job().throwIfCancelled();
        for (const Finding& finding : from.of(i))
            if (!options.isOfPassed && finding.isException())
                offer(i, finding);
        const std::optional<Outcomes>& outcomes = rule.result->outcomes;
        for (std::size_t trace = 0;
             options.isOfPassed && outcomes && trace < all.log().traceCount(); ++trace) {
            if (!outcomes->covers(trace) || outcomes->of(trace) != Outcome::Passed)
                continue;
            const EventRange events = all.log().eventsOf(trace);
            const std::size_t trigger = rule.passedTriggers.findFirst(events.begin, events.end);
            offer(i, {.id = idOfPassedCase(rule, trace),
                      .addends = rule.addends.empty() ? nullptr : rule.addends[0].get(),
                      .event = trigger != BitVector::npos ? static_cast<EventIndex>(trigger)
                                                          : events.begin,
                      .outcome = Outcome::Passed,
                      .isOfCase = true,
                      .hasEvent = trigger != BitVector::npos});
        }
    }
    if (currencies.size() > 1)
        throw Failure("amounts in different currencies cannot be weighed against each other; "
                      "limit the check to one currency, or draw a plain sample");
    std::ranges::sort(heap, {},
                      [](const Drawn& it) { return std::pair(it.finding.event, it.finding.id); });
    std::vector<std::vector<Finding>> picked(all.rules().size());
    for (const Drawn& drawn : heap)
        picked[drawn.rule].push_back(drawn.finding);
    return {all, std::move(picked),
            concat("a random sample of ", grouped(heap.size()), " of ",
                   counted(offered, options.isOfPassed
                                        ? (all.rules().size() > 1 ? "case-and-rule check" : "case")
                                        : "exception"),
                   from.picked && !options.isOfPassed ? concat(" (", from.description, ')') : "",
                   options.isOfPassed ? " that passed" : "",
                   options.isWeighted ? ", weighted by amount" : "", ", with the seed ", seed,
                   weightless > 0 ? concat("; ", grouped(weightless),
                                           " more had no amount, or 0, and could not be drawn")
                                  : "")};
}

} // namespace dltl::core
