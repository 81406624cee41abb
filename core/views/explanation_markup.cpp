#include "views/explanation_markup.h"

#include "base/text.h"

namespace dltl::core {

Markup markupOfExplanation(const Explanation& explanation, const EventLog& log,
                           const ExplanationColours& colours) {
    const std::string style = "margin-top: 0; margin-bottom: 6px; color: ";
    const std::string muted = style + colours.muted;
    Markup text = element("p", {{"style", style + colours.headline}},
                          element("b", explanation.headline(log)));
    for (const std::string& line : explanation.lines)
        text += element("p", {{"style", style + colours.text}}, line);
    if (!explanation.bindings.empty())
        text += element("p", {{"style", muted}}, explanation.bindings);
    Markup links;
    for (const EventIndex event : explanation.events)
        links += Markup(event == explanation.events.front() ? "Go to event " : ", ") +
                 element("a", {{"href", concat('#', event)}, {"style", muted}},
                         concat(log.positionOf(event)));
    return text + element("p", {{"style", muted}}, links);
}

} // namespace dltl::core
