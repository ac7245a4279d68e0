// The JSON of Aseprite and TexturePacker, which share their frames' keys. Unknown keys are passed over, since each
// version and each game framework adds its own.

#include "sheet_json.hpp"
#include "sheet_rules.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr double milliseconds = 1000;

float coordinate(JsonNode object, std::string_view key) {
    // Pivots are divided by sizes, and a speck would make one infinite.
    constexpr double smallest = 1e-9;
    const double number = number_of(required_key(object, key));
    return math::abs(number) < smallest ? 0 : static_cast<float>(number);
}

float length(JsonNode object, std::string_view key) {
    const float value = coordinate(object, key);
    if (value < 0) refuse_value(required_key(object, key), "zero or more");
    return value;
}

Vec2 point_of(JsonNode node) {
    return {coordinate(node, "x"), coordinate(node, "y")};
}

Vec2 size_of(JsonNode node) {
    return {length(node, "w"), length(node, "h")};
}

Rect rect_of(JsonNode node) {
    return {point_of(node), size_of(node)};
}

Insets borders_around(const Rect& center, Vec2 size) {
    return {std::max(center.left(), 0.0F), std::max(center.top(), 0.0F), std::max(size.x - center.right(), 0.0F),
            std::max(size.y - center.bottom(), 0.0F)};
}

/// Aseprite lets tags and slices share a name. The later ones become "name 2", "name 3" and so on.
class UniqueNames {
public:
    std::string take(std::string_view wanted) {
        std::string name(wanted);
        int& copies = copies_[name];
        while (copies > 0 && copies_.contains(name)) name = concat(wanted, ' ', ++copies);
        copies_[name] = 1;
        return name;
    }

private:
    std::map<std::string, int> copies_;
};

SheetFrame read_picture(JsonNode node, AssetId image) {
    // Both tools give the size of the upright picture, even where it is stored turned.
    const JsonNode place = required_key(node, "frame");
    Rect packed{{length(place, "x"), length(place, "y")}, size_of(place)};
    const std::optional<JsonNode> kept_key = optional_key(node, "spriteSourceSize");
    const Rect kept = kept_key ? rect_of(*kept_key) : Rect{{}, packed.size};
    // Aseprite's inner padding widens the frame alike on every side, and is no part of the picture.
    if (const Vec2 padding = (packed.size - kept.size) / 2;
        !kept.empty() && padding.x > 0 && padding.x == padding.y && padding.x == math::floor(padding.x))
        packed = packed.grown(-padding.x);

    const std::optional<JsonNode> rotated = optional_key(node, "rotated");
    const bool turned = rotated && flag_of(*rotated);
    const SheetFrame frame{.image = packed.empty() ? AssetId() : image,
                           .region = {packed.position, turned ? Vec2{packed.size.y, packed.size.x} : packed.size},
                           .turned = turned,
                           .trim = {kept.left(), kept.top()}};
    const std::optional<JsonNode> source = optional_key(node, "sourceSize");
    const Vec2 whole = source ? size_of(*source) : Vec2{};
    return cut_out(frame, {{}, whole == Vec2{} ? kept.position + packed.size : whole});
}

SheetFrame read_frame(JsonNode node, AssetId image) {
    SheetFrame frame = read_picture(node, image);
    const std::optional<JsonNode> name = optional_key(node, "filename");
    frame.name = name && node.key().empty() ? text_of(*name) : node.key();
    if (const auto duration = optional_key(node, "duration")) frame.seconds = seconds_of(*duration, milliseconds);
    for (const char* key : {"pivot", "anchor"})
        if (const auto pivot = optional_key(node, key)) frame.pivot = point_of(*pivot);
    if (const auto center = optional_key(node, "scale9Borders"))
        frame.nine_slice = borders_around(rect_of(*center), frame.size());
    if (const auto borders = optional_key(node, "borders"))
        frame.nine_slice = {length(*borders, "left"), length(*borders, "top"), length(*borders, "right"),
                            length(*borders, "bottom")};
    return frame;
}

