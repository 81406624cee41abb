#include "base/suggestions.h"

#include "base/qt_text.h"
#include "base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace dltl::core {
namespace {

std::string folded(std::string_view name) {
    static const QRegularExpression spacing(R"([\s_-]+)",
                                            QRegularExpression::UseUnicodePropertiesOption);
    return qt(name)
        .trimmed()
        .normalized(QString::NormalizationForm_KC)
        .toCaseFolded()
        .replace(spacing, "_")
        .toStdString();
}

/// Edits from one text to the other, where swapping two neighbours counts as one.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({replace, old[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::vector<std::string> nearNames(std::string_view wanted, const std::vector<std::string>& names,
                                   Nearness nearness, std::size_t most) {
    constexpr std::size_t longestName = 200;
    if (wanted.size() > longestName)
        return {};
    const std::string target = folded(wanted);
    const std::size_t tolerance =
        std::min<std::size_t>(target.size() / 3, nearness == Nearness::Slip ? 2 : 3);

    std::vector<std::pair<std::size_t, std::string>> ranked;
    for (const std::string& name : names) {
        const std::string candidate = folded(name);
        const bool similarLength = candidate.size() + tolerance >= target.size() &&
                                   candidate.size() <= target.size() + tolerance;
        const std::size_t distance = similarLength ? editDistance(target, candidate) : longestName;
        if (distance <= tolerance)
            ranked.emplace_back(distance, name);
        else if (nearness == Nearness::Similar && target.size() > 3 &&
                 candidate.find(target) != std::string::npos)
            ranked.emplace_back(longestName + candidate.size(), name);
    }
    std::ranges::sort(ranked);
    std::vector<std::string> nearest;
    for (std::size_t i = 0; i < std::min(ranked.size(), most); ++i)
        nearest.push_back(ranked[i].second);
    return nearest;
}

std::string didYouMean(const std::vector<std::string>& names) {
    return names.empty() ? "" : concat("; did you mean ", join(names, " or "), "?");
}

} // namespace dltl::core
