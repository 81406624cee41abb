// Formulas from `-f`, from `-F`, or else from standard input.
#pragma once

#include "console/script.h"
#include "rules/expansion.h"

#include <QCommandLineParser>

#include <iostream>

namespace dltl {

inline QList<QCommandLineOption> formulaFlags() {
    return {{{"f", "formula"}, "A formula; may be repeated.", "TEXT"},
            {{"F", "file"}, "A formula on each line; - is standard input, the default.", "FILE"}};
}

/// Throws a Failure if a file cannot be read.
inline std::vector<core::Statement> statementsOf(const QCommandLineParser& parser,
                                                 const QStringList& moreFiles = {}) {
    std::vector<core::Statement> all;
    for (const QString& text : parser.values("f"))
        all.emplace_back(core::onOneLine(text.toStdString()),
                         core::Place{"argument", all.size() + 1});
    QStringList files = parser.values("F") + moreFiles;
    if (files.isEmpty() && all.empty())
        files = {"-"};
    for (const QString& file : files)
        std::ranges::move(file == "-" ? core::readScript(std::cin, "")
                                      : core::readScript(file.toStdString()),
                          std::back_inserter(all));
    return all;
}

} // namespace dltl
