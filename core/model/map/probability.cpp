#include "model/map/probability.h"

#include "base/limits.h"
#include "base/number_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "log/display.h"

namespace dltl::core {
namespace {

using States = std::vector<bool>;

/// Evaluates as it reads, since a part's value is just a set of states.
class QuestionEvaluator {
public:
    QuestionEvaluator(std::string_view text, const ProcessMap& map, const EventLog& log,
                      const Job& job, bool keepsParts)
        : text_(text), map_(map), log_(log), job_(job), keepsParts_(keepsParts),
          token_(nextToken(text, 0)) {}

    SatisfyingStates run() {
        States states = junction(false, 0);
        if (token_.kind != TokenKind::End)
            expected("& or | here, or the end");
        states[ProcessMap::end] = false;
        return {std::move(states), std::move(warnings_), std::move(parts_)};
    }

private:
    [[noreturn]] void expected(std::string_view what) const {
        throw Failure::syntax(token_.kind == TokenKind::Unclosed ? "this quote is never closed"
                                                                 : concat("expected ", what),
                              token_.span);
    }

    bool skip(std::initializer_list<std::string_view> spellings) {
        if (std::ranges::find(spellings, token_.text) == spellings.end())
            return false;
        token_ = nextToken(text_, token_.span.end);
        return true;
    }

    /// What has been read from there on.
    std::string_view readSince(std::size_t begin) const {
        return trimmed(text_.substr(begin, token_.span.begin - begin));
    }

    /// Its operands are the latest parts that are not yet operands of another.
    States recordPart(std::string_view head, std::size_t operandCount, States states) {
        if (keepsParts_) {
            const auto first = unclaimedParts_.end() - static_cast<std::ptrdiff_t>(operandCount);
            parts_.push_back({std::string(head), {first, unclaimedParts_.end()}, states});
            parts_.back().nodes[ProcessMap::end] = false;
            unclaimedParts_.erase(first, unclaimedParts_.end());
            unclaimedParts_.push_back(parts_.size() - 1);
        }
        return states;
    }

    void require(std::string_view symbol, std::string_view purpose) {
        if (!skip({symbol}))
            expected(concat(symbol, ' ', purpose));
    }

    States junction(bool isAnd, std::size_t depth) {
        const auto part = [&] { return isAnd ? operand(depth) : junction(true, depth); };
        States states = part();
        std::size_t count = 1;
        for (; isAnd ? skip({"&", "AND", "and"}) : skip({"|", "OR", "or"}); ++count) {
            const States other = part();
            for (std::size_t i = 0; i < states.size(); ++i)
                states[i] = isAnd ? states[i] && other[i] : states[i] || other[i];
        }
        return count == 1 ? states : recordPart(isAnd ? "&" : "|", count, states);
    }

    States operand(std::size_t depth) {
        job_.throwIfCancelled();
        if (depth > limits::nesting)
            throw Failure(
                concat("the formula nests deeper than the limit of ", grouped(limits::nesting)),
                token_.span);
        const std::size_t begin = token_.span.begin;
        States states(map_.nodes.size());
        if (skip({"!", "NOT", "not"})) {
            states = operand(depth + 1);
            states.flip();
            return recordPart("!", 1, std::move(states));
        }
        if (skip({"("})) {
            states = junction(false, depth + 1);
            require(")", "to close the parenthesis");
            return states;
        }
        if (skip({"<"}))
            return afterAction(begin, depth);
        if (skip({"true", "T"}))
            states.flip();
        else if (const std::optional<std::size_t> node =
                     skip({"false"}) ? std::nullopt : nodeNamed(false))
            states[*node] = true;
        return recordPart(readSince(begin), 0, std::move(states));
    }

    States afterAction(std::size_t begin, std::size_t depth) {
        const std::optional<std::size_t> action = nodeNamed(true);
        require(">", "after the action");
        const double least = probability();
        const std::string_view head = readSince(begin);
        const States then = operand(depth + 1);
        States states(map_.nodes.size());
        for (const MapPath& path : map_.paths) {
            if (path.to != action)
                continue;
            const double share =
                static_cast<double>(path.count) / static_cast<double>(map_.nodes[path.from].count);
            states[path.from] = (then[path.to] ? share : 0) >= least;
        }
        return recordPart(head, 1, std::move(states));
    }

