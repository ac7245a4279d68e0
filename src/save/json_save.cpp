#include "json_save.hpp"

#include "save_body.hpp"
#include "scalars.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

bool may_be_json(std::span<const std::byte> file) {
    using namespace std::string_view_literals;
    // Besides JSON's own, these begin a comment, a byte order mark, a no-break space or UTF-16.
    constexpr std::string_view first_bytes = "{[ \t\r\n/\xef\xff\xfe\xc2\0"sv;
    return file.empty() || first_bytes.find(static_cast<char>(file[0])) != std::string_view::npos;
}

} // namespace

std::uint32_t require_count(JsonNode node) {
    std::uint32_t count = 0;
    if (!node.is(JsonKind::Number) || read_integer(node, value_of(count)) != Fit::Exact)
        fail_at(node.line(), concat("'", node.key(), "' must be a whole number from 0, not ", excerpt(node)));
    return count;
}

JsonTree parse_json_save(std::span<const std::byte> file) {
    if (!may_be_json(file)) throw Error("byte 0: is not a Weft save: it is neither a binary save nor JSON");
    JsonTree tree = parse_json(file);
    const JsonNode root = tree.root();
    const std::optional<JsonNode> kind = root.find("weft");
    if (!kind) fail_at(root.line(), R"(is not a Weft save: it lacks "weft": "save")");
    if (kind->text() != save_format.kind) fail_at(kind->line(), concat("is not a save, but a ", excerpt(*kind)));
    if (const std::optional<JsonNode> format = root.find("format");
        format && require_count(*format) > save_format.version) {
        fail_at(format->line(), concat("is newer than this program: it is a save of format ", format->text(),
                                       ", and the newest known is ", save_format.version));
    }
    require_keys(root, {"weft", "format", "versions", "resources", "absent_resources", "entities", "events", "systems",
                        "indices", "free", "order", "sparse_order"});
    for (const std::string_view key : {"versions", "resources", "entities", "events", "sparse_order"})
        if (const auto section = root.find(key)) require_kind(*section, JsonKind::Object, concat("'", key, "'"));
    for (const std::string_view key : {"absent_resources", "systems", "free", "order"})
        if (const auto section = root.find(key)) require_kind(*section, JsonKind::Array, concat("'", key, "'"));
    return tree;
}

} // namespace weft::detail
