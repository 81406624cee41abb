#include "editing/rule_kinds.h"

#include "base/number_text.h"
#include "base/text.h"
#include "editing/sentence_pieces.h"
#include "log/display.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/words.h"

namespace dltl::core {

const std::vector<RuleFamily>& ruleFamilies() {
    static const std::vector<RuleFamily> families = {
        {"Deadline",
         {{"A step follows in time",
           "every ‹first activity› is followed by ‹next activity› within ‹time limit›"},
          {"A step meets a due date", "every ‹first activity› is followed by ‹next activity› "
                                      "with time <= ‹date column› of the trigger"},
          {"A case ends in time", "every case lasts at most ‹time limit›"}}},
        {"Order",
         {{"A step needs an earlier one", "every ‹activity› is preceded by ‹earlier activity›"},
          {"A step needs a later one", "every ‹activity› is followed by ‹later activity›"},
          {"A step never comes after", "no ‹activity› is followed by ‹later activity›"}}},
        {"People",
         {{"Two steps, two people",
           "no ‹later activity› is preceded by ‹earlier activity› with the same resource"},
          {"Two steps, one person",
           "every ‹later activity› has the same resource as each earlier ‹earlier activity›"}}},
        {"Amounts",
         {{"An amount has a limit", "every ‹activity› has ‹amount column› <= ‹number›"},
          {"Large amounts are approved",
           "every ‹activity› with ‹amount column› > ‹number› is preceded by ‹approving activity›"},
          {"One total limits another", "every case has total ‹amount column› of ‹activity› "
                                       "<= total ‹amount column› of ‹limiting activity›"}}},
        {"Counts",
         {{"A step is not repeated", "every case has ‹activity› at most 1 time"},
          {"Every case has a step", "every case has ‹activity›"},
          {"A step never happens", "no case has ‹activity›"}}},
        {"Working time",
         {{"Only on working days", "every ‹activity› happens on a working day"},
          {"Only in working hours", "every ‹activity› happens in working hours"}}},
        {"Duplicates",
         {{"A value is not used twice",
           "for each ‹column›, no ‹activity› is preceded by ‹activity›"},
          {"No two alike for one party", "for each ‹party column›, no ‹activity› is preceded by "
                                         "‹activity› with the same ‹compared column›"},
          {"No two alike in a case",
           "no ‹activity› is preceded by ‹activity› with the same ‹column›"}}}};
    return families;
}

std::string sentenceFor(const RuleStart& start, const EventLog& log, const LogProfile& profile) {
    constexpr std::string_view blank = "‹time limit›";
    constexpr auto limits =
        std::to_array<std::pair<double, std::string_view>>({{0.02, "15 minutes"},
                                                            {0.1, "1 hour"},
                                                            {0.5, "4 hours"},
                                                            {2, "2 days"},
                                                            {10, "7 days"},
                                                            {20, "14 days"},
                                                            {HUGE_VAL, "30 days"}});
    std::string sentence(start.sentence);
    constexpr std::string_view person = "resource";
    if (const std::size_t at = sentence.find(person);
        at != std::string::npos && log.column(Role::Resource) == nullptr)
        sentence.replace(at, person.size(), "‹person column›");
    if (const std::size_t at = sentence.find(blank); at != std::string::npos)
        sentence.replace(at, blank.size(), std::ranges::find_if(limits, [&](const auto& it) {
                                               return profile.medianSeconds <=
                                                      it.first * secondsPerDay;
                                           })->second);
    return sentence;
}

std::string_view lackFor(const RuleStart& start, const EventLog& log) {
    const auto says = [&](std::string_view words) {
        return start.sentence.find(words) != std::string_view::npos;
    };

    if ((says("time limit") || says("time <=") || says("working")) &&
        log.column(Role::Time) == nullptr)
        return "a column of times";
    if (says("date column") && std::ranges::none_of(log.attributes(), [&](const Column* it) {
            return it->holdsDates() && it != log.column(Role::Time);
        }))
        return "a column of due dates";
    return {};
}

std::vector<std::string> sentencesAbout(const std::optional<std::string>& from,
                                        const std::optional<std::string>& to, bool isStep) {
    const std::string first = quotedInSentence(from.value_or(""), false);
    const std::string second = quotedInSentence(to.value_or(""), false);
    if (!isStep && from)
        return {"every case has " + first, "no case has " + first,
                concat("every ", first, " is followed by ‹later activity›"),
                concat("every ", first, " is preceded by ‹earlier activity›")};
    if (from && to)
        return {concat("every ", first, " is followed by ", second),
                concat("every ", first, " is directly followed by ", second),
                concat("every ", second, " is preceded by ", first),
                concat("no ", first, " is directly followed by ", second)};
    if (from || to)
        return {from ? "every case ends with " + first : "every case starts with " + second};
    return {};
}

std::vector<Addition> additionsTo(const std::string& sentence, const EventLog& log) {
    const std::optional<Sentence> tree = attemptSentence(sentence, &log).sentence;
    if (!tree)
        return {};
    const Claim& claim = tree->claims.back();
    std::vector<Addition> additions;
    const auto offer = [&](std::string_view label, std::size_t at, std::string_view words) {
        const std::string longer = std::string(sentence).insert(at, words);
        if (attemptSentence(withBlanksFilled(longer), &log).sentence)
            additions.push_back({label, longer});
    };
    // After an `or`, an `and` would hold only for the last part.
    const auto offerCondition = [&](std::string_view label, const EventPattern& events,
                                    std::string_view condition) {
        if (events.condition.empty())
            offer(label, events.span.end, concat(" with ", condition));
        else if (events.condition[0].kind != Clause::Kind::Or)
            offer(label, events.condition[0].span.end, concat(" and ", condition));
    };

    if (claim.trigger)
        offerCondition("only if…", *claim.trigger, "‹column› = ‹value›");
    else
        offer("only if…", 0, "in cases with ‹column› = ‹value›, ");
    if (claim.seeksPartner()) {
        if (claim.timing.empty() && log.column(Role::Time) != nullptr)
            offer("within…", claim.other->span.end, " within ‹time limit›");
        if (log.column(Role::Resource) != nullptr && claim.other->condition.empty()) {
            offerCondition("by a different person", *claim.other, "a different resource");
            offerCondition("by the same person", *claim.other, "the same resource");
        }
        offerCondition("with the same…", *claim.other, "the same ‹column›");
        if (const bool looksAhead = claim.demand == Claim::Demand::FollowedBy; !claim.second)
            offer(looksAhead ? "before…" : "since…", claim.span.end,
                  looksAhead ? " before ‹activity›" : " since ‹activity›");
        if (!tree->group && tree->scope.empty())
            offer("across cases", 0, "for each ‹column›, ");
    }
    offer("except cases…", 0, "except in cases that have ‹excepting activity›, ");
    return additions;
}

std::optional<std::string> withLimit(const std::string& sentence, double limit,
                                     const EventLog& log) {
    const std::optional<Sentence> tree = attemptSentence(sentence, &log).sentence;
    if (!tree || tree->claims.size() != 1)
        return std::nullopt;
    const Claim& claim = tree->claims[0];
    const bool isValue = claim.demand == Claim::Demand::Meets;
    if (isValue && (claim.condition.kind != Clause::Kind::Compare ||
                    claim.condition.parts[1].kind != Clause::Kind::Number))
        return std::nullopt;
    const Span within = !claim.timing.empty() ? claim.timing.span
                        : isValue             ? claim.condition.parts[1].span
                        : claim.demand == Claim::Demand::Has
                            ? Span{claim.other->span.end, claim.span.end}
                        : claim.demand == Claim::Demand::Lasts ? claim.span
                                                               : Span();

    const std::vector<Piece> pieces = piecesOf(sentence, log);
    const Piece* figure = nullptr;
    for (const Piece& piece : pieces)
        if ((piece.kind == Piece::Kind::Number || piece.kind == Piece::Kind::Length) &&
            piece.span.begin >= within.begin && piece.span.end <= within.end)
            figure = &piece;
    const std::optional<TimeSpan> length = claim.demand == Claim::Demand::Lasts ? claim.length
                                           : claim.timing.most                  ? claim.timing.most
                                                               : claim.timing.least;
    if (figure == nullptr || length.has_value() != (figure->kind == Piece::Kind::Length))
        return std::nullopt;
    const double allowed = roundToDecimals(
        isValue ? limit
                : std::max(0.0, length && !length->goesByDates() ? limit : std::round(limit)),
        6);
    // The span of a value takes in its minus sign.
    return withPiece(sentence, isValue ? Piece{Piece::Kind::Number, within} : *figure,
                     length ? spanText({allowed, length->unit}) : numberText(allowed));
}

} // namespace dltl::core
