#include "graph/query/regexes.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "expr/context.h"

namespace dltl::core {
namespace {

/// Throws a Failure for what XPath has and Qt would read as something else.
std::string inQtDialect(std::string_view pattern, std::string_view flags) {
    const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
    if (flags.find_first_not_of("imsxq") != std::string_view::npos)
        throw Failure("its flags must be among i, m, s, x and q");
    if (has('q'))
        return QRegularExpression::escape(qt(pattern)).toStdString();
    std::string result;
    bool isInClass = false;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const std::string_view two = pattern.substr(at, 2);
        const char c = two[0];
        if (two == "\\c" || two == "\\C" || (isInClass && two == "-["))
            throw Failure(concat(cited(two), " is not supported"));
        isInClass = c == '[' || (isInClass && c != ']');
        if (c == '\\')
            result += pattern.substr(at++, 2);
        else if (c == '$' && !isInClass && !has('m'))
            result += "\\z"; // Qt's also matches before a final line break.
        else if (isInClass || !has('x') || (c != ' ' && c != '\t' && c != '\n' && c != '\r'))
            result += c;
    }
    return result;
}

QRegularExpressionMatch checked(QRegularExpressionMatch match) {
    if (!match.isValid())
        throw Failure(concat("the regular expression ",
                             cited(match.regularExpression().pattern().toStdString()),
                             " backtracks too much to finish"));
    return match;
}

/// With `$1` and the like filled in; nothing if a `$` or a backslash is misplaced.
std::optional<QString> expanded(const QString& replacement, const QRegularExpressionMatch& match) {
    const int groups = match.regularExpression().captureCount();
    const auto digitAt = [&](qsizetype at) {
        return at < replacement.size() ? replacement[at].digitValue() : -1;
    };
    QString text;
    for (qsizetype at = 0; at < replacement.size(); ++at) {
        if (replacement[at] == '$') {
            int group = digitAt(++at);
            if (group < 0)
                return std::nullopt;
            while (digitAt(at + 1) >= 0 && 10 * group + digitAt(at + 1) <= groups)
                group = 10 * group + digitAt(++at);
            text += match.captured(group);
            continue;
        }
        if (replacement[at] == '\\' &&
            (++at == replacement.size() || (replacement[at] != '\\' && replacement[at] != '$')))
            return std::nullopt;
        text += replacement[at];
    }
    return text;
}

} // namespace

const Regexes::Compiled& Regexes::compiled(const RdfTerm& pattern, const RdfTerm& flags) {
    constexpr std::size_t mostKept = 1'000;
    if (known_.size() > mostKept)
        known_.clear();
    const auto [entry, isNew] = known_.try_emplace(keyOf(flags) + keyOf(pattern));
    Compiled& known = entry->second;
    if (!isNew)
        return known;
    try {
        if (!pattern.isPlainString() || !flags.isPlainString())
            throw Failure("it and its flags must be plain text");
        QRegularExpression::PatternOptions options = QRegularExpression::UseUnicodePropertiesOption;
        const QString letters = qt(flags.text);
        options.setFlag(QRegularExpression::CaseInsensitiveOption, letters.contains('i'));
        options.setFlag(QRegularExpression::MultilineOption, letters.contains('m'));
        options.setFlag(QRegularExpression::DotMatchesEverythingOption, letters.contains('s'));
        known.expression = QRegularExpression(qt(inQtDialect(pattern.text, flags.text)), options);
        if (!known.expression.isValid())
            throw Failure(known.expression.errorString().toStdString());
    } catch (const Failure& failure) {
        known.fault = concat("the regular expression ", cited(pattern.text),
                             " cannot be used: ", failure.what());
    }
    return known;
}

std::string Regexes::faultOf(const RdfTerm& pattern, const RdfTerm& flags) {
    return compiled(pattern, flags).fault;
}

std::optional<bool> Regexes::matches(std::string_view text, const RdfTerm& pattern,
                                     const RdfTerm& flags) {
    if (!pattern.isPlainString() || !flags.isPlainString())
        return std::nullopt;
    const Compiled& regex = compiled(pattern, flags);
    if (!regex.fault.empty())
        throw Failure(regex.fault);
    return checked(regex.expression.match(qt(text))).hasMatch();
}

std::optional<std::string> Regexes::replaced(std::string_view text, const RdfTerm& pattern,
                                             std::string_view replacement, const RdfTerm& flags) {
    if (matches("", pattern, flags).value_or(true)) // XPath makes an empty match an error.
        return std::nullopt;
    const QRegularExpression& expression = compiled(pattern, flags).expression;
    const bool isLiteral = flags.text.find('q') != std::string_view::npos;
    const QString subject = qt(text);
    QString result;
    for (qsizetype copied = 0;;) {
        const QRegularExpressionMatch match = checked(expression.match(subject, copied));
        if (!match.hasMatch())
            return (result + subject.sliced(copied)).toStdString();
        const std::optional<QString> filled =
            isLiteral ? qt(replacement) : expanded(qt(replacement), match);
        if (!filled || match.capturedLength() == 0)
            return std::nullopt;
        result += subject.sliced(copied, match.capturedStart() - copied) + *filled;
        checkComputedSize(static_cast<double>(result.size()));
        copied = match.capturedEnd();
    }
}

} // namespace dltl::core
