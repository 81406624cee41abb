#include "expr/types.h"

#include "base/text.h"
#include "expr/collections.h"

#include "expr/local_dates.h"
#include "expr/plain_functions.h"
#include "expr/slips.h"
#include "expr/sorts.h"
#include "log/import/missing_markers.h"
#include "log/plain_values.h"
#include "table/dates/dates.h"
#include "table/name_hints.h"

namespace dltl::core {
namespace {

using ExpressionKind = Expression::Kind;
using Holds = PlainValues::Kind;

Expression comparisonOf(Operator op, ExpressionPtr a, ExpressionPtr b) {
    return {.kind = ExpressionKind::Compare, .op = op, .operands = {std::move(a), std::move(b)}};
}

bool holdsScalar(std::string_view text) {
    return numberIn(text) || truthIn(text) || readDate(text).certain;
}

/// The items of a tuple or list that is written out.
std::vector<ExpressionPtr> itemsWritten(const Expression& it) {
    std::vector<ExpressionPtr> items;
    if (it.kind == ExpressionKind::Container &&
        (it.container == Value::Kind::Tuple || it.container == Value::Kind::List))
        items = it.operands;
    else if (it.constant.is(Value::Kind::Tuple) || it.constant.is(Value::Kind::List))
        std::ranges::transform(it.constant.items(), std::back_inserter(items), makeConstant);
    return items;
}

class Typer {
public:
    explicit Typer(const EventLog& log) : log_(log) {}

    Expression typed(Expression node) const {
        switch (node.kind) {
        case ExpressionKind::Compare:
            refuseOtherSpellings(node);
            if (node.op == Operator::In || node.op == Operator::NotIn)
                return membership(std::move(node));
            return compared(node.op, node.operands[0], node.operands[1]);
        case ExpressionKind::Binary:
            return arithmetic(withLocalDates(std::move(node), log_, {}));
        case ExpressionKind::Unary:
            node.operands[0] = asOperand(node.operands[0]);
            break;
        case ExpressionKind::Not:
        case ExpressionKind::Conditional:
            node.operands[0] = asTruth(node.operands[0]);
            break;
        case ExpressionKind::Index:
            matchKeys(node);
            break;
        case ExpressionKind::Function:
            typeCall(node);
            break;
        default:
            break;
        }
        return node;
    }

    ExpressionPtr asTruth(const ExpressionPtr& it) const {
        if (it->constant.is(Value::Kind::Tuple) ||
            (it->kind == ExpressionKind::Container && it->container == Value::Kind::Tuple))
            throw Failure("a comma makes this a tuple, which is always true; write numbers as 5000 "
                          "or 0.5, and join conditions with 'and'");
        if (it->kind == ExpressionKind::And || it->kind == ExpressionKind::Or ||
            it->kind == ExpressionKind::Conditional) {
            Expression node = *it;
            for (ExpressionPtr& operand : node.operands) {
                const Sort own = sort(operand);
                if (it->kind != ExpressionKind::Conditional && operand->constant.isTruthy() &&
                    (own == Sort::Literal || own == Sort::Number))
                    throw Failure(concat(
                        repr(operand->constant),
                        " on its own is always true; to allow several values, write: in (u, v)"));
                operand = asTruth(operand);
            }
            return makeExpression(std::move(node));
        }
        if (sort(it) != Sort::Cells || plain(it).kind == Holds::Text ||
            plain(it).kind == Holds::Dates)
            return it;
        return readBy(it, plain(it).kind == Holds::Truths ? plain(it).asOperand
                                                          : plain(it).besideScalar);
    }

private:
    Sort sort(const ExpressionPtr& it) const { return sortOf(*it, log_); }
    const PlainValues& plain(const ExpressionPtr& cells) const {
        return log_.plainValuesOf(*cells->column);
    }

    /// Cases, activities and people have names, even if those are digits.
    bool holdsNames(const ExpressionPtr& it) const {
        return it->column != nullptr && std::ranges::any_of(roleNames, [&](const RoleNames& each) {
                   return each.role != Role::Time && each.role != Role::Start &&
                          log_.column(each.role) == it->column;
               });
    }

    bool holdsOnlyWords(const ExpressionPtr& it) const {
        return sort(it) == Sort::Spelling ||
               (sort(it) == Sort::Cells && plain(it).words > 0 && plain(it).scalars == 0);
    }

