#include "widgets/case_panel.h"

#include "log/display.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QPainter>

namespace dltl::ui {
namespace {

enum TimelineColumn { WhenColumn, GapColumn, WhatColumn, DetailColumn };

/// Paints all cells of a row in one: the time and the gap, a dot on the line, and then the activity
/// over its details.
class TimelineDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void paintCell(QPainter& painter, const QStyleOptionViewItem& option,
                   const QModelIndex& index) const override {
        const int line = option.fontMetrics.height();
        const int timeWidth =
            option.fontMetrics.horizontalAdvance("30 Mar 2000 00:00") * 9 / 10 + 20;
        for (const int column : {WhenColumn, GapColumn, WhatColumn, DetailColumn}) {
            QStyleOptionViewItem part = option;
            part.rect = QRect(option.rect.left(), option.rect.top() + 3 + column % 2 * line,
                              timeWidth, line + 1);
            if (column >= WhatColumn)
                part.rect.setCoords(option.rect.left() + timeWidth + line - 2, part.rect.top(),
                                    option.rect.right() + 4, part.rect.bottom());
            auto cell = index.siblingAtColumn(column).data(cellRole).value<Cell>();
            cell.mark.reset();
            QFont font = scaledFont(option.font, column == WhatColumn ? 1 : 0.9);
            font.setBold((cell.style & Cell::Bold) != 0);
            painter.setFont(font);
            painter.setPen((cell.style & Cell::Muted) != 0 ? mutedColour(option.palette)
                                                           : option.palette.color(QPalette::Text));
            paintContent(painter, part, index, cell);
        }

        const auto cell = index.data(cellRole).value<Cell>();
        const QRect dot(option.rect.left() + timeWidth - 2, option.rect.top() + 3, line + 1,
                        line + 1);
        painter.setFont(option.font);
        painter.fillRect(QRect(dot.center().x(), option.rect.top(), 1, option.rect.height()),
                         lineColour(option.palette));
        if (cell.mark) {
            paintRounded(painter, dot, line, option.palette.color(QPalette::Base),
                         cell.mark == Truth::Pending ? QColor()
                                                     : truthColour(*cell.mark, option.palette));
            paintMark(painter, dot, *cell.mark, option.palette);
        } else if (cell.value) {
            const int inset = (cell.style & Cell::Bold) != 0 ? 1 : line / 5;
            paintRounded(painter, dot.adjusted(inset, inset, -inset, -inset), line,
                         activityColour(static_cast<std::uint32_t>(*cell.value), option.palette),
                         (cell.style & Cell::Bold) != 0 ? option.palette.color(QPalette::Text)
                                                        : mutedColour(option.palette));
        }
    }
};

} // namespace

CasePanel::CasePanel(const QString& name, bool namesRules, Lanes& lanes)
    : namesRules_(namesRules), title_(new LineLabel(name + " case")),
      reasons_(wrappedLabel(name + " reasons")), table_(new TableView(name)), lane_(lanes) {
    scaleFont(*title_, 1.2, true);
    title_->setContentsMargins(6, 0, 6, 0);
    description_->setContentsMargins(6, 0, 6, 0);
    reasons_->setContentsMargins(6, 6, 6, 8);
    table_->horizontalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 8);
    table_->setItemDelegate(new TimelineDelegate(table_));
    table_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    stack(*this, {title_, description_, reasons_, table_}, table_);

    table_->leadTo([this](int row, int /*column*/) {
        if (content_.rows[row].isFold() && !isStale(*table_))
            unfold(content_.rows[row].events.begin);
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (const int row = table_->selectedRow();
            row >= 0 && onEventPicked && !content_.rows[row].events.empty() && !isStale(*table_))
            onEventPicked(content_.rows[row].events.begin);
    });
}

void CasePanel::showCase(const OpenLogPtr& log, std::size_t trace, const FindingsPtr& findings,
                         std::vector<core::FindingRef> about) {
    const auto gather = [log, trace, findings,
                         places = std::move(about)](core::Job& job, core::Evaluator& evaluator) {
        Content made{log, log->events->eventsOf(trace)};
        made.description = core::describeCase(made.events, *log->events);
        if (findings) {
            made.notes = core::notesOn(places, findings->all, evaluator, job);
            made.hasOtherRules = findings->all.rules().size() > 1;
            made.shown = core::columnsToShow(findings->all, places);
        }
        made.rows = core::timelineOf(made.events, *log->events, made.notes, false);
        return made;
    };
    if (log != content_.log)
        adopt({});
    setStale(*table_, true);
    lane_.compute(
        gather, [this](Content content) { adopt(std::move(content)); },
        [this](const core::Diagnostic& fault) { showNothing(sentenceOf(fault)); });
}

