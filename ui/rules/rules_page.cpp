// What must hold?
#include "panels.h"
#include "state/navigation.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/cards.h"

#include <QToolButton>

namespace dltl::ui {
namespace {

class RulesPage : public PageWidget {
public:
    RulesPage(const Document& document, LiveCheck& live, Navigation& navigation, Requests& requests,
              Actions& actions, QWidget* list, QWidget* editor, WatchedPanel* figures)
        : PageWidget("rulesPage"), document_(document), live_(live), figures_(figures),
          chosen_(oneAboveAnother({{editor, 0}, {figures, 1}})),
          cancel_(new Pill("Cancel", Pill::Look::Chip, [this] { choose(false); })) {
        QWidget* gallery = makeRuleGallery(document, navigation, true);
        kinds_ = new Card("Which kind of rule?", {nullptr, cancel_}, {gallery}, gallery);
        auto* listCard = new Card(
            "Rules", {nullptr, new Pill("New rule", Pill::Look::Primary, actions["rule.new"])},
            {list, fieldRow({new Pill("Import…", Pill::Look::Link, actions["file.rules"]),
                             new Pill("Export…", Pill::Look::Link, actions["export.rules"]),
                             nullptr, buttonFor(actions["rule.delete"])})},
            list);
        setContent(sideBySide({{listCard, 3}, {chosen_, 11}, {kinds_, 11}}));
        setFocusProxy(list);

        connect(&requests, &Requests::newRuleRequested, this, [this, gallery] {
            choose(true);
            gallery->findChild<QAbstractButton*>()->setFocus();
        });
        connect(&live, &LiveCheck::loaded, this, [this] { choose(false); });
        connect(&document, &Document::changed, this, &RulesPage::follow);
    }

protected:
    void refresh() override {
        if (lacksLog(!document_.isShowingOwnLog()))
            return figures_->setWatched(isWatched_ = false);
        const bool hasRule = live_.rule() || document_.hasDraft();
        // Queued, since this may be in the middle of a change to the rules.
        if (!hasRule && !document_.rules().empty())
            QMetaObject::invokeMethod(
                this,
                [this] {
                    if (!live_.rule() && !document_.hasDraft() && !document_.rules().empty())
                        live_.loadRule(0);
                },
                Qt::QueuedConnection);
        const bool showsKinds = isChoosing_ || (!hasRule && document_.rules().empty());
        (showsKinds ? chosen_ : kinds_)->hide();
        (showsKinds ? kinds_ : chosen_)->show();
        cancel_->setVisible(hasRule);
        if (std::exchange(isWatched_, !showsKinds) == showsKinds)
            figures_->setWatched(isWatched_);
    }

    void hideEvent(QHideEvent* /*event*/) override {
        figures_->setWatched(isWatched_ = false);
        choose(false);
    }

private:
    void choose(bool isChoosing) {
        isChoosing_ = isChoosing;
        follow();
    }

    const Document& document_;
    LiveCheck& live_;
    WatchedPanel* figures_;
    QWidget* chosen_;
    QWidget* kinds_;
    Pill* cancel_;
    bool isChoosing_ = false; ///< A kind of rule.
    bool isWatched_ = false;
};

} // namespace

QWidget* makeRulesPage(Document& document, const Propositions& propositions, LiveCheck& live,
                       const RuleChecks& ruleChecks, Navigation& navigation, Lanes& lanes,
                       Notices& notices, Requests& requests, Actions& actions) {
    return new RulesPage(document, live, navigation, requests, actions,
                         makeRuleList("Rule list", document, live, ruleChecks, requests, actions),
                         makeRuleEditor(document, propositions, live, navigation, actions),
                         makeRuleFigures(document, live, navigation, lanes, notices));
}

} // namespace dltl::ui
