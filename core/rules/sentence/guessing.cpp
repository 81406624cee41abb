#include "rules/sentence/guessing.h"

#include "base/text.h"
#include "rules/sentence/clause_reader.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

/// The words that add nothing to what the others say.
constexpr std::string_view fillers =
    ",|.|a|an|the|every|each|all|any|there|if|when|whenever|it|its|and|also|always|is|are|be|been|"
    "has|have|must|should|"
    "shall|may|can|will|to|do|does|come|comes|happen|happens|happened|occur|occurs|done|performed|"
    "by|with|"
    "within|in|on|at|of|from|as|than|case|cases|activity|step|event|person|people|user|users|"
    "resource|someone|finished|closed|completed";

class Guesser {
public:
    Guesser(std::string_view text, const EventLog* log) : words_(text, log) {
        while (!words_.isAt(Word::Kind::End)) {
            const bool isAfter = words_.sees("after|afterwards|follows|follow|following") > 0;
            const bool isThen = words_.sees("then|followed") > 0;
            bool isKnown =
                isAfter || isThen || words_.sees("before|precedes|precede|prior to|until") > 0;
            if (isKnown && order_.empty()) {
                order_ = isAfter ? "after" : isThen ? "then" : "before";
                mentionsBeforeOrder_ = events_.size();
            }
            for (const auto& [flag, phrases] :
                 std::initializer_list<std::pair<bool*, std::string_view>>{
                     {&isNegative_, "no|not|never|cannot|can't|mustn't|nobody|don't|doesn't"},
                     {&isOnly_, "only|without|unless|requires|require|needs|need"},
                     {&isSame_, "same"},
                     {&isDifferent_, "different|differ|else"},
                     {&isDirect_, "directly|immediately|right"},
                     {&isRepeat_, "duplicate|duplicates|duplicated|twice|repeated|again"},
                     {&isWeekend_, "weekend|weekends"},
                     {&isNight_, "night|overnight"},
                     {&isFirst_, "first|start|starts|begin|begins"},
                     {&isLast_, "last|final|end|ends"},
                     {&isBoth_, "both|together|exclusive"}})
                if (words_.sees(phrases) > 0)
                    isKnown = *flag = true;
            readMention(isKnown || words_.sees(fillers) > 0);
        }
    }

    std::string guess() const {
        // A guess that leaves out a part of the text would be another rule.
        return hasRest_ || isFirst_ + isLast_ > (events_.size() == 1 ? 1 : 0) ? ""
               : events_.size() == 2                                          ? ofTwo()
               : events_.size() == 1                                          ? ofOne()
               : events_.empty() && !span_.empty() ? "every case lasts at most " + span_
                                                   : "";
    }

private:
    void readMention(bool isKnown) {
        if (words_.seesSpan()) {
            hasRest_ = hasRest_ || !span_.empty() || !isAfterWithin_;
            span_ = spanText(words_.readSpan());
            isSpanBetween_ = events_.size() == 1 && words_.sees("of|from") > 0;
        } else if (words_.isAt(Word::Kind::Quoted) && words_.log() != nullptr &&
                   !words_.log()->findAtom(words_.peek().text)) {
            hasRest_ = true;
            words_.next();
        } else if (words_.isAt(Word::Kind::Quoted) ||
                   (words_.bareActivityAt(0) > 0 && !isReservedWord(words_.peek().text))) {
            ClauseReader ahead = words_;
            try {
                events_.push_back(ahead.readEvent());
                words_ = ahead;
            } catch (const Failure&) { // What follows it is no condition.
                events_.push_back({{{words_.next().text, {}, true}}});
            }
        } else if (words_.skip("same|different") && !words_.isAt(Word::Kind::End)) {
            const Word& word = words_.peek();
            if (words_.log() != nullptr && words_.log()->attributeNamed(word.text) != nullptr)
                attribute_ = attributeInSentence(words_.next().text);
        } else {
            hasRest_ = hasRest_ || !isKnown;
            isAfterWithin_ = words_.sees("within|in") > 0;
            words_.next();
        }
    }

