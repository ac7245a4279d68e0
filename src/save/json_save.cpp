#include "json_save.hpp"

#include "scalars.hpp"
#include "stored_formats.hpp"

#include <weft/core/detail/git_lfs.hpp>
#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

bool may_be_json(std::span<const std::byte> file) {
    using namespace std::string_view_literals;
    // Besides JSON's own, these begin a comment, a byte order mark, a no-break space or UTF-16.
    constexpr std::string_view first_bytes = "{[ \t\r\n/\xef\xff\xfe\xc2\0"sv;
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    // These stand for a save, and the parser says what has become of it.
    if (text.empty() || is_git_lfs_pointer(text) || text.starts_with("<<<<<<< ")) return true;
    return first_bytes.find(text[0]) != std::string_view::npos;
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
    if (!root.find("weft")) fail_at(root.line(), R"(is not a Weft save: it lacks "weft": "save")");
    require_format(root, save_format);
    require_keys(root, {"weft", "format", "versions", "resources", "absent_resources", "entities", "events", "systems",
                        "indices", "free", "order", "sparse_order"});
    for (const std::string_view key : {"versions", "resources", "entities", "events", "sparse_order"})
        if (const auto section = root.find(key)) require_kind(*section, JsonKind::Object, concat("'", key, "'"));
    for (const std::string_view key : {"absent_resources", "systems", "free", "order"})
        if (const auto section = root.find(key)) require_kind(*section, JsonKind::Array, concat("'", key, "'"));
    return tree;
}

} // namespace weft::detail
