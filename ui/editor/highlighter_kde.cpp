// KSyntaxHighlighting, with the definition in resources/syntax.
#include "common/theme.h"
#include "editor/highlighter.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QCoreApplication>
#include <QTextDocument>

namespace dltl::ui {

QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette) {
    using KSyntaxHighlighting::Repository;
    static Repository* const repository = [] {
        auto* made = new Repository;
        made->setParent(QCoreApplication::instance());
        return made;
    }();
    const KSyntaxHighlighting::Definition definition = repository->definitionForName("DLTL");
    if (!definition.isValid())
        qWarning("The syntax definition of DLTL did not load, so formulas have no colours.");

    auto* highlighter = new KSyntaxHighlighting::SyntaxHighlighter(&document);
    highlighter->setTheme(
        repository->defaultTheme(isDark(palette) ? Repository::DarkTheme : Repository::LightTheme));
    highlighter->setDefinition(definition);
    return highlighter;
}

const char* highlighterName() {
    return "KSyntaxHighlighting";
}

} // namespace dltl::ui
