// The kinds of rule. A click starts one.
#include "editing/rule_kinds.h"
#include "panels.h"
#include "state/navigation.h"
#include "widgets/cards.h"
#include "widgets/text.h"

#include <QGridLayout>

namespace dltl::ui {

QWidget* makeRuleGallery(const Document& document, Navigation& navigation, bool showsSentences) {
    const int columns = showsSentences ? 2 : 4;
    auto* gallery = new QWidget;
    auto* grid = new QGridLayout(gallery);
    grid->setContentsMargins(3, 0, 0, 0);
    grid->setVerticalSpacing(gallery->fontMetrics().height() * 2 / 3);
    const auto addFamily = [&](const QString& name) {
        auto* family = new QWidget;
        QLabel* heading = plainLabel(name);
        heading->setIndent(3);
        scaleFont(*heading, 1, showsSentences);
        stack(*family, {heading}, nullptr);
        family->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        const int place = grid->count();
        grid->addWidget(family, place / columns, place % columns, Qt::AlignTop);
        grid->setColumnStretch(place % columns, 1);
        return family->layout();
    };

    for (const core::RuleFamily& family : core::ruleFamilies()) {
        QLayout* list = addFamily(qt(family.name));
        for (const core::RuleStart& start : family.starts) {
            auto* link = new Pill(qt(start.title), Pill::Look::Link, [&] {
                navigation.startRule(
                    core::sentenceFor(start, *document.events(), document.log()->profile));
            });
            list->addWidget(link);
            if (showsSentences) {
                auto* sentence =
                    new LineLabel("sentence", LineLabel::Tone::Muted, qt(start.sentence));
                sentence->setContentsMargins(3, 0, 0, 4);
                scaleFont(*sentence, 0.9);
                list->addWidget(sentence);
            }
            QObject::connect(&document, &Document::logChanged, link, [&, link] {
                const QString lack =
                    document.log() ? qt(core::lackFor(start, *document.events())) : "a log";
                link->setEnabled(lack.isEmpty());
                link->setToolTip(
                    plainTip(lack.isEmpty() ? qt(start.sentence) : "This needs " + lack + '.'));
            });
        }
    }
    addFamily("Anything else")->addWidget(new Pill("Type a sentence", Pill::Look::Link, [&] {
        navigation.startRule({});
    }));
    grid->setRowStretch(grid->rowCount(), 1);
    return gallery;
}

} // namespace dltl::ui