    static ExpressionPtr readBy(const ExpressionPtr& cells, const PlainValues::Table& table) {
        if (table.empty())
            return cells;
        Expression node = *cells;
        node.readAs = table.data();
        return makeExpression(std::move(node));
    }

    /// By the table if it is a column, and by the function if only the check can tell what it is.
    ExpressionPtr readBy(const ExpressionPtr& it, PlainValues::Table PlainValues::*table,
                         const NativeFunction& function) const {
        if (sort(it) == Sort::Cells)
            return readBy(it, plain(it).*table);
        if (sort(it) != Sort::Unknown || it->kind == ExpressionKind::Binary ||
            it->kind == ExpressionKind::Constant)
            return it;
        return makeExpression(
            {.kind = ExpressionKind::Function, .operands = {it}, .function = &function});
    }

    ExpressionPtr asOperand(const ExpressionPtr& it) const {
        return readBy(it, &PlainValues::asOperand, scalarInText);
    }

    std::string described(const ExpressionPtr& it) const {
        constexpr auto words =
            std::to_array<std::string_view>({"a number", "a date", "true or false", "text", "text",
                                             "text", "several values", "None", "a value"});
        if (it->kind == ExpressionKind::Constant)
            return repr(it->constant);
        const Holds holds = sort(it) == Sort::Cells ? plain(it).kind : Holds::Text;
        const Sort own = holds == Holds::Numbers ? Sort::Number
                         : holds == Holds::Dates ? Sort::Date
                                                 : sort(it);
        const std::string_view what = words[static_cast<std::size_t>(own)];
        return it->column != nullptr ? concat(cited(it->column->name), " (", what, ')')
                                     : std::string(what);
    }

    [[noreturn]] void refuse(Operator op, const ExpressionPtr& a, const ExpressionPtr& b) const {
        const std::string_view hint =
            !isRelational(op)       ? ""
            : sort(a) == Sort::Date ? "; a date is written as '2024-01-31'"
            : sort(b) == Sort::Literal && sort(a) == Sort::Number
                ? "; a number is written as 1234.5"
            : sort(b) == Sort::Collection && isEquality(op) ? "; to allow several values, use 'in'"
                                                            : "";
        throw Failure(concat(described(a),
                             isEquality(op)     ? " can never equal "
                             : isRelational(op) ? " cannot be ordered against "
                                                : " cannot be combined with ",
                             described(b), hint));
    }

    Expression compared(Operator op, const ExpressionPtr& a, const ExpressionPtr& b) const {
        if (a->kind == ExpressionKind::Constant && b->kind == ExpressionKind::Constant)
            return comparisonOf(op, a, b);
        if (!isRelational(op)) {
            const auto read = [&](const ExpressionPtr& it, const ExpressionPtr& other) {
                return sort(other) == Sort::Truth
                           ? readBy(it, &PlainValues::besideScalar, truthInText)
                           : it;
            };
            return comparisonOf(op, read(a, b), read(b, a));
        }
        if (sort(a) == Sort::Literal)
            return withLiteral(withSidesSwapped(op), b, a);
        if (sort(b) == Sort::Literal)
            return withLiteral(op, a, b);
        refuseMisfits(op, a, b);
        refuseMisfits(op, b, a);
        if (sort(a) == Sort::Collection || sort(b) == Sort::Collection)
            return itemByItem(op, a, b);
        const auto either = [&](Sort wanted) { return sort(a) == wanted || sort(b) == wanted; };
        if (either(Sort::Spelling) || either(Sort::None))
            return comparisonOf(op, a, b);
        if (!isEquality(op))
            return comparisonOf(op, asOperand(a), asOperand(b));
        const bool hasScalar = isScalar(sort(a)) || isScalar(sort(b));
        if (!hasScalar && sort(a) == sort(b) && (holdsNames(a) || holdsNames(b)))
            return comparisonOf(op, a, b);
        const bool areAlike = sort(a) == Sort::Cells && sort(b) == Sort::Cells &&
                              plain(a).kind == plain(b).kind && plain(a).isUniform &&
                              plain(b).isUniform &&
                              plain(a).hasDecimalComma == plain(b).hasDecimalComma;
        const auto read = [&](const ExpressionPtr& it) {
            return hasScalar || areAlike ? readBy(it, &PlainValues::besideScalar,
                                                  either(Sort::Truth) ? truthInText : scalarInText)
                                         : readBy(it, &PlainValues::besideText, quantityInText);
        };
        return comparisonOf(op, read(a), read(b));
    }

