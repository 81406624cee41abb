// Large JSON files. Asking for what is not there gives nothing, so that lookups can be chained.
#pragma once

#include "base/input_file.h"

#include <simdjson.h>
#include <vector>

namespace dltl::core {

using JsonNode = simdjson::simdjson_result<simdjson::dom::element>;

/// One document at a time, so that many small files share its memory.
class JsonDocuments {
public:
    /// The result lasts until the next call. Throws a Failure if the file is malformed.
    JsonNode read(InputFile& file);

private:
    simdjson::dom::parser parser_;
};

/// Empty unless it is a string.
std::string_view stringOf(JsonNode node);
/// Any value as the cell of a table; empty for null.
std::string cellOfJson(JsonNode node);
std::vector<JsonNode> itemsOfJson(JsonNode node);
std::vector<std::pair<std::string_view, JsonNode>> membersOfJson(JsonNode node);

} // namespace dltl::core
