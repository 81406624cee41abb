// Lines are cut into terms here, and Raptor reads each distinct term of a block once. Its own
// N-Quads parser is several times slower, and an apostrophe in a comment makes it skip quads.
#include "base/limits.h"
#include "base/line_blocks.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "graph/read/raptor.h"
#include "graph/read/readers.h"

namespace dltl::core {
namespace {

constexpr std::size_t npos = std::string_view::npos;

void skipSpace(std::string_view& text) {
    while (!text.empty() && (text[0] == ' ' || text[0] == '\t' || text[0] == '\r'))
        text.remove_prefix(1);
}

std::size_t iriEnd(std::string_view text, std::size_t from) {
    const std::size_t end = text.find('>', from);
    if (end == npos)
        throw Failure("an IRI lacks its closing >");
    return end + 1;
}

/// Of a blank node's label or a language tag, after which the final dot may come unspaced.
std::size_t bareWordEnd(std::string_view text, std::size_t from) {
    std::size_t end = std::min(text.find_first_of(" \t\r<\"#", from), text.size());
    while (text[end - 1] == '.')
        --end;
    return end;
}

std::size_t literalEnd(std::string_view text) {
    std::size_t quote = 0;
    do {
        quote = text.find('"', quote + 1);
        if (quote == npos)
            throw Failure("a literal lacks its closing \" on this line");
    } while ((quote - text.find_last_not_of('\\', quote - 1)) % 2 == 0);
    const std::string_view rest = text.substr(quote + 1);
    return rest.starts_with("^^<") ? iriEnd(text, quote)
           : rest.starts_with('@') ? bareWordEnd(text, quote + 1)
                                   : quote + 1;
}

/// The quads of one block. Its line numbers count from the start of the block.
class QuadBlock {
public:
    QuadBlock(std::string_view block, RdfFormat format, std::string blankScope) : format_(format) {
        Raptor raptor(std::move(blankScope));
        const bool isAllText = isText(block);
        try {
            while (!block.empty()) {
                const std::string_view line = block.substr(0, block.find('\n'));
                block.remove_prefix(line.size() + 1);
                ++lineCount;
                if (line.size() > limits::lineBytes)
                    throw Failure(lineTooLongMessage());
                if (!isAllText && !isText(line))
                    throw Failure(std::string(notTextMessage));
                readLine(line, raptor);
            }
        } catch (const Failure& failure) {
            error = failure.what();
        }
    }

    QuadBatch batch;
    std::size_t lineCount = 0;
    std::string error; ///< About the last line counted.

private:
    enum Position { Subject, Predicate, Object, Graph };

    void readLine(std::string_view line, Raptor& raptor) {
        skipSpace(line);
        if (line.empty() || line[0] == '#')
            return;
        const Triple triple{takeTerm(line, Subject, raptor), takeTerm(line, Predicate, raptor),
                            takeTerm(line, Object, raptor)};
        const bool hasGraph = line.starts_with('<') || line.starts_with("_:");
        if (hasGraph && format_ == RdfFormat::NTriples)
            throw Failure("N-Triples has three terms on a line; a file with four is named .nq");
        const TermId graph = hasGraph ? takeTerm(line, Graph, raptor) : noTerm;
        if (!line.starts_with('.'))
            throwExpected("the final dot", line);
        line.remove_prefix(1);
        skipSpace(line);
        if (!line.empty() && line[0] != '#')
            throwExpected("the end of the line after the dot", line);
        batch.add(triple, graph);
    }

    TermId takeTerm(std::string_view& line, Position position, Raptor& raptor) {
        constexpr std::array expected = {"a subject, such as <iri>", "a predicate, such as <iri>",
                                         "an object, such as <iri> or \"text\"", "a graph"};
        std::size_t end = 0;
        if (line.starts_with('<'))
            end = iriEnd(line, 0);
        else if (line.starts_with('"') && position == Object)
            end = literalEnd(line);
        else if (line.starts_with("_:") && position != Predicate)
            end = bareWordEnd(line, 0);
        else
            throwExpected(expected[position], line);

        const std::string_view text = line.substr(0, end);
        const TermId term = texts_.intern(text);
        if (term == batch.keys.size())
            batch.keys.append(raptor.keyOfText(text));
        line.remove_prefix(end);
        skipSpace(line);
        return term;
    }

    [[noreturn]] static void throwExpected(std::string_view what, std::string_view found) {
        const bool isTurtle = found.starts_with("@prefix") || found.starts_with("PREFIX");
        throw Failure(concat("expected ", what, ", but found ",
                             found.empty() ? "the end of the line" : cited(found),
                             isTurtle ? "; a file with prefixes is named .ttl or .trig" : ""));
    }

    RdfFormat format_;
    StringPool texts_; ///< As the file spells the batch's keys.
};

} // namespace

void readLines(InputFile& file, RdfFormat format, int threads, StoreBuilder& builder) {
    constexpr std::size_t blockBytes = std::size_t{1} << 20;
    LineBlocks blocks(file, blockBytes);
    const std::string blankScope = builder.blankScope();
    std::size_t linesRead = 0;
    runOrderedPipeline<std::string>(
        threads, [&](std::string& block) { return blocks.next(block); },
        [&](const std::string& block) { return QuadBlock(block, format, blankScope); },
        [&](QuadBlock& block) {
            linesRead += block.lineCount;
            if (!block.error.empty())
                throw Failure(block.error, Place{.line = linesRead});
            builder.add(std::move(block.batch));
        });
}

} // namespace dltl::core