    void refuseMisfits(Operator op, const ExpressionPtr& a, const ExpressionPtr& b) const {
        const Sort own = sort(a);
        const bool isSingle = isScalar(own) || own == Sort::Spelling ||
                              (own == Sort::Cells && sort(b) == Sort::Collection &&
                               !plain(a).hasCollections && plain(a).words + plain(a).scalars > 0);
        const bool ordersNumbers = !isEquality(op) && sort(b) == Sort::Cells &&
                                   own == Sort::Cells && plain(b).words == 0 &&
                                   plain(b).scalars > 0;
        if (((isScalar(sort(b)) || ordersNumbers) && holdsOnlyWords(a)) ||
            (isSingle && sort(b) == Sort::Collection) ||
            (sort(b) == Sort::None && !isEquality(op)) ||
            (own == Sort::Date && sort(b) == Sort::Truth) ||
            (a->column != nullptr && own == Sort::Date && isYearOrDay(b->constant, *a->column)))
            refuse(op, a, b);
    }

    /// As seconds, 2024 and 20240131 are in 1970.
    bool isYearOrDay(Value number, const Column& dates) const {
        const std::int64_t year =
            number.integer() > 9'999 ? number.integer() / 10'000 : number.integer();
        if (!number.is(Value::Kind::Int) || year < 1'900 || year > 2'100)
            return false;
        for (EventIndex event = 0; event < log_.eventCount(); ++event)
            if (const Value date = dates.at(event); date.isNumber() && date.real() <= number.real())
                return false;
        return true;
    }

    Expression itemByItem(Operator op, const ExpressionPtr& a, const ExpressionPtr& b) const {
        const auto kindOf = [](const ExpressionPtr& it) {
            return it->kind == ExpressionKind::Container ? it->container : it->constant.kind();
        };
        Expression left{.kind = ExpressionKind::Container,
                        .operands = itemsWritten(*a),
                        .container = kindOf(a)};
        Expression right{.kind = ExpressionKind::Container,
                         .operands = itemsWritten(*b),
                         .container = kindOf(b)};
        if (left.operands.empty() || left.operands.size() != right.operands.size())
            return comparisonOf(op, a, b);
        for (std::size_t i = 0; i < left.operands.size(); ++i) {
            const bool swaps = sort(left.operands[i]) == Sort::Literal &&
                               right.operands[i]->kind != ExpressionKind::Constant;
            const Operator each = isEquality(op) ? op : Operator::Less;
            const Expression pair = compared(each, left.operands[i], right.operands[i]);

            left.operands[i] = pair.operands[swaps ? 1 : 0];
            right.operands[i] = pair.operands[swaps ? 0 : 1];
        }
        return comparisonOf(op, makeExpression(std::move(left)), makeExpression(std::move(right)));
    }

    /// Whether the readers make this text a missing value in the column.
    bool meansMissing(std::string_view text, const ExpressionPtr& it) const {
        if (it->column == nullptr || it->column == log_.column(Role::Activity) ||
            it->column == log_.column(Role::Case) ||
            (!text.empty() && !isNobody(text, it->column->name)))
            return false;
        return text.empty() || sort(it) != Sort::Cells ||
               it->column == log_.column(Role::Resource) || namesPerson(it->column->name) ||
               (plain(it).scalars > 0 && plain(it).words == 0);
    }