    std::string ofOne() const {
        const std::string events = printEvents(events_[0]);
        if (isWeekend_ || isNight_)
            return !isNegative_ ? ""
                                : concat("every ", events,
                                         isWeekend_ ? " happens on a working day"
                                                    : " happens in working hours");
        if (isRepeat_ && !events_[0].condition.empty() &&
            events_[0].condition[0].kind == Clause::Kind::Same)
            return concat("no ", printEvents({events_[0].activities}), " is preceded by ", events,
                          span_.empty() ? "" : " within " + span_);
        if (isRepeat_ && (!attribute_.empty() || !span_.empty()))
            return concat("no ", events, " is preceded by ", events,
                          attribute_.empty() ? "" : " with the same " + attribute_,
                          span_.empty() ? "" : " within " + span_);
        if (isRepeat_)
            return concat("every case has ", events, " at most 1 time");
        if (!span_.empty() && !isNegative_ && !isLast_)
            return concat("every case has ", events, " within ", span_, " of its start");
        if (isFirst_ != isLast_)
            return concat(isNegative_ ? "no" : "every",
                          isFirst_ ? " case starts with " : " case ends with ", events);
        return {};
    }

    std::string ofTwo() const {
        const std::string a = printEvents(events_[0]);
        const std::string b = printEvents(events_[1]);
        const std::string within = span_.empty() ? "" : " within " + span_;
        const auto claim = [&](bool forbids, const std::string& trigger, std::string_view verb,
                               const std::string& partner) {
            return concat(forbids ? "no " : "every ", trigger,
                          isDirect_ && verb != "accompanied" ? " is directly " : " is ", verb,
                          " by ", partner);
        };
        if ((isSame_ || isDifferent_) && events_[1].condition.empty())
            return concat(claim(isNegative_ != isDifferent_, a, "accompanied", b),
                          " with the same ", attribute_.empty() ? "resource" : attribute_, within);
        if (isBoth_)
            return concat(isNegative_ ? "no" : "every", " case has both (", a, ") and ", b);
        if (isOnly_)
            return claim(false, a, "preceded", b) + within;
        if (mentionsBeforeOrder_ == 2) // "when A happens, B came before"
            return claim(isNegative_, a, order_ == "before" ? "preceded" : "followed", b) + within;
        // "after A, B" and "before A, B" name the two in the other order.
        const bool isFronted = !order_.empty() && mentionsBeforeOrder_ == 0;
        const bool aIsEarlier = order_.empty()
                                    ? !isSpanBetween_
                                    : order_ == "then" || (order_ == "before") != isFronted;
        const std::string& earlier = aIsEarlier ? a : b;
        const std::string& later = aIsEarlier ? b : a;
        if (order_ == "before") // "never B before A" asks for an A first.
            return (isNegative_ ? claim(false, earlier, "preceded", later)
                                : claim(false, later, "preceded", earlier)) +
                   within;
        if (order_ == "after" && !isFronted && span_.empty() && !isNegative_)
            return claim(false, later, "preceded", earlier);
        return claim(isNegative_, earlier, "followed", later) + within;
    }

    ClauseReader words_;
    std::vector<EventPattern> events_;
    std::string span_;
    std::string attribute_;
    std::string order_; ///< "before", "after" or "then"; the first such word counts.
    std::size_t mentionsBeforeOrder_ = 0;
    bool isSpanBetween_ = false; ///< "B within 5 days of A"
    bool hasRest_ = false;       ///< Words that it does not understand.
    bool isAfterWithin_ = false;
    bool isNegative_ = false;
    bool isOnly_ = false;
    bool isSame_ = false;
    bool isDifferent_ = false;
    bool isDirect_ = false;
    bool isRepeat_ = false;
    bool isWeekend_ = false;
    bool isNight_ = false;
    bool isFirst_ = false;
    bool isLast_ = false;
    bool isBoth_ = false;
};

} // namespace

std::string guessSentence(std::string_view text, const EventLog* log) {
    try {
        return Guesser(text, log).guess();
    } catch (const Failure&) {
        return {};
    }
}

} // namespace dltl::core
