#include "editing/recall.h"

#include "base/qt_text.h"
#include "base/text.h"

#include <QDateTime>

#include <algorithm>

namespace dltl::core {

void TypedStatements::enter(const std::string& text) {
    if (!trimmed(text).empty()) {
        typed_.back() = text;
        typed_.emplace_back();
    }
    recalled_ = std::ssize(typed_) - 1;
}

const std::string& TypedStatements::recall(int step, const std::string& shown) {
    if (recalled_ == std::ssize(typed_) - 1)
        typed_.back() = shown;
    recalled_ = std::clamp<std::ptrdiff_t>(recalled_ + step, 0, std::ssize(typed_) - 1);
    return typed_[recalled_];
}

bool historyEntryHas(const HistoryEntry& entry, std::string_view typed) {
    return qt(entry.formula).contains(qt(typed), Qt::CaseInsensitive) ||
           qt(entry.log).contains(qt(typed), Qt::CaseInsensitive);
}

std::string historyEntryNote(const HistoryEntry& entry) {
    return concat(
        entry.outcome, entry.log.empty() ? "" : " on " + entry.log, ", ",
        QDateTime::fromSecsSinceEpoch(entry.time).toString("yyyy-MM-dd HH:mm").toStdString());
}

} // namespace dltl::core