    Expression withLiteral(Operator op, const ExpressionPtr& it,
                           const ExpressionPtr& literal) const {
        if (const std::string_view typed = literal->constant.text();
            it->column != nullptr && it->column->shownSpelling(typed) != typed)
            return withLiteral(op, it,
                               makeConstant(Value::ofStr(it->column->shownSpelling(typed))));
        const std::string_view text = trimmed(literal->constant.text());
        const Sort own = sort(it);
        if (isEquality(op) && meansMissing(text, it))
            return comparisonOf(op, it, makeConstant({}));
        if (own == Sort::Spelling ||
            (own == Sort::Cells && isEquality(op) && (!holdsScalar(text) || holdsNames(it))))
            return comparisonOf(op, it, literal);
        const Holds holds = own == Sort::Cells ? plain(it).kind : Holds::Text;
        const auto read = [&] {
            return isEquality(op) ? readBy(it, &PlainValues::besideScalar, scalarInText)
                                  : asOperand(it);
        };
        if (readDate(text).certain && (own == Sort::Date || holds == Holds::Dates ||
                                       (own == Sort::Unknown && !isEquality(op)))) {
            if (it->column == nullptr)
                throw Failure(concat("a computed time has no zone in which to read ",
                                     described(literal),
                                     "; compare the attribute itself with a date"));
            const Expression local = withLocalDates(comparisonOf(op, it, literal), log_, {});
            return compared(op, local.operands[0], local.operands[1]);
        }
        if (const std::optional<bool> truth = truthIn(text);
            truth && (own == Sort::Truth || holds == Holds::Truths))
            return comparisonOf(op, read(), makeConstant(Value::ofBool(*truth)));
        if (const std::optional<Value> seconds = durationIn(text);
            seconds && holds == Holds::Numbers)
            return comparisonOf(op, read(), makeConstant(*seconds));
        const std::optional<Value> number = own == Sort::Date || own == Sort::Collection ||
                                                    holds == Holds::Dates || holdsOnlyWords(it)
                                                ? std::nullopt
                                                : numberIn(text);
        if (number && (isScalar(own) || !isEquality(op) ||
                       (holds == Holds::Numbers && plain(it).hasDecimalComma && quantityIn(text))))
            return comparisonOf(op, read(), makeConstant(*number));
        if (number)
            return comparisonOf(op, readBy(it, &PlainValues::besideText, quantityInText),
                                makeConstant(quantityIn(text).value_or(literal->constant)));
        if (isScalar(own) || own == Sort::Collection ||
            (!isEquality(op) && holds != Holds::Text && plain(it).scalars >= plain(it).words))
            refuse(op, it, literal);
        return comparisonOf(op, it, literal);
    }

    /// `item == member` for each member of a constant collection.
    struct Matches {
        std::vector<ExpressionPtr> tests;
        ExpressionPtr item; ///< As all the tests read it; null if they differ.
        ExpressionPtr members;
    };

    Matches matchesOf(const ExpressionPtr& item, Value collection) const {
        const std::size_t stride = collection.is(Value::Kind::Dict) ? 2 : 1;
        std::vector<Value> members(collection.items().begin(), collection.items().end());
        Matches found{.item = item};
        for (std::size_t i = 0; i < members.size(); i += stride) {
            const ExpressionPtr test = found.tests.emplace_back(
                makeExpression(compared(Operator::Equal, item, makeConstant(members[i]))));
            const ExpressionPtr& read = test->operands[0];
            if (!found.item || test->kind != ExpressionKind::Compare ||
                (read != item && found.item != item &&
                 (read->readAs != found.item->readAs || read->column != found.item->column)))
                found.item = nullptr;
            else if (read != item)
                found.item = read;
            members[i] = test->operand(1).constant;
        }
        const Job job;
        Context context(log_, job);
        found.members = makeConstant(collection.is(Value::Kind::Set)
                                         ? makeSet(members, context)
                                         : Value::ofItems(collection.kind(), members));
        return found;
    }

    Expression membership(Expression node) const {
        const ExpressionPtr item = node.operands[0];
        const ExpressionPtr all = node.operands[1];
        const auto negatedIfAsked = [&](Expression test) {
            return node.op == Operator::In
                       ? std::move(test)
                       : Expression{.kind = ExpressionKind::Not,
                                    .operands = {makeExpression(std::move(test))}};
        };
        if (isScalar(sort(all)) || (sort(all) == Sort::Literal && isScalar(sort(item))))
            throw Failure(concat(described(item), " cannot be looked for in ", described(all),
                                 "; a list of one is written as [u]"));
        const auto isWord = [](Value value) {
            return value.is(Value::Kind::None) ||
                   (value.is(Value::Kind::Str) && !holdsScalar(value.text()));
        };
        if (sort(all) == Sort::Literal || sort(all) == Sort::Spelling ||
            sort(item) == Sort::Spelling ||
            (item->kind == ExpressionKind::Constant &&
             (isWord(item->constant) || all->kind == ExpressionKind::Constant)))
            return node;
        if (all->constant.hasItems() && (isScalar(sort(item)) || sort(item) == Sort::Cells)) {
            Matches found = matchesOf(item, all->constant);
            return found.item ? comparisonOf(node.op, found.item, found.members)
                              : negatedIfAsked({.kind = ExpressionKind::Or,
                                                .operands = std::move(found.tests)});
        }
        if ((all->constant.hasItems() && std::ranges::all_of(all->constant.items(), isWord)) ||
            (sort(all) == Sort::Cells && !plain(all).hasCollections))
            return node;
        return negatedIfAsked(
            {.kind = ExpressionKind::Function, .operands = node.operands, .function = &isAmong});
    }

