#include "editing/sentence_pieces.h"

#include "base/number_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "calendar/time_span.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "rules/sentence/log_names.h"
#include "rules/sentence/words.h"
#include "table/dates/dates.h"

namespace dltl::core {
namespace {

constexpr auto comparisonSymbols =
    std::to_array<std::string_view>({"=", "!=", "<", "<=", ">", ">="});

/// Those outside quotes and brackets. The label's last word says what belongs there.
std::vector<Piece> blanksIn(std::string_view text) {
    using enum Piece::Kind;
    std::vector<Piece> blanks;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = blankEnd(text, at);
        if (end == at) {
            at = std::max(at + 1, isContinuationByte(text[at]) ? at : enclosedEnd(text, at));
            continue;
        }
        const std::string_view label = text.substr(at, end - at);
        blanks.push_back({label.ends_with("column›")       ? Attribute
                          : label.ends_with("value›")      ? Value
                          : label.ends_with("number›")     ? Number
                          : label.ends_with("time limit›") ? Length
                                                           : Activities,
                          {at, end},
                          true});
        at = blanks.back().span.end;
    }
    return blanks;
}

/// Up to a fault, such as an open quote. A blank is one word.
std::vector<Word> wordsAround(const std::vector<Piece>& blanks, std::string text) {
    for (const Piece& blank : blanks)
        std::fill(&text[blank.span.begin], &text[blank.span.end], 'x');
    while (true) {
        try {
            return wordsOfSentence(text);
        } catch (const Failure& failure) {
            if (text.empty())
                return {{}};
            text.resize(std::min(failure.diagnostic().span.begin, text.size() - 1));
        }
    }
}

/// How many words the unit of time that starts there has; 0 if none does.
std::size_t unitAt(std::span<const Word> words) {
    if (words.size() > 1 && timeUnitNamed(concat(words[0].text, ' ', words[1].text)))
        return 2;
    return words[0].kind == Word::Kind::Plain && timeUnitNamed(words[0].text) ? 1 : 0;
}

std::vector<PieceChoice> attributeChoices(std::string_view label, const EventLog& log,
                                          const LogProfile& profile) {
    const bool wantsNumbers = label.find("amount") != std::string_view::npos;
    const bool wantsDates = label.find("date") != std::string_view::npos;
    std::vector<const AttributeProfile*> all =
        transformed(profile.attributes, [](const AttributeProfile& it) { return &it; });
    std::erase_if(all, [&](const AttributeProfile* it) {
        return it->column == log.column(Role::Case) || it->column == log.column(Role::Activity);
    });
    std::ranges::stable_partition(all, [&](const AttributeProfile* it) {
        return it->column != log.column(Role::Time) && it->column->holdsDates() == wantsDates &&
               (!wantsNumbers || !it->column->isCoded());
    });
    return transformed(all, [&](const AttributeProfile* it) {
        return PieceChoice{it->column->name, it->range, nameInSentence(*it->column, log)};
    });
}

std::vector<PieceChoice> valueChoices(const Column* column) {
    constexpr std::size_t mostValues = 20'000;
    std::vector<PieceChoice> choices;
    for (std::size_t i = 0; column != nullptr && i < std::min(column->values.size(), mostValues);
         ++i) {
        if (const Value value = column->values[i]; value.is(Value::Kind::Str))
            choices.push_back(
                {std::string(value.text()), "", quotedInSentence(value.text(), false)});
        else if (const char* truth = value.isTruthy() ? "true" : "false";
                 value.is(Value::Kind::Bool))
            choices.push_back({truth, "", truth});
    }
    std::ranges::sort(choices, sortsNaturallyBefore, &PieceChoice::label);
    return choices;
}

std::vector<PieceChoice> lengthChoices(const Piece& piece, std::string_view text) {
    using enum TimeUnit;
    std::vector<TimeSpan> spans = {
        {15, Minutes},    {1, Hours},        {4, Hours}, {24, Hours}, {8, WorkingHours},
        {2, Days},        {7, Days},         {14, Days}, {30, Days},  {60, Days},
        {5, WorkingDays}, {10, WorkingDays}, {3, Months}};
    if (const std::optional<double> count =
            piece.isBlank ? std::nullopt : parseFloat(splitFirstWord(text).first))
        spans =
            transformed(std::array{Minutes, Hours, WorkingHours, Days, WorkingDays, Weeks, Months},
                        [&](TimeUnit unit) {
                            return TimeSpan{*count, unit};
                        });
    std::erase_if(spans, [](TimeSpan it) { return !it.fault().empty(); });
    return transformed(spans, [](TimeSpan it) {
        return PieceChoice{spanText(it), "", spanText(it)};
    });
}

} // namespace

