// Raptor gets the whole text at once, mended where it would misread it.
#include "base/limits.h"
#include "base/text.h"
#include "graph/read/raptor.h"
#include "graph/read/raptor_input.h"
#include "graph/read/readers.h"

#include <QFileInfo>
#include <QUrl>

#include <mutex>

namespace dltl::core {
namespace {

/// After a fault within a named graph, Raptor has freed that name, and would free it again with the
/// parser. So the parser is never freed.
void leakParser(raptor_parser* parser) {
    static std::mutex mutex;
    static auto* const kept = new std::vector<raptor_parser*>;
    const std::lock_guard lock(mutex);
    kept->push_back(parser);
}

class DocumentReader {
public:
    DocumentReader(RdfFormat format, Job& job, StoreBuilder& builder)
        : format_(format), raptor_(builder.blankScope()), job_(job), builder_(builder),
          parser_(raptor_new_parser(raptor_.world(), format == RdfFormat::RdfXml ? "rdfxml"
                                                     : format == RdfFormat::TriG ? "trig"
                                                                                 : "turtle"),
                  raptor_free_parser) {
        raptor_parser_set_option(parser_.get(), RAPTOR_OPTION_NO_NET, nullptr, 1);
        raptor_parser_set_option(parser_.get(), RAPTOR_OPTION_NO_FILE, nullptr, 1);
        raptor_parser_set_statement_handler(parser_.get(), this,
                                            [](void* self, raptor_statement* statement) {
                                                static_cast<DocumentReader*>(self)->add(*statement);
                                            });
        raptor_parser_set_namespace_handler(
            parser_.get(), this, [](void* self, raptor_namespace* declared) {
                static_cast<DocumentReader*>(self)->addPrefix(declared);
            });
    }

    void read(const std::string& text, const std::string& path) {
        const QByteArray url =
            QUrl::fromLocalFile(QFileInfo(QString::fromStdString(path)).absoluteFilePath())
                .toEncoded();
        const std::unique_ptr<raptor_uri, void (*)(raptor_uri*)> base(
            raptor_new_uri(raptor_.world(), reinterpret_cast<const unsigned char*>(url.data())),
            raptor_free_uri);
        const bool hasFailed =
            raptor_parser_parse_start(parser_.get(), base.get()) != 0 ||
            raptor_parser_parse_chunk(parser_.get(),
                                      reinterpret_cast<const unsigned char*>(text.data()),
                                      text.size(), 1) != 0;
        if (format_ == RdfFormat::TriG && (hasFailed || raptor_.fault()))
            leakParser(parser_.release());
        job_.throwIfCancelled();
        if (const std::optional<Diagnostic>& fault = raptor_.fault())
            throw Failure(*fault);
        if (hasFailed)
            throw Failure("the file is malformed");
        builder_.add(std::move(batch_));
    }

private:
    void add(const raptor_statement& statement) {
        if (job_.isCancelled() || raptor_.fault())
            return raptor_parser_parse_abort(parser_.get());
        const Triple triple{idOf(statement.subject), idOf(statement.predicate),
                            idOf(statement.object)};
        batch_.add(triple, idOf(statement.graph));
    }

    /// It undoes the marks of the input.
    TermId idOf(const raptor_term* term) {
        if (term == nullptr)
            return noTerm;
        const std::string key = raptor_.keyOfTerm(*term);
        const RdfTerm parts = termOf(key);
        if (format_ == RdfFormat::TriG && parts.kind == RdfTerm::Kind::Iri &&
            parts.text.starts_with(blankGraphMark))
            return parts.text == blankGraphMark
                       ? noTerm
                       : batch_.keys.intern(
                             keyOf({RdfTerm::Kind::Blank,
                                    concat(builder_.blankScope(),
                                           parts.text.substr(blankGraphMark.size()))}));
        if (format_ != RdfFormat::RdfXml || !parts.isString() ||
            !parts.text.starts_with(languageMark))
            return batch_.keys.intern(key);
        const std::string_view rest = parts.text.substr(languageMark.size());
        return batch_.keys.intern(keyOf(
            {.text = rest.substr(rest.find(':') + 1), .language = rest.substr(0, rest.find(':'))}));
    }

    void addPrefix(raptor_namespace* declared) {
        const unsigned char* name = raptor_namespace_get_prefix(declared);
        if (raptor_uri* iri = raptor_namespace_get_uri(declared); name != nullptr && iri != nullptr)
            builder_.addPrefix(reinterpret_cast<const char*>(name),
                               reinterpret_cast<const char*>(raptor_uri_as_string(iri)));
    }

    RdfFormat format_;
    Raptor raptor_;
    Job& job_;
    StoreBuilder& builder_;
    QuadBatch batch_;
    std::unique_ptr<raptor_parser, void (*)(raptor_parser*)> parser_;
};

/// Raptor 2.0.16 counts the lines of Turtle from 0, and 2.0.15 from 1.
bool countsFromZero(Job& job, StoreBuilder& builder) {
    try {
        DocumentReader(RdfFormat::Turtle, job, builder).read("\n<e:a> <e:b> .\n", "probe");
    } catch (const Failure& failure) {
        return failure.diagnostic().place.line == 1;
    }
    return false;
}

} // namespace

void readDocument(InputFile& file, RdfFormat format, Job& job, StoreBuilder& builder) {
    std::string text = file.readAll(limits::rdfDocumentBytes,
                                    "for its format; convert it to N-Quads or N-Triples");
    if (format == RdfFormat::RdfXml)
        checkXml(text);
    text = format == RdfFormat::RdfXml ? rdfXmlForRaptor(std::move(text))
                                       : turtleForRaptor(std::move(text), format);
    try {
        DocumentReader(format, job, builder).read(text, file.path());
    } catch (const Failure& failure) {
        Diagnostic fault = failure.diagnostic();
        fault.place.line += format != RdfFormat::RdfXml && countsFromZero(job, builder) ? 1 : 0;
        throw Failure(std::move(fault));
    }
}

} // namespace dltl::core
