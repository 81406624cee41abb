#include "log/import/json_document.h"

#include "base/diagnostic.h"
#include "base/json.h"
#include "base/limits.h"
#include "table/packed_cells.h"

namespace dltl::core {

JsonNode JsonDocuments::read(InputFile& file) {
    constexpr std::size_t mostBytesToLocate = std::size_t{64} << 20;
    std::string bytes = file.readAll(limits::jsonBytes, "for JSON");
    bytes.erase(0, bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    const JsonNode root = parser_.parse(bytes);
    if (root.error() == simdjson::MEMALLOC)
        throw std::bad_alloc();
    if (root.error() == simdjson::SUCCESS)
        return root;
    if (bytes.size() <= mostBytesToLocate)
        parseJsonObject(bytes, "a log"); // Only this says at which line the fault is.
    throw Failure(concat("this is not a log, since it is not valid JSON: ",
                         simdjson::error_message(root.error())));
}

std::string_view stringOf(JsonNode node) {
    std::string_view text;
    return node.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

std::string cellOfJson(JsonNode node) {
    simdjson::dom::element value;
    if (node.get(value) != simdjson::SUCCESS || value.is_null())
        return {};
    return value.is_string() ? std::string(stringOf(node))
           : value.type() == simdjson::dom::element_type::DOUBLE
               ? numberCellText(value.get_double().value_unsafe())
               : simdjson::minify(value);
}

std::vector<JsonNode> itemsOfJson(JsonNode node) {
    std::vector<JsonNode> items;
    if (simdjson::dom::array list; node.get(list) == simdjson::SUCCESS)
        for (const simdjson::dom::element item : list)
            items.emplace_back(simdjson::dom::element(item));
    return items;
}

std::vector<std::pair<std::string_view, JsonNode>> membersOfJson(JsonNode node) {
    std::vector<std::pair<std::string_view, JsonNode>> members;
    if (simdjson::dom::object object; node.get(object) == simdjson::SUCCESS)
        for (const simdjson::dom::key_value_pair member : object)
            members.emplace_back(member.key, simdjson::dom::element(member.value));
    return members;
}

} // namespace dltl::core
