// KSyntaxHighlighting, with the definition in resources/syntax.
#include "editor/highlighter.h"
#include "widgets/theme.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QCoreApplication>
#include <QTextDocument>

namespace dltl::ui {

QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette,
                                    Language language) {
    if (language == Language::Sparql) // It has no definition of that.
        return new TokenHighlighter(document, palette, language);
    using KSyntaxHighlighting::Repository;
    static Repository* const repository = [] {
        auto* made = new Repository;
        made->setParent(QCoreApplication::instance());
        return made;
    }();
    const KSyntaxHighlighting::Definition definition =
        repository->definitionForName(language == Language::Dltl ? "DLTL" : "Python");
    if (!definition.isValid())
        qWarning("A syntax definition did not load, so some text has no colours.");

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
