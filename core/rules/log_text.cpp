#include "rules/log_text.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "expr/escapes.h"
#include "formula/spelling.h"
#include "rules/sentence/words.h"

namespace dltl::core {
namespace {

constexpr char markerStart = '\xFE';
constexpr char markerEnd = '\xFF';

enum class Quoting {
    Formula,
    QuotedAtom,
    Code,
    String,
    PrefixedString,   ///< Raw, bytes or formatted, where escapes and braces have other meanings.
    AfterTripleQuote, ///< Up to the end of the data expression.
};

/// Whether a string that opens after this code has letters such as r or f before its quote.
bool hasPrefix(std::string_view code) {
    code = code.substr(0, code.find_last_not_of('\\') + 1);
    const std::size_t start = code.find_last_not_of("bBfFrR") + 1;
    return start < code.size() && !isWordCharacter(characterBefore(code, start).value);
}

/// Follows the quotes of a formula from its start.
class QuoteTracker {
public:
    /// The quoting at the end of `formula`, which extends the text of the previous call.
    Quoting advance(std::string_view formula) {
        for (; at_ < formula.size(); ++at_) {
            const char c = formula[at_];
            if (quoting_ == Quoting::Formula)
                quoting_ = c == '\'' ? Quoting::QuotedAtom : c == '"' ? Quoting::Code : quoting_;
            else if (quoting_ == Quoting::QuotedAtom)
                readInAtom(c);
            else
                readInData(formula);
        }
        return quoting_;
    }

    /// Whether the text so far ends in a backslash that would act on what is pasted next.
    bool isEscaping() const { return isEscaping_ || isEscapingInString_; }

private:
    void readInAtom(char c) {
        if (c == '\'' && !isEscaping_)
            quoting_ = Quoting::Formula;
        isEscaping_ = c == '\\' && !isEscaping_;
    }

    /// A data expression is unescaped once as a whole, and then each string is again.
    void readInData(std::string_view formula) {
        const char c = formula[at_];
        if (c == '"') {
            quoting_ = Quoting::Formula;
            isEscaping_ = isEscapingInString_ = false;
            return;
        }
        isEscaping_ = c == '\\' && !isEscaping_;
        if (isEscaping_)
            return;
        if (quoting_ == Quoting::Code && c == '\'') {
            quoting_ = formula.substr(at_).starts_with("'''") ? Quoting::AfterTripleQuote
                       : hasPrefix(formula.substr(0, at_))    ? Quoting::PrefixedString
                                                              : Quoting::String;
        } else if (quoting_ != Quoting::Code && quoting_ != Quoting::AfterTripleQuote) {
            if (c == '\'' && !isEscapingInString_)
                quoting_ = Quoting::Code;
            isEscapingInString_ = c == '\\' && !isEscapingInString_;
        }
    }

    std::size_t at_ = 0;
    Quoting quoting_ = Quoting::Formula;
    bool isEscaping_ = false;
    bool isEscapingInString_ = false;
};

bool isWord(std::string_view name) {
    return wordEnd(name, 0) == name.size();
}

[[noreturn]] void refuse(std::string_view name, std::string_view where) {
    throw Failure(concat("the atom ", cited(name), " cannot be pasted ", where));
}

/// `before` is the formula so far, and `after` the rest of it.
std::string spelled(std::string_view name, Quoting quoting, std::string_view before,
                    std::string_view after) {
    if (quoting == Quoting::QuotedAtom)
        return escapedAtom(name);
    if (quoting == Quoting::String)
        return escapedForDataString(name);
    if (quoting == Quoting::PrefixedString || quoting == Quoting::AfterTripleQuote) {
        if (!isWord(name))
            refuse(name, "into a raw, formatted or triple-quoted string; use a plain one");
        return std::string(name);
    }

    const bool isInWord = isWordCharacter(characterBefore(before, before.size()).value) ||
                          after.starts_with(markerStart) ||
                          isWordCharacter(characterAt(after, 0).value) ||
                          (quoting == Quoting::Code && before.ends_with('.'));
    if (isInWord && !isWord(name))
        refuse(name, "into the middle of a word; put the whole word in single quotes");
    if (isInWord)
        return std::string(name);
    return quoting == Quoting::Code ? concat('\'', escapedForDataString(name), '\'')
                                    : atomText(name);
}

} // namespace

std::string LogText::markerFor(std::string_view name) {
    return concat(markerStart, names_.intern(name), markerEnd);
}

std::string LogText::paste(std::string formula) const {
    if (names_.size() == 0)
        return formula;
    std::string out;
    QuoteTracker tracker;
    std::string_view rest = formula;
    for (std::size_t start = 0; (start = rest.find(markerStart)) != std::string_view::npos;) {
        const std::size_t end = rest.find(markerEnd, start);
        const std::string_view name =
            names_[std::stoul(std::string(rest.substr(start + 1, end - start)))];
        out += rest.substr(0, start);
        rest.remove_prefix(end + 1);
        const Quoting quoting = tracker.advance(out);
        if (tracker.isEscaping())
            refuse(name, "after a backslash");
        out += spelled(name, quoting, out, rest);
    }
    return out.append(rest);
}

std::string LogText::pasteInSentence(std::string_view sentence) const {
    std::string out;
    std::size_t read = 0; // Up to here, `out` has no open quote or bracket.
    for (std::size_t start = 0; (start = sentence.find(markerStart)) != std::string_view::npos;) {
        const std::size_t end = sentence.find(markerEnd, start);
        const std::string_view name =
            names_[std::stoul(std::string(sentence.substr(start + 1, end - start)))];
        out += sentence.substr(0, start);
        sentence.remove_prefix(end + 1);
        for (std::size_t after = 0;
             read < out.size() && (after = enclosedEnd(out, read)) != std::string_view::npos;)
            read = std::max(after, read + characterAt(out, read).bytes);
        const bool isEnclosed = read < out.size();
        if (isEnclosed && out[read] != '"' && !isWord(name))
            refuse(name, "there; put the macro in straight double quotes, or in none");
        out += isEnclosed ? escapedInSentence(name, false) : quotedInSentence(name, false);
    }
    return out.append(sentence);
}

} // namespace dltl::core
