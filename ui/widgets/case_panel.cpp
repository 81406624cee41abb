#include "widgets/case_panel.h"

#include "widgets/text.h"

#include <QHeaderView>
#include <QPainter>

namespace dltl::ui {
namespace {

using core::StoryColumn;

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
        for (const int column :
             {StoryColumn::When, StoryColumn::Gap, StoryColumn::What, StoryColumn::Detail}) {
            QStyleOptionViewItem part = option;
            part.rect = QRect(option.rect.left(), option.rect.top() + 3 + column % 2 * line,
                              timeWidth, line + 1);
            if (column >= StoryColumn::What)
                part.rect.setCoords(option.rect.left() + timeWidth + line - 2, part.rect.top(),
                                    option.rect.right() + 4, part.rect.bottom());
            Cell cell = cellIn(index.siblingAtColumn(column));
            cell.mark.reset();
            painter.setFont(boldFont(scaledFont(option.font, column == StoryColumn::What ? 1 : 0.9),
                                     cell.is(Cell::Bold)));
            painter.setPen(cell.is(Cell::Muted) ? mutedColour(option.palette)
                                                : option.palette.color(QPalette::Text));
            paintContent(painter, part, index, cell);
        }

        const Cell cell = cellIn(index);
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
            const int inset = cell.is(Cell::Bold) ? 1 : line / 5;
            paintRounded(painter, dot.adjusted(inset, inset, -inset, -inset), line,
                         activityColour(static_cast<std::uint32_t>(*cell.value), option.palette),
                         cell.is(Cell::Bold) ? option.palette.color(QPalette::Text)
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
        if (story_.rows[row].isFold() && !isStale(*table_))
            unfold(story_.rows[row].events.begin);
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (const int row = table_->selectedRow();
            row >= 0 && onEventPicked && !story_.rows[row].events.empty() && !isStale(*table_))
            onEventPicked(story_.rows[row].events.begin);
    });
}

void CasePanel::showCase(const OpenLogPtr& log, std::size_t trace, const FindingsPtr& findings,
                         std::vector<core::FindingRef> about) {
    if (log != log_)
        adopt(nullptr, {});
    setStale(*table_, true);
    lane_.compute(
        [log, trace, findings, places = std::move(about)](core::Job& job,
                                                          core::Evaluator& evaluator) {
            return storyOf(*log->events, trace, findings ? &findings->all : nullptr, places,
                           evaluator, job);
        },
        [this, log](core::CaseStory story) { adopt(log, std::move(story)); },
        [this](const core::Diagnostic& fault) { showNothing(sentenceOf(fault)); });
}

void CasePanel::unfold(core::EventIndex wanted) {
    lane_.compute(
        [log = log_, folded = story_](core::Job&) {
            core::CaseStory whole = folded;
            whole.rows = timelineOf(whole.events, *log->events, whole.notes, true);
            return whole;
        },
        [this, wanted, log = log_](core::CaseStory whole) {
            adopt(log, std::move(whole));
            table_->showRow(static_cast<int>(story_.rowOf(wanted)));
        },
        [this](const core::Diagnostic& fault) { showNothing(sentenceOf(fault)); });
}

void CasePanel::showNothing(const QString& whyEmpty) {
    lane_.cancel();
    adopt(nullptr, {});
    table_->emptyState().say(whyEmpty);
}

void CasePanel::adopt(OpenLogPtr log, core::CaseStory story) {
    table_->grid().clear();
    setStale(*table_, false);
    log_ = std::move(log);
    story_ = std::move(story);
    title_->say(qt(story_.title));
    description_->say(qt(story_.description));
    description_->setVisible(!story_.description.empty());

    QStringList reasons;
    for (const std::string& reason : story_.reasons(namesRules_))
        reasons.append(inOneLine(qt(reason)));
    reasons_->setText(reasons.join('\n'));
    reasons_->setVisible(!reasons.isEmpty());

    table_->emptyState().say({});
    table_->grid().show({{"Time"}, {"Gap"}, {"Activity"}, {"Details"}}, story_.rows.size(),
                        [this](int row, int column) {
                            return cellFrom(
                                storyCell(story_, row, column, *log_->events, log_->profile));
                        });
    table_->hideColumns({StoryColumn::When, StoryColumn::Gap, StoryColumn::Detail});
    table_->scrollTo(
        table_->grid().index(static_cast<int>(story_.firstRowToShow()), StoryColumn::What),
        QAbstractItemView::PositionAtTop);
}

} // namespace dltl::ui
