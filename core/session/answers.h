// What the commands of analysis find, as text and as JSON.
#pragma once

#include "insight/contrast.h"
#include "insight/explanation.h"
#include "insight/similar_rules.h"
#include "model/map/probability.h"
#include "model/search/equivalence.h"
#include "model/search/model_check.h"
#include "rules/ranking.h"
#include "session/reply.h"
#include "session/results.h"

namespace dltl::core {

Answer answerOf(const CheckResult& result, const Explanation& explanation);
Answer answerOf(const CheckResult& result, const std::vector<Diagnostic>& idleParts);
Answer answerOf(const CheckResult& result, const Contrast& contrast);
Answer answerOf(const CheckResult& result, const SimilarRules& similar);
/// The two compared.
Answer answerOf(const RecordedResult& first, const RecordedResult& second, const EventLog& log,
                const Equivalence& equivalence);
Answer answerOf(const Rule& rule, const ModelVerdict& verdict);
Answer answerOf(std::string_view formula, const ProcessMap& map, const SatisfyingStates& states);
Answer answerOf(const Ranking& ranking);
Answer templatesAnswer();

} // namespace dltl::core