    /// For `{...}[key]` and `{...}.get(key)`.
    void matchKeys(Expression& node) const {
        const ExpressionPtr key = node.operands[1];
        if (!node.operand(0).constant.is(Value::Kind::Dict) || key->column == nullptr)
            return;
        const Matches found = matchesOf(key, node.operand(0).constant);
        if (!found.item)
            throw Failure(concat("the keys for ", described(key), " must all be written alike"));
        node.operands[0] = found.members;
        node.operands[1] = found.item;
    }

    /// `+` also joins texts, so it takes a side that is surely no word to make it a sum.
    bool adds(const ExpressionPtr& a, const ExpressionPtr& b) const {
        const auto holdsNumbers = [&](const ExpressionPtr& it) {
            return sort(it) == Sort::Cells
                       ? plain(it).kind == Holds::Numbers
                       : sort(it) == Sort::Literal && quantityIn(it->constant.text());
        };
        return isScalar(sort(a)) || isScalar(sort(b)) ||
               (holdsNumbers(a) && holdsNumbers(b) && a->variables + b->variables != 0);
    }

    Expression arithmetic(Expression node) const {
        const ExpressionPtr a = node.operands[0];
        const ExpressionPtr b = node.operands[1];
        const auto isText = [&](const ExpressionPtr& it) {
            return sort(it) == Sort::Spelling ||
                   (sort(it) == Sort::Literal && !numberIn(it->constant.text()));
        };
        if (sort(a) == Sort::Collection || sort(b) == Sort::Collection ||
            (node.op == Operator::Add && !adds(a, b)) ||
            ((node.op == Operator::Multiply || node.op == Operator::Modulo) &&
             (isText(a) || isText(b))))
            return node;
        for (ExpressionPtr& operand : node.operands) {
            const std::string_view text =
                sort(operand) == Sort::Literal ? operand->constant.text() : "";
            if (const std::optional<Value> number = numberIn(text))
                operand = makeConstant(*number);
            else if (sort(operand) == Sort::Literal || holdsOnlyWords(operand))
                refuse(node.op, a, b);
            operand = asOperand(operand);
        }
        node.rounding = roundingOf(node, log_);
        return node;
    }

    void typeCall(Expression& call) const {
        const std::string_view name = call.function->name;
        const bool isExtreme = name == "min" || name == "max";
        if (call.operands.empty())
            return;
        if (name == "get")
            matchKeys(call);
        if (name == "round")
            call.function = &roundDecimal;
        if (name == "bool")
            call.operands[0] = asTruth(call.operands[0]);
        if (name == "abs" || name == "round" || (isExtreme && call.operands.size() > 1))
            for (ExpressionPtr& operand : call.operands)
                operand = asOperand(operand);
        if ((isExtreme || name == "any" || name == "all") && call.operands.size() == 1 &&
            call.operand().kind == ExpressionKind::Container) {
            Expression items = call.operand();
            for (ExpressionPtr& item : items.operands)
                item = isExtreme ? asOperand(item) : asTruth(item);
            call.operands[0] = makeExpression(std::move(items));
        }
    }

    const EventLog& log_;
};

} // namespace

Expression withPlainTypes(Expression node, const EventLog& log) {
    return Typer(log).typed(std::move(node));
}

ExpressionPtr asPlainTruth(const ExpressionPtr& condition, const EventLog& log) {
    return Typer(log).asTruth(condition);
}

} // namespace dltl::core