    double probability() {
        const std::size_t open = token_.span.begin;
        require("[", "and a probability, as in <pay>[0.5] true");
        const std::size_t close = text_.find(']', open);
        if (close == std::string_view::npos)
            throw Failure::syntax("this [ is never closed", {open, open + 1});
        const std::string_view digits = trimmed(text_.substr(open + 1, close - open - 1));
        const double value = parseFloat(digits).value_or(-1);
        if (!(value >= 0 && value < 1))
            throw Failure(concat("a probability must be at least 0 and below 1, as 0.25 is, not ",
                                 cited(digits)),
                          Span{open + 1, std::max(close, open + 2)});
        token_ = nextToken(text_, close + 1);
        return value;
    }

    /// Nothing for an activity that the map's traces lack, and for an unknown atom.
    std::optional<std::size_t> nodeNamed(bool isAction) {
        const std::string_view own = isAction ? "end" : "start";
        const std::size_t ownNode = isAction ? ProcessMap::end : ProcessMap::start;
        if (skip({"@"})) {
            require(own, "after @");
            return ownNode;
        }
        const Token token = token_;
        if (token.kind != TokenKind::Word && token.kind != TokenKind::QuotedAtom)
            expected(isAction ? "an activity, or end" : "true, an activity, !, ( or <action>[p]");
        skip({token.text});
        if (isAction && token_.text != ">")
            expected("> after the action; a name with spaces takes single quotes");
        const bool isBare = token.kind == TokenKind::Word;
        const std::string name = isBare
                                     ? std::string(token.text)
                                     : unescapedAtom(token.text.substr(1, token.text.size() - 2));
        const std::optional<std::uint32_t> code = codeOf(name);
        if (isBare && equalsIgnoringCase(name, own)) {
            if (!code)
                return ownNode;
            warnings_.push_back(warning(
                concat(name, " is taken as the activity; the ", own, " of a trace is @", own),
                token.span));
        }
        if (!code)
            reportUnknown(name, isAction, token.span);
        const auto node = std::ranges::find(map_.nodes, code, &MapNode::code);
        return code && node != map_.nodes.end()
                   ? std::optional<std::size_t>(node - map_.nodes.begin())
                   : std::nullopt;
    }

    std::optional<std::uint32_t> codeOf(const std::string& name) const {
        if (const std::vector<AtomId> fitting = log_.atomsFitting(name); fitting.size() == 1)
            for (const AtomSource source : log_.sourcesOf(fitting[0]))
                if (source.column == activityColumn(log_))
                    return source.code;
        return std::nullopt;
    }

    void reportUnknown(const std::string& name, bool isAction, Span span) {
        constexpr std::size_t mostWarnings = 20;
        if (!isAction && warnings_.size() >= mostWarnings)
            return;
        std::vector<std::string> activities;
        for (const Value value : activityColumn(log_)->values)
            if (value.is(Value::Kind::Str))
                activities.emplace_back(value.text());
        std::vector<std::string> near = nearNames(name, activities);
        std::ranges::transform(near, near.begin(), atomText);
        const std::string lack = "the log has no activity " + cited(name);
        if (isAction)
            throw Failure(concat("unknown action: ", lack, didYouMean(near)), span);
        warnings_.push_back(
            warning(concat(lack, ", so it holds in no state", didYouMean(near)), span));
    }

    std::string_view text_;
    const ProcessMap& map_;
    const EventLog& log_;
    const Job& job_;
    bool keepsParts_;
    Token token_;
    std::vector<QuestionPart> parts_;
    std::vector<std::size_t> unclaimedParts_;
    std::vector<Diagnostic> warnings_;
};

} // namespace

SatisfyingStates statesSatisfying(std::string_view text, const ProcessMap& map, const EventLog& log,
                                  const Job& job, bool keepsParts) {
    return QuestionEvaluator(text, map, log, job, keepsParts).run();
}

std::string summaryOf(const SatisfyingStates& states) {
    return concat("Holds in ", grouped(std::ranges::count(states.nodes, true)), " of ",
                  counted(states.nodes.size() - 1, "state"));
}

} // namespace dltl::core