std::vector<Piece> piecesOf(std::string_view sentence, const EventLog& log) {
    using enum Piece::Kind;
    const std::vector<Piece> blanks = blanksIn(sentence);
    const std::vector<Word> words = wordsAround(blanks, std::string(sentence));
    std::vector<Piece> pieces;
    std::string attribute;
    bool expectsValue = false;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        const Word& word = words[i];
        const bool isPlain = word.kind == Word::Kind::Plain;
        const bool isValue = std::exchange(expectsValue, false);
        if (const Piece* blank = findBy(blanks, &Piece::span, word.span)) {
            pieces.emplace_back(*blank).names.assign(blank->kind == Value ? 1 : 0, attribute);
            attribute = blank->kind == Attribute ? "" : attribute;
        } else if (word.kind == Word::Kind::Quoted && isValue) {
            pieces.push_back({Value, word.span, false, {attribute}});
            expectsValue = words[i + 1].text == "," &&
                           words[std::min(i + 2, words.size() - 1)].kind == Word::Kind::Quoted;
        } else if (word.kind == Word::Kind::Quoted) {
            const bool goesOn = i >= 2 && equalsIgnoringCase(words[i - 1].text, "or") &&
                                !pieces.empty() && pieces.back().kind == Activities &&
                                !pieces.back().isBlank &&
                                pieces.back().span.end == words[i - 2].span.end;
            Piece& piece =
                goesOn ? pieces.back() : pieces.emplace_back(Piece{Activities, word.span});
            piece.span.end = word.span.end;
            piece.names.push_back(word.text);
        } else if (word.kind == Word::Kind::Number || word.kind == Word::Kind::Date) {
            const std::size_t unit = unitAt(std::span(words).subspan(i + 1));
            i += unit;
            pieces.push_back({unit > 0 ? Length : Number, {word.span.begin, words[i].span.end}});
        } else if (word.kind == Word::Kind::Symbol &&
                   std::ranges::count(comparisonSymbols, word.text) > 0) {
            pieces.push_back({Comparison, word.span});
            expectsValue = true;
        } else if (word.kind == Word::Kind::Bracketed ||
                   (isPlain && !isReservedWord(word.text) && word.text != "case" &&
                    words[i - (i > 0 ? 1 : 0)].kind != Word::Kind::Number &&
                    log.attributeNamed(word.text) != nullptr)) {
            pieces.push_back({Attribute, word.span, false, {attribute = word.text}});
        } else {
            const bool followsAttribute = i > 0 && !pieces.empty() &&
                                          pieces.back().kind == Attribute &&
                                          pieces.back().span == words[i - 1].span;
            expectsValue = (followsAttribute && (word.text == "contains" || word.text == "is")) ||
                           (isValue && (word.kind == Word::Kind::Symbol || word.text == "not" ||
                                        word.text == "one" || word.text == "of"));
        }
    }
    return pieces;
}

bool hasBlanks(std::string_view sentence) {
    return !blanksIn(sentence).empty();
}

std::vector<PieceChoice> choicesFor(const Piece& piece, std::string_view sentence,
                                    const EventLog& log, const LogProfile& profile) {
    const std::string_view text =
        sentence.substr(piece.span.begin, piece.span.end - piece.span.begin);
    std::vector<PieceChoice> choices;
    switch (piece.kind) {
    case Piece::Kind::Activities:
        for (const std::uint32_t code : profile.commonestActivities)
            if (const ActivityProfile& it = profile.activities[code]; !it.name.empty())
                choices.push_back({it.name, grouped(it.count), quotedInSentence(it.name, false)});
        std::ranges::sort(choices, sortsNaturallyBefore, &PieceChoice::label);
        // A wildcard, or a name that this log lacks, must not be lost to a tick on another.
        for (const std::string& name : piece.names)
            if (findBy(choices, &PieceChoice::label, name) == nullptr)
                choices.insert(choices.begin(), {name, "", quotedInSentence(name)});
        return choices;
    case Piece::Kind::Attribute:
        return attributeChoices(piece.isBlank ? text : "", log, profile);
    case Piece::Kind::Value:
        return valueChoices(log.attributeNamed(piece.names[0]));
    case Piece::Kind::Length:
        return lengthChoices(piece, text);
    case Piece::Kind::Comparison:
        for (std::size_t i = 0; const char* words : {"is", "is not", "is less than", "is at most",
                                                     "is more than", "is at least"}) {
            choices.push_back(
                {words, std::string(comparisonSymbols[i]), std::string(comparisonSymbols[i])});
            ++i;
        }
        return choices;
    default:
        return {};
    }
}

std::vector<PieceChoice> choicesTyped(const Piece& piece, std::string_view typed) {
    using enum Piece::Kind;
    const std::string text(trimmed(typed));
    if (text.empty() || piece.kind == Attribute || piece.kind == Comparison ||
        (piece.kind == Activities && text.find('*') == std::string::npos))
        return {};
    if (piece.kind == Length)
        return parseFloat(splitFirstWord(text).first) ? lengthChoices({}, text)
                                                      : std::vector<PieceChoice>();
    const bool isBare = piece.kind == Number ||
                        (piece.kind == Value && (quantityIn(text) || readDate(text).certain));
    return {{text, "as typed", isBare ? text : quotedInSentence(text)}};
}

std::string withPiece(std::string_view sentence, const Piece& piece, std::string_view text) {
    const auto labelAt = [&](Span span) {
        return sentence.substr(span.begin, span.end - span.begin);
    };
    std::vector<Piece> places = piece.isBlank ? blanksIn(sentence) : std::vector{piece};
    std::string changed(sentence);
    std::ranges::reverse(places);
    for (const Piece& place : places)
        if (labelAt(place.span) == labelAt(piece.span))
            changed.replace(place.span.begin, place.span.end - place.span.begin, text);
    return changed;
}

std::string withBlanksFilled(std::string sentence) {
    constexpr auto fillers = std::to_array<std::string_view>({"\"…\"", "[…]", "1", "1", "1 day"});
    std::vector<Piece> blanks = blanksIn(sentence);
    std::ranges::reverse(blanks);
    for (const Piece& blank : blanks)
        sentence.replace(blank.span.begin, blank.span.end - blank.span.begin,
                         fillers[static_cast<std::size_t>(blank.kind)]);
    return sentence;
}

} // namespace dltl::core
