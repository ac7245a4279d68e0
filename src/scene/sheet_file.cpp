// Tells the kinds of sheet file apart, and reads Weft's own. People type that one, so an unknown key is an error.

#include "sheet_json.hpp"
#include "sheet_rules.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/guarded.hpp>
#include <weft/save/detail/stored_formats.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace weft {
namespace detail {
namespace {

/// One number stands for both.
IVec2 pair_of(JsonNode node) {
    if (!node.has_parts()) return {whole_of(node), whole_of(node)};
    if (!node.is(JsonKind::Array) || node.count() != 2) refuse_value(node, "a number, or two as [x, y]");
    return {whole_of(*node.begin()), whole_of(*++node.begin())};
}

/// Calls `visit` with each item of a list, or with a value that stands alone.
template <class Visit>
void each_or_one(JsonNode node, const Visit& visit) {
    if (!node.is(JsonKind::Array)) return visit(node);
    for (const JsonNode item : node) visit(item);
}

AssetId path_of(JsonNode node) {
    if (!node.is(JsonKind::Text) || node.text().empty()) refuse_value(node, "the path of an image");
    return node.text();
}

void read_grid(JsonNode node, AssetId image, Sheet& sheet) {
    SheetGrid grid{.cell = pair_of(required_key(node, "cell"))};
    require_keys(node, {"cell", "columns", "rows", "count", "margin", "spacing"});
    grid.columns = whole_of(required_key(node, "columns"));
    if (const auto count = optional_key(node, "count")) grid.count = whole_of(*count);
    if (const auto rows = optional_key(node, "rows"))
        grid.rows = whole_of(*rows);
    else if (grid.count > 0 && grid.columns > 0)
        grid.rows = (grid.count + grid.columns - 1) / grid.columns;
    if (const auto margin = optional_key(node, "margin")) grid.margin = pair_of(*margin);
    if (const auto spacing = optional_key(node, "spacing")) grid.spacing = pair_of(*spacing);
    if (const std::string fault = fault_of(grid); !fault.empty()) fail_at(node.line(), concat("the grid ", fault));
    sheet = Sheet::from_grid(image, grid);
}

void read_own_frames(JsonNode root, AssetId namesake, SheetDraft& draft) {
    const std::optional<JsonNode> image = optional_key(root, "image");
    const std::optional<JsonNode> grid = optional_key(root, "grid");
    if (const auto images = optional_list(root, "images")) {
        if (grid || image) fail_at(images->line(), "'images' cannot go with 'image' or 'grid'");
        for (const JsonNode node : *images)
            draft.add_frame(node, {.name = std::string(node.text()), .image = path_of(node)});
        if (draft.sheet.frames.empty()) fail_at(images->line(), "has no frames");
    } else if (grid) {
        read_grid(*grid, image ? path_of(*image) : namesake, draft.sheet);
    } else {
        fail_at(root.line(), "is not a sprite sheet: it has no 'frames', 'grid' or 'images'");
    }
}

void read_times(JsonNode node, Sheet& sheet) {
    std::vector<float> times;
    each_or_one(node, [&](JsonNode time) { times.push_back(seconds_of(time)); });
    if (times.size() != 1 && times.size() != sheet.frames.size())
        fail_at(node.line(), concat("'seconds' has ", times.size(), " times for ", sheet.frames.size(), " frames"));
    for (std::size_t index = 0; index < sheet.frames.size(); ++index)
        sheet.frames[index].seconds = times[index % times.size()];
}

void read_pivot(JsonNode node, Sheet& sheet) {
    if (!node.is(JsonKind::Array) || node.count() != 2) refuse_value(node, "two numbers as [x, y]");
    const Vec2 pivot{static_cast<float>(number_of(*node.begin())), static_cast<float>(number_of(*++node.begin()))};
    for (SheetFrame& frame : sheet.frames) frame.pivot = pivot;
}

Repeat repeat_of(JsonNode node) {
    const std::string word = word_of(node);
    if (word == "once") return Repeat::Once;
    if (word == "pingpong") return Repeat::PingPong;
    if (word != "loop") refuse_value(node, "Once, Loop or PingPong");
    return Repeat::Loop;
}

Clip read_clip(JsonNode node, SheetDraft& draft) {
    Clip clip;
    const std::optional<JsonNode> frames = optional_list(node, "frames");
    require_keys(node, {"from", "to", "frames", "seconds", "repeat", "passes", "reverse"});
    if (frames) {
        if (node.find("from") || node.find("to")) fail_at(frames->line(), "'frames' cannot go with 'from' or 'to'");
        for (const JsonNode frame : *frames) clip.frames.push_back(draft.frame_of(frame));
    } else {
        clip.frames = draft.range_of(node, node.key());
    }
    if (const auto seconds = optional_key(node, "seconds"))
        each_or_one(*seconds, [&](JsonNode time) { clip.seconds.push_back(seconds_of(time)); });
    if (const auto repeat = optional_key(node, "repeat")) clip.repeat = repeat_of(*repeat);
    if (const auto passes = optional_key(node, "passes")) clip.passes = count_of(*passes);
    if (const auto reverse = optional_key(node, "reverse")) clip.reverse = flag_of(*reverse);
    return clip;
}

void read_clips(JsonNode clips, SheetDraft& draft) {
    require_kind(clips, JsonKind::Object, "'clips'");
    std::set<std::string_view> given;
    for (const JsonNode node : clips) {
        if (!given.insert(node.key()).second) fail_at(node.line(), concat('\'', node.key(), "' is given twice"));
        draft.add_clip(node, std::string(node.key()), read_clip(node, draft));
    }
}

void read_events(JsonNode events, SheetDraft& draft) {
    require_kind(events, JsonKind::Object, "'events'");
    for (const JsonNode node : events) {
        SheetFrame& frame = draft.sheet.frames[static_cast<std::size_t>(draft.frame_named(node.key(), node.line()))];
        each_or_one(node, [&](JsonNode name) { frame.events.emplace_back(text_of(name)); });
    }
}

Sheet read_sheet(JsonNode root, AssetId namesake) {
    require_kind(root, JsonKind::Object, "a sprite sheet");
    // Exporters have keys of their own, of any name.
    const bool exported = root.find("frames") || root.find("textures");
    if (!exported || root.find("weft")) require_format(root, sheet_format);
    SheetDraft draft;
    if (exported) {
        read_exported_sheet(root, namesake, draft);
        return std::move(draft.sheet);
    }
    read_own_frames(root, namesake, draft);
    require_keys(root, {"weft", "format", "image", "grid", "images", "seconds", "pivot", "clips", "events"});
    if (const auto seconds = optional_key(root, "seconds")) read_times(*seconds, draft.sheet);
    if (const auto pivot = optional_key(root, "pivot")) read_pivot(*pivot, draft.sheet);
    if (const auto clips = optional_key(root, "clips")) read_clips(*clips, draft);
    if (const auto events = optional_key(root, "events")) read_events(*events, draft);
    return std::move(draft.sheet);
}

} // namespace
} // namespace detail

bool looks_like_sheet(std::span<const std::byte> bytes) {
    constexpr std::array keys{"frames", "textures", "meta", "grid", "image", "images", "clips"};
    const Result<bool> looks = detail::guarded({}, [&] {
        const detail::JsonTree tree = detail::parse_json(bytes);
        return std::ranges::any_of(keys, [&](const char* key) { return tree.root().find(key).has_value(); });
    });
    return looks && *looks;
}

Result<Sheet> parse_sheet(std::span<const std::byte> bytes, std::string_view name) {
    return detail::guarded(name, [&] {
        const detail::JsonTree tree = detail::parse_json(bytes);
        return detail::read_sheet(tree.root(), std::filesystem::path(name).stem().string() + ".png");
    });
}

} // namespace weft
