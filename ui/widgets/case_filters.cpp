// Which rule the cases are judged by, and which of them are listed: the same on every page.
#include "panels.h"
#include "state/browsing.h"
#include "state/requests.h"
#include "widgets/cards.h"
#include "widgets/text.h"

#include <QLineEdit>
#include <QMenu>

namespace dltl::ui {

QWidget* makeRuleChoice(const Document& document, LiveCheck& live) {
    auto* pill = new Pill("Chosen rule");
    pill->offer([&](QMenu& menu) {
        addChoice(menu, "No rule", live.text().empty(), [&] { live.load({}); });
        for (std::size_t i = 0; i < document.rules().size(); ++i)
            addChoice(menu, qt(document.rules()[i].name), live.rule() == i,
                      [&, id = document.rules()[i].id] {
                          if (const auto rule = document.findRule(id))
                              live.loadRule(*rule);
                      });
    });
    const auto follow = [&, pill] {
        pill->say(document.hasDraft() ? (document.editorRule().kind == core::RuleKind::Sentence
                                             ? "Draft: " + qt(document.editorRule().text)
                                             : "Rule: the formula on Logic")
                  : live.rule()       ? "Rule: " + qt(document.rules()[*live.rule()].name)
                                      : "Choose a rule");
    };
    QObject::connect(&document, &Document::changed, pill, follow);
    follow();
    return pill;
}

QWidget* makeCaseNarrowing(Browsing& browsing, const QString& name, bool tellsAll) {
    Pill* pill = toggleChip(name, [&] { browsing.listAll(); });
    const auto follow = [&, pill, tellsAll] {
        const TraceFilter& filter = browsing.filter();
        QStringList words = {filter.subset ? filter.subsetLabel : ""};
        if (tellsAll && filter.query.verdict != core::VerdictFilter::All)
            words.append("with one outcome");
        if (tellsAll && !filter.search.isEmpty())
            words.append("that match “" + filter.search + "”");
        words.removeAll("");
        const QString text = "Only the cases " + words.join(", ");
        pill->say("✕  " + text);
        pill->setToolTip(plainTip(text + ". Click to list all."));
        pill->setChecked(true);
        pill->setVisible(!words.isEmpty());
    };
    QObject::connect(&browsing, &Browsing::filterChanged, pill, follow);
    pill->hide();
    return pill;
}

QWidget* makeCaseSearch(const QString& name, const QString& placeholder, Browsing& browsing,
                        Requests& requests) {
    QLineEdit* field = searchField(name, placeholder);
    QObject::connect(field, &QLineEdit::textEdited, field, [&browsing](const QString& text) {
        browsing.changeFilter([&](TraceFilter& filter) { filter.search = text; });
    });
    QObject::connect(&browsing, &Browsing::filterChanged, field, [&browsing, field] {
        if (field->text() != browsing.filter().search)
            field->setText(browsing.filter().search);
    });
    QObject::connect(&requests, &Requests::searchRequested, field, [field] {
        if (field->isVisible())
            field->setFocus(Qt::ShortcutFocusReason);
    });
    return field;
}

} // namespace dltl::ui