AssetId image_in(std::optional<JsonNode> holder, AssetId namesake) {
    const std::optional<JsonNode> image = holder ? optional_key(*holder, "image") : std::nullopt;
    return image && !text_of(*image).empty() ? AssetId(image->text()) : namesake;
}

/// Frames that are alike share one region, which does not count.
bool any_overlap(std::vector<Rect> regions) {
    std::ranges::sort(regions, {}, &Rect::left);
    // A sweep from the left. These are by their bottom edges, and no two are on the same row.
    std::map<float, Rect> passed;
    for (const Rect& region : regions) {
        for (auto other = passed.upper_bound(region.top());
             other != passed.end() && other->second.top() < region.bottom(); other = passed.erase(other))
            if (other->second != region && other->second.overlaps(region)) return true;
        passed.emplace(region.bottom(), region);
    }
    return false;
}

void read_frames(JsonNode frames, AssetId image, SheetDraft& draft) {
    if (!frames.has_parts()) refuse_value(frames, "a list in [ ] or an object in { }");
    std::vector<Rect> polygons;
    for (const JsonNode node : frames) {
        draft.add_frame(node, read_frame(node, image));
        const Rect& region = draft.sheet.frames.back().region;
        if (node.find("vertices") && !region.empty()) polygons.push_back(region);
    }
    if (any_overlap(std::move(polygons)))
        fail_at(frames.line(), "is packed as polygons, so its frames would show parts of each other; "
                               "set TexturePacker's algorithm to MaxRects");
}

void read_tags(JsonNode tags, SheetDraft& draft) {
    UniqueNames names;
    for (const JsonNode tag : tags) {
        const std::string_view given = text_of(required_key(tag, "name"));
        // To an `Animation`, no name means all the frames.
        const std::string name = names.take(given.empty() ? "unnamed" : given);
        Clip clip{.frames = draft.range_of(tag, name, "; export every frame, empty ones too, or leave out the tags")};
        if (const auto direction = optional_key(tag, "direction")) {
            const std::string word = word_of(*direction);
            clip.reverse = word == "reverse" || word == "pingpongreverse";
            if (word == "pingpong" || word == "pingpongreverse")
                clip.repeat = Repeat::PingPong;
            else if (word != "forward" && word != "reverse")
                refuse_value(*direction, "forward, reverse, pingpong or pingpong_reverse");
        }
        if (const auto repeat = optional_key(tag, "repeat")) clip.passes = count_of(*repeat);
        draft.add_clip(tag, name, std::move(clip));
    }
}

/// TexturePacker's lists of frames by name.
void read_animations(JsonNode animations, SheetDraft& draft) {
    if (!animations.is(JsonKind::Object)) refuse_value(animations, "an object in { }");
    for (const JsonNode names : animations) {
        if (!names.is(JsonKind::Array)) refuse_value(names, "a list in [ ]");
        Clip clip;
        for (const JsonNode name : names) clip.frames.push_back(draft.frame_of(name));
        draft.add_clip(names, std::string(names.key()), std::move(clip));
    }
}

/// "walk/0001.png" and "walk/0002.png" make the clip "walk", in the order of their numbers.
void gather_numbered_frames(Sheet& sheet) {
    constexpr std::string_view digits = "0123456789";
    std::map<std::string_view, std::vector<std::tuple<std::size_t, std::string_view, int>>> runs;
    for (int index = 0; index < std::ssize(sheet.frames); ++index) {
        std::string_view name = sheet.frames[static_cast<std::size_t>(index)].name;
        if (!name.empty() && digits.find(name.back()) == std::string_view::npos) name = name.substr(0, name.rfind('.'));
        const std::size_t first_digit = name.find_last_not_of(digits) + 1;
        if (first_digit == name.size()) continue;
        const std::string_view number = name.substr(std::min(name.find_first_not_of('0', first_digit), name.size()));
        name = name.substr(0, first_digit);
        name = name.substr(0, name.find_last_not_of(" _-/.") + 1);
        if (!name.empty()) runs[name].emplace_back(number.size(), number, index);
    }
    for (auto& [name, run] : runs) {
        if (run.size() < 2) continue;
        std::ranges::sort(run);
        Clip& clip = sheet.clips[std::string(name)];
        for (const auto& [width, number, index] : run) clip.frames.push_back(index);
    }
}

