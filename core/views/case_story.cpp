#include "views/case_story.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "log/display.h"

namespace dltl::core {

std::vector<std::string> CaseStory::reasons(bool namesRules) const {
    constexpr std::size_t mostReasons = 3;
    std::vector<std::string> lines;
    for (const CaseNotes::Note& note :
         std::span(notes.notes).first(std::min(notes.notes.size(), mostReasons)))
        lines.push_back(concat(namesRules ? "• " : "",
                               namesRules || hasOtherRules ? note.rule + ": " : "",
                               note.details.reason));
    if (const std::size_t more = notes.notes.size() + notes.moreCount - lines.size(); more > 0)
        lines.push_back("And " + counted(more, "more finding") + '.');
    return lines;
}

std::size_t CaseStory::firstRowToShow() const {
    const auto marked =
        std::ranges::find_if(rows, [](const TimelineRow& it) { return it.mark || it.isPartner; });
    return marked == rows.end() ? 0 : std::max<std::ptrdiff_t>(0, marked - rows.begin() - 2);
}

std::size_t CaseStory::rowOf(EventIndex event) const {
    const auto endsLater = [&](const TimelineRow& it) { return it.events.end > event; };
    return std::ranges::find_if(rows, endsLater) - rows.begin();
}

CaseStory storyOf(const EventLog& log, std::size_t trace, const Register* all,
                  std::span<const FindingRef> about, Evaluator& evaluator, Job& job) {
    const std::string id(log.traceId(trace));
    CaseStory story{qt(id).startsWith("case", Qt::CaseInsensitive) ? id : "Case " + id,
                    describeCase(log.eventsOf(trace), log), log.eventsOf(trace)};
    if (all != nullptr) {
        story.notes = notesOn(about, *all, evaluator, job);
        story.hasOtherRules = all->rules().size() > 1;
        story.shown = columnsToShow(*all, about);
    }
    story.rows = timelineOf(story.events, log, story.notes, false);
    return story;
}

TextCell storyCell(const CaseStory& story, int row, int column, const EventLog& log,
                   const LogProfile& profile) {
    const TimelineRow& it = story.rows[row];
    const auto [time, gap, title, detail] = wordsOf(it, log, story.notes, story.shown);
    if (column == StoryColumn::When)
        return {time};
    if (column != StoryColumn::What)
        return {column == StoryColumn::Gap ? gap : detail, TextCell::Muted};

    const bool isDeadline = it.events.empty();
    TextCell cell{title,
                  it.isFold()                                ? TextCell::Muted
                  : !isDeadline && (it.mark || it.isPartner) ? TextCell::Bold
                                                             : TextCell::Plain,
                  std::string(trimmed(title + '\n' + detail))};
    if (it.mark)
        cell.mark = isDeadline ? Truth::Pending : markOf(*it.mark);
    if (it.mark && isDeadline)
        cell.tint = markOf(*it.mark);
    if (const Column* activities = activityColumn(log);
        activities != nullptr && it.events.size() == 1)
        cell.value = profile.activities[activities->codes[it.events.begin]].hue;
    return cell;
}

} // namespace dltl::core
