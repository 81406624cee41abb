// What the stable classes hold, and the way from core's results and exceptions to theirs.
#pragma once

#include <dltl/dltl.h>

#include "analysis/evaluator.h"
#include "base/diagnostic.h"
#include "base/job.h"
#include "log/import/import.h"

namespace dltl {

struct Error::Data {
    core::Diagnostic diagnostic;
    std::string message = diagnostic.render();
};
struct Progress::Data : core::Job {};

namespace detail {

struct Access {
    template <typename Handle, typename Content>
    static Handle wrap(Content content) {
        using Data = typename Handle::Data;
        Handle handle;
        handle.data_ = std::make_shared<const Data>(Data{std::move(content)});
        return handle;
    }

    template <typename Handle>
    static auto& dataOf(const Handle& handle) {
        return *handle.data_;
    }
};

/// Turns the exceptions of core into the public ones.
template <typename Work>
auto attempt(const std::string& formula, Work work) {
    try {
        return work();
    } catch (const core::Failure& failure) {
        core::Diagnostic diagnostic = failure.diagnostic();
        diagnostic.source = formula;
        throw Access::wrap<Error>(std::move(diagnostic));
    } catch (const core::Cancelled&) {
        throw Cancelled();
    }
}

inline core::Result evaluate(const core::AnalysisPtr& analysis, const std::string& text,
                             core::Evaluator& evaluator, const Progress& progress) {
    const core::Rule rule = core::ruleTyped(text);
    std::string source = rule.text;
    return attempt(source, [&] {
        core::Job& job = Access::dataOf(progress);
        const core::ResultPtr result =
            rule.kind == core::RuleKind::Sentence
                ? evaluator.evaluate(analysis, rule, core::Detail::Triggers, job)
                : evaluator.evaluateFormula(analysis, text, core::Detail::Triggers, job);
        source = result->source();
        result->throwIfFailed();
        return *result;
    });
}

inline core::ImportOptions inCore(const ImportOptions& options) {
    std::vector<std::string> caseColumns = options.moreCaseColumns;
    if (!options.caseColumn.empty())
        caseColumns.insert(caseColumns.begin(), options.caseColumn);
    return {.caseColumns = caseColumns,
            .activityColumn = options.activityColumn,
            .timeColumn = options.timestampColumn,
            .dateFormat = options.dateFormat,
            .decimalMark = options.decimal,
            .separator = options.separator,
            .encoding = options.encoding,
            .classifier = options.classifier,
            .lifecycle = options.lifecycle,
            .atomColumns = options.atomColumns,
            .timeZone = options.timeZone,
            .asOf = options.asOf,
            .startColumn = options.startColumn,
            .timeOfDayColumn = options.timeOfDayColumn,
            .resourceColumn = options.resourceColumn,
            .lifecycleColumn = options.lifecycleColumn,
            .orderBy = options.orderBy,
            .order = options.order,
            .sheet = options.sheet,
            .types = options.types,
            .moreFiles = options.moreFiles,
            .caseTable = options.caseTable,
            .table = options.table,
            .query = options.query,
            .objectType = options.objectType,
            .keepsExactNames = options.exactNames,
            .dropsDuplicates = options.dropDuplicates,
            .skipsBadRows = options.skipBadRows,
            .mergesOverlap = options.mergeOverlap};
}

inline std::vector<std::string> rendered(const std::vector<core::Diagnostic>& diagnostics,
                                         const std::string& source) {
    std::vector<std::string> messages;
    for (core::Diagnostic diagnostic : diagnostics) {
        diagnostic.source = source;
        messages.push_back(diagnostic.render());
    }
    return messages;
}

} // namespace detail
} // namespace dltl
