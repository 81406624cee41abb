#include "views/name_search.h"

#include "base/qt_text.h"
#include "base/text.h"

#include <QStringList>

namespace dltl::core {

bool hasAllWords(std::string_view text, std::string_view typed) {
    const QString whole = qt(text);
    return std::ranges::all_of(qt(typed).split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return whole.contains(word, Qt::CaseInsensitive);
    });
}

std::vector<AtomId> atomsMatching(std::string_view typed, const EventLog& log,
                                  const LogProfile& profile, const Job& job) {
    const QString wanted = qt(typed);
    const std::vector<std::size_t>& counts = profile.atomCounts;
    std::vector<AtomId> atoms;
    for (AtomId atom = 0; atom < counts.size(); ++atom) {
        job.throwIfCancelled();
        if (qt(log.atoms()[atom]).contains(wanted, Qt::CaseInsensitive))
            atoms.push_back(atom);
    }
    std::ranges::stable_sort(atoms, [&](AtomId a, AtomId b) { return counts[a] > counts[b]; });
    return atoms;
}

std::vector<ListedCode> codesMatching(std::string_view typed, std::vector<ListedCode> codes) {
    for (ListedCode& code : codes)
        std::ranges::replace(code.label, '_', ' ');
    std::erase_if(codes, [&](const ListedCode& it) {
        return !hasAllWords(concat(it.label, ' ', it.system, ' ', it.code), typed);
    });
    return codes;
}

} // namespace dltl::core