void CasePanel::unfold(core::EventIndex wanted) {
    lane_.compute(
        [folded = content_](core::Job&) {
            Content whole = folded;
            whole.rows = core::timelineOf(whole.events, *whole.log->events, whole.notes, true);
            return whole;
        },
        [=, this](Content whole) {
            adopt(std::move(whole));
            const auto row = std::ranges::find_if(
                content_.rows, [&](const auto& it) { return it.events.end > wanted; });
            table_->showRow(static_cast<int>(row - content_.rows.begin()));
        },
        [this](const core::Diagnostic& fault) { showNothing(sentenceOf(fault)); });
}

void CasePanel::showNothing(const QString& whyEmpty) {
    lane_.cancel();
    adopt({});
    table_->emptyState().say(whyEmpty);
}

void CasePanel::adopt(Content content) {
    constexpr std::size_t mostReasons = 3;
    table_->grid().show({}, {});
    setStale(*table_, false);
    content_ = std::move(content);
    const auto& [log, events, description, notes, shown, rows, hasOtherRules] = content_;
    const QString id = log ? qt(log->events->traceId(log->events->traceOf(events.begin))) : "";
    title_->say(!log || id.startsWith("case", Qt::CaseInsensitive) ? id : "Case " + id);
    description_->say(qt(description));
    description_->setVisible(!description.empty());

    QStringList reasons;
    for (const core::CaseNotes::Note& note :
         std::span(notes.notes).first(std::min(notes.notes.size(), mostReasons)))
        reasons.append(inOneLine((namesRules_     ? "• " + qt(note.rule) + ": "
                                  : hasOtherRules ? qt(note.rule) + ": "
                                                  : "") +
                                 qt(note.details.reason)));
    if (const std::size_t more = notes.notes.size() + notes.moreCount - reasons.size(); more > 0)
        reasons.append("And " + counted(more, "more finding") + '.');
    reasons_->setText(reasons.join('\n'));
    reasons_->setVisible(!reasons.isEmpty());

    table_->emptyState().say({});
    table_->grid().show({{"Time"}, {"Gap"}, {"Activity"}, {"Details"}}, rows.size(),
                        [this](int row, int column) { return cellAt(row, column); });
    for (const int column : {WhenColumn, GapColumn, DetailColumn})
        table_->hideColumn(column);
    const auto marked = std::ranges::find_if(
        rows, [](const core::TimelineRow& it) { return it.mark || it.isPartner; });
    table_->scrollTo(
        table_->grid().index(
            marked == rows.end() ? 0 : std::max(0, static_cast<int>(marked - rows.begin()) - 2),
            WhatColumn),
        QAbstractItemView::PositionAtTop);
}

Cell CasePanel::cellAt(int row, int column) const {
    const core::TimelineRow& it = content_.rows[row];
    const auto [time, gap, title, detail] =
        core::wordsOf(it, *content_.log->events, content_.notes, content_.shown);
    if (column != WhatColumn)
        return {qt(column == WhenColumn  ? time
                   : column == GapColumn ? gap
                                         : detail),
                column == WhenColumn ? Cell::Plain : Cell::Muted};

    Cell cell{qt(title),
              it.isFold()                                       ? Cell::Muted
              : !it.events.empty() && (it.mark || it.isPartner) ? Cell::Bold
                                                                : Cell::Plain,
              qt(title + '\n' + detail).trimmed()};
    if (it.mark)
        cell.mark = it.events.empty() ? Truth::Pending : markOf(*it.mark);
    if (it.mark && it.events.empty())
        cell.tint = markOf(*it.mark);
    if (const core::Column* activities = core::activityColumn(*content_.log->events);
        activities != nullptr && it.events.size() == 1)
        cell.value = content_.log->profile.activities[activities->codes[it.events.begin]].hue;
    return cell;
}

} // namespace dltl::ui
