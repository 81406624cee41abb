// The selected trace's verdict, explained in a few lines.
#include "panels.h"

#include "base/text.h"
#include "log/display.h"
#include "report/markup.h"
#include "state/explaining.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/views.h"

#include <QEvent>
#include <QTextBrowser>

namespace dltl::ui {
namespace {

core::Markup markupOf(const core::Explanation& explanation, const core::EventLog& log,
                      const QPalette& palette, bool isStale) {
    using core::element;
    const auto style = [&](const QColor& colour) {
        return "margin-top: 0; margin-bottom: 6px; color: " +
               mixed(palette.color(QPalette::Base), colour, isStale ? staleOpacity : 1)
                   .name()
                   .toStdString();
    };
    core::Markup text =
        element("p", {{"style", style(truthColour(markOf(explanation.outcome), palette))}},
                element("b", explanation.headline(log)));
    for (const std::string& line : explanation.lines)
        text += element("p", {{"style", style(palette.color(QPalette::Text))}}, line);
    const std::string muted = style(mutedColour(palette));
    if (!explanation.bindings.empty())
        text += element("p", {{"style", muted}}, explanation.bindings);
    core::Markup links;
    for (const core::EventIndex event : explanation.events)
        links += core::Markup(event == explanation.events.front() ? "Go to event " : ", ") +
                 element("a", {{"href", core::concat('#', event)}, {"style", muted}},
                         core::concat(log.positionOf(event)));
    return text + element("p", {{"style", muted}}, links);
}

class WhyPanel : public QWidget {
public:
    WhyPanel(Browsing& browsing, const Explaining& explaining)
        : browsing_(browsing), explaining_(explaining) {
        text_->setOpenLinks(false);
        text_->setFrameShape(QFrame::NoFrame);
        text_->document()->setDocumentMargin(8);
        stack(*this, {text_}, text_);
        connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (explaining_.explanation() != nullptr)
                browsing_.selectEvent(link.fragment().toUInt());
        });
        connect(&explaining, &Explaining::changed, this, &WhyPanel::follow);
        connect(&browsing, &Browsing::staleChanged, this, &WhyPanel::follow);
        follow();
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange)
            follow();
    }

private:
    void follow() {
        const core::Explanation* explanation = explaining_.explanation();
        text_->setHtml(explanation == nullptr
                           ? QString()
                           : qt(markupOf(*explanation, browsing_.listing()->events(), palette(),
                                         browsing_.isStale())
                                    .bytes()));
        emptyState_->say(explanation != nullptr || explaining_.isWorking() ? ""
                         : !explaining_.fault().isEmpty()
                             ? explaining_.fault()
                             : "Pick a rule and a trace, and its verdict is explained here.");
    }

    Browsing& browsing_;
    const Explaining& explaining_;
    QTextBrowser* text_ = named(new QTextBrowser, "Why");
    EmptyState* emptyState_ = new EmptyState(*text_->viewport());
};

} // namespace

QWidget* makeWhyPanel(Browsing& browsing, const Explaining& explaining) {
    return new WhyPanel(browsing, explaining);
}

} // namespace dltl::ui
