// A constraint is stored as its line, so the line must hold all of it.
#include "base/text.h"
#include "rules/constraint_text.h"
#include "support/fixtures.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class ConstraintTextTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsPrintedIsReadBack();
};

namespace {

std::string awkwardName(std::mt19937& random) {
    static const std::vector<std::string> pieces = {
        "Pay", "é",  "😀", "7",  " ",  ", ",    ",",    "|",     "[",   "]",     "] |",  "(",
        ")",   "\"", "'", "\\", "#",  "=",     "<",    "*",     "any", " and ", " or ", " is ",
        "A.",  "T.", ":", "?m", "\t", "same ", " in ", "1,2,d", "\n",  "-",     ".",    "\u00A0"};
    std::string name;
    for (auto count = 1 + random() % 4; count > 0; --count)
        name += pieces[random() % pieces.size()];
    return name;
}

/// A value in a condition may keep its quotes.
std::string partsOf(const Condition& condition) {
    std::string text = concat('{', static_cast<int>(condition.kind), ' ', condition.left.name, ' ',
                              static_cast<int>(condition.op), ' ', condition.right.name);
    for (const Condition& part : condition.parts)
        text += partsOf(part);
    return text + '}';
}

std::string partsOf(const Constraint& it) {
    return concat(it.kind->name, ' ', it.count, " <", it.first.value_or("none"), "> <",
                  it.second.value_or("none"), "> ", partsOf(it.activation), partsOf(it.correlation),
                  it.time ? std::to_string(it.time->least) + ' ' + std::to_string(it.time->most)
                          : "");
}

} // namespace

void ConstraintTextTest::whatIsPrintedIsReadBack() {
    const auto log = logFrom("aE\nt,Pay\n");
    std::mt19937 random(5);
    for (int round = 0; round < 3'000; ++round) {
        const RuleTemplate& kind = ruleTemplates()[random() % ruleTemplates().size()];
        Constraint made{&kind, kind.takesCount() ? 1 + random() % 3 : 1, awkwardName(random)};
        if (!kind.isUnary())
            made.second = awkwardName(random);
        if (random() % 2 == 0)
            made.activation = {.kind = Condition::Kind::Values,
                               .left = {awkwardName(random)},
                               .op = random() % 2 == 0 ? Operator::Equal : Operator::NotIn,
                               .values = {awkwardName(random)}};
        if (random() % 2 == 0 && kind.trigger != RuleTemplate::Trigger::None)
            made.correlation = sameValue(awkwardName(random), random() % 2 == 0);
        if (random() % 2 == 0)
            made.time = {0, 22.5 * static_cast<double>(random() % 400)};

        const std::string line = printConstraint(made);
        Constraint back;
        const Diagnostic fault = failureOf([&] { back = parseConstraint(line, *log); });
        QVERIFY2(fault.message.empty(), concat(line, ": ", fault.message).c_str());
        COMPARE_TEXT(partsOf(back), partsOf(made));
        for (const std::string& value : made.activation.values) {
            const std::string& read = back.activation.values.at(0);
            QVERIFY2(read == value || read == concat('"', value, '"'), line.c_str());
        }
    }
}

TEST_SUITE(ConstraintTextTest)
#include "tst_constraint_text.moc"