SliceKey read_slice_key(JsonNode node) {
    SliceKey key{.frame = count_of(required_key(node, "frame")), .bounds = rect_of(required_key(node, "bounds"))};
    if (const auto center = optional_key(node, "center"))
        key.nine_slice = borders_around(rect_of(*center), key.bounds.size);
    if (const auto pivot = optional_key(node, "pivot")) key.pivot = point_of(*pivot);
    return key;
}

std::vector<SliceKey> read_slice_keys(JsonNode list) {
    std::map<int, SliceKey> by_frame;
    for (const JsonNode node : list) {
        const SliceKey key = read_slice_key(node);
        by_frame[key.frame] = key;
    }
    std::vector<SliceKey> keys;
    keys.reserve(by_frame.size());
    for (const auto& [frame, key] : by_frame) keys.push_back(key);
    return keys;
}

void read_slices(JsonNode slices, Sheet& sheet) {
    UniqueNames names;
    for (const JsonNode node : slices) {
        Slice& slice = sheet.slices[names.take(text_of(required_key(node, "name")))];
        if (const auto data = optional_key(node, "data")) slice.data = text_of(*data);
        if (const auto keys = optional_list(node, "keys")) slice.keys = read_slice_keys(*keys);
    }
}

/// Aseprite's frames have no pivots, so artists mark one with a slice.
void take_pivots(const Slice& slice, Sheet& sheet) {
    for (int index = 0; index < std::ssize(sheet.frames); ++index) {
        SheetFrame& frame = sheet.frames[static_cast<std::size_t>(index)];
        const SliceKey* key = slice.at(index);
        if (key == nullptr || frame.size().x == 0 || frame.size().y == 0) continue;
        frame.pivot = (key->bounds.position + key->pivot.value_or(key->bounds.size / 2)) / frame.size();
    }
}

/// The user data of a cel is an event of its frame.
void read_cel_events(JsonNode layers, Sheet& sheet) {
    for (const JsonNode layer : layers) {
        const std::optional<JsonNode> cels = optional_list(layer, "cels");
        if (!cels) continue;
        for (const JsonNode cel : *cels) {
            const std::optional<JsonNode> data = optional_key(cel, "data");
            if (!data) continue;
            // An export of only some frames still lists every cel.
            const auto frame = static_cast<std::size_t>(count_of(required_key(cel, "frame")));
            if (frame < sheet.frames.size()) sheet.frames[frame].events.emplace_back(text_of(*data));
        }
    }
}

} // namespace

void read_exported_sheet(JsonNode root, AssetId namesake, SheetDraft& draft) {
    Sheet& sheet = draft.sheet;
    const std::optional<JsonNode> meta = optional_key(root, "meta");
    if (const auto pages = optional_list(root, "textures")) {
        for (const JsonNode page : *pages) read_frames(required_key(page, "frames"), image_in(page, namesake), draft);
    } else {
        read_frames(required_key(root, "frames"), image_in(meta, namesake), draft);
    }
    if (sheet.frames.empty()) fail_at(root.find("frames").value_or(root).line(), "has no frames");

    if (const auto animations = optional_key(root, "animations")) read_animations(*animations, draft);
    if (meta) {
        if (const auto tags = optional_list(*meta, "frameTags")) read_tags(*tags, draft);
        if (const auto slices = optional_list(*meta, "slices")) read_slices(*slices, sheet);
        if (const auto layers = optional_list(*meta, "layers")) read_cel_events(*layers, sheet);
    }
    if (const auto pivot = sheet.slices.find("pivot"); pivot != sheet.slices.end()) take_pivots(pivot->second, sheet);
    if (sheet.clips.empty()) gather_numbered_frames(sheet);
}

} // namespace weft::detail
