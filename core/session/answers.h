// What the commands of analysis find, as text and as JSON.
#pragma once

#include "insight/contrast.h"
#include "insight/explanation.h"
#include "insight/similar_rules.h"
#include "rules/ranking.h"
#include "session/reply.h"
#include "session/results.h"

namespace dltl::core {

Answer answerOf(const CheckResult& result, const Explanation& explanation);
Answer answerOf(const CheckResult& result, const std::vector<Diagnostic>& idleParts);
Answer answerOf(const CheckResult& result, const Contrast& contrast);
Answer answerOf(const CheckResult& result, const SimilarRules& similar);
/// The two compared.
Answer answerOf(const RecordedResult& first, const RecordedResult& second, const EventLog& log);
Answer answerOf(const Ranking& ranking);
Answer templatesAnswer();

} // namespace dltl::core
