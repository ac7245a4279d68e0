#include <weft/voxel/block_types.hpp>

#include <weft/core/text.hpp>
#include <weft/save/detail/guarded.hpp>
#include <weft/save/detail/stored_formats.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>

namespace weft::voxel {
namespace {

using weft::detail::fail_at, weft::detail::JsonKind, weft::detail::JsonNode, weft::detail::require_keys,
    weft::detail::require_kind;

// In the order of their enums.
constexpr std::array<std::string_view, 6> look_keys{"empty", "opaque", "cutout", "water", "cross", "post"};
constexpr std::array<std::string_view, face_count> face_keys{"west", "east", "bottom", "top", "north", "south"};

[[noreturn]] void refuse_member(JsonNode member, std::string_view wanted) {
    fail_at(member.line(), concat("'", member.key(), "' must be ", wanted, ", not ", weft::detail::excerpt(member)));
}

int read_whole_number(JsonNode member, int lowest, int highest) {
    // As a double, since programs that write JSON often spell 3 as 3.0.
    double number = 0;
    const std::string_view digits = member.text();
    const bool parsed = member.is(JsonKind::Number) &&
                        std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc{};
    if (!parsed || number < lowest || number > highest || number != math::floor(number))
        refuse_member(member, concat("a whole number from ", lowest, " to ", highest));
    return static_cast<int>(number);
}

bool read_switch(JsonNode member) {
    if (!member.is(JsonKind::Bool)) refuse_member(member, "true or false");
    return member.text() == "true";
}

Block read_block_name(JsonNode member) {
    if (!member.is(JsonKind::Text)) refuse_member(member, "text");
    if (member.text() == "air") fail_at(member.line(), "air is built in, and cannot be given a type");
    try {
        return Block(member.text());
    } catch (const Error& error) {
        fail_at(member.line(), error.what());
    }
}

Look read_look(JsonNode member) {
    const auto* found = std::ranges::find(look_keys, member.text());
    if (found != look_keys.end()) return static_cast<Look>(found - look_keys.begin());
    const std::string nearest = weft::detail::suggestion(member.text(), look_keys);
    fail_at(member.line(), concat("there is no look ", weft::detail::excerpt(member),
                                  nearest.empty() ? "; there is opaque, cutout, water, cross, post, empty" : nearest));
}

std::array<std::uint16_t, face_count> read_tiles(JsonNode member) {
    const auto read_tile = [](JsonNode tile) {
        return static_cast<std::uint16_t>(read_whole_number(tile, 0, BlockTypes::missing_tile - 1));
    };
    std::array<std::uint16_t, face_count> tiles{};
    if (member.is(JsonKind::Number)) {
        tiles.fill(read_tile(member));
        return tiles;
    }
    if (!member.is(JsonKind::Object)) refuse_member(member, "a number, or an object of top, side and bottom");
    require_keys(member, {"top", "side", "bottom", "west", "east", "north", "south"});
    std::optional<std::uint16_t> side;
    if (const auto given = member.find("side")) side = read_tile(*given);
    for (std::size_t face = 0; face < face_count; ++face) {
        const bool upright = normal_of(static_cast<Face>(face)).y == 0;
        if (const auto given = member.find(face_keys[face]))
            tiles[face] = read_tile(*given);
        else if (upright && side)
            tiles[face] = *side;
        else
            fail_at(member.line(), concat("'tiles' lacks '", face_keys[face], upright ? "' or 'side'" : "'"));
    }
    return tiles;
}

std::vector<std::string> read_tags(JsonNode member) {
    require_kind(member, JsonKind::Array, "'tags'");
    std::vector<std::string> tags;
    for (const JsonNode tag : member) {
        if (!tag.is(JsonKind::Text)) fail_at(tag.line(), "a tag must be text, not " + weft::detail::excerpt(tag));
        tags.emplace_back(tag.text());
    }
    return tags;
}

BlockType read_block_type(JsonNode block) {
    require_kind(block, JsonKind::Object, "a block");
    require_keys(block, {"name", "look", "tiles", "solid", "sways", "light", "dimming", "tags"});
    const std::optional<JsonNode> name = block.find("name");
    if (!name) fail_at(block.line(), "a block needs a 'name'");

    BlockType type{.block = read_block_name(*name)};
    if (const auto look = block.find("look")) type.look = read_look(*look);
    if (const auto tiles = block.find("tiles"))
        type.tiles = read_tiles(*tiles);
    else if (type.look != Look::Empty)
        fail_at(block.line(), concat("block '", type.block.name(), "' needs 'tiles', unless its look is \"empty\""));
    type.solid = type.look == Look::Opaque || type.look == Look::Cutout;
    if (const auto solid = block.find("solid")) type.solid = read_switch(*solid);
    if (const auto sways = block.find("sways")) type.sways = read_switch(*sways);
    if (const auto light = block.find("light")) type.light = read_whole_number(*light, 0, max_light);
    if (const auto dimming = block.find("dimming")) type.dimming = read_whole_number(*dimming, 0, max_light);
    if (const auto tags = block.find("tags")) type.tags = read_tags(*tags);
    return type;
}

BlockSheet read_block_sheet(JsonNode root, const std::filesystem::path& file) {
    std::filesystem::path image = file.filename().replace_extension(".png");
    if (const auto sheet = root.find("sheet")) {
        if (!sheet->is(JsonKind::Text) || sheet->text().empty()) refuse_member(*sheet, "the path of an image");
        image = sheet->text();
    }
    BlockSheet sheet{(file.parent_path() / image).generic_string()};
    if (const auto size = root.find("tile_size"))
        sheet.tile_size = read_whole_number(*size, 1, BlockTypes::max_tile_size);
    return sheet;
}

BlockTypes read_block_file(JsonNode root, std::string_view file) {
    require_kind(root, JsonKind::Object, "a block file");
    require_format(root, weft::detail::block_list_format);
    require_keys(root, {"weft", "format", "sheet", "tile_size", "blocks"});
    const BlockSheet sheet = read_block_sheet(root, file);
    const std::optional<JsonNode> blocks = root.find("blocks");
    if (!blocks) fail_at(root.line(), "a block file needs a list of 'blocks'");
    require_kind(*blocks, JsonKind::Array, "'blocks'");

    std::vector<BlockType> types;
    std::map<Block, std::size_t> lines;
    for (const JsonNode block : *blocks) {
        const Block name = types.emplace_back(read_block_type(block)).block;
        const std::size_t line = block.find("name")->line();
        if (const auto [first, is_new] = lines.try_emplace(name, line); !is_new)
            fail_at(line, concat("block '", name.name(), "' is given twice, first on line ", first->second));
    }
    return BlockTypes(std::move(types), sheet);
}

} // namespace

Result<BlockTypes> BlockTypes::parse(std::span<const std::byte> bytes, std::string_view name) {
    return weft::detail::guarded(name, [&] {
        const weft::detail::JsonTree tree = weft::detail::parse_json(bytes);
        return read_block_file(tree.root(), name);
    });
}

} // namespace weft::voxel
