#include "sheet_file.hpp"

#include "json_text.hpp"

#include <weft/core/text.hpp>
#include <weft/core/value.hpp>

namespace tool {
namespace {

using tool::json;
using weft::concat;

std::filesystem::path folder_of(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::string json(const weft::Insets& insets) {
    return concat('[', insets.left, ", ", insets.top, ", ", insets.right, ", ", insets.bottom, ']');
}

std::string json(const weft::SliceKey& key) {
    std::string text = concat(R"({"frame": )", key.frame, R"(, "bounds": )", json(key.bounds));
    if (key.nine_slice != weft::Insets{}) text += concat(R"(, "nine_slice": )", json(key.nine_slice));
    if (key.pivot) text += concat(R"(, "pivot": )", json(*key.pivot));
    return text + '}';
}

template <class Item>
std::string json(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) text += concat(text.empty() ? "" : ", ", json(item));
    return concat('[', text, ']');
}

std::string json(const weft::SheetFrame& frame, std::size_t index) {
    std::string text = concat(R"({"index": )", index);
    if (!frame.name.empty()) text += concat(R"(, "name": )", json(frame.name));
    text += concat(R"(, "image": )", frame.image ? json(frame.image.path()) : "null");
    if (frame.size() != weft::Vec2{}) text += concat(R"(, "size": )", json(frame.size()));
    if (!frame.region.empty()) text += concat(R"(, "region": )", json(frame.region));
    if (frame.turned) text += R"(, "turned": true)";
    if (frame.trim != weft::Insets{}) text += concat(R"(, "trim": )", json(frame.trim));
    if (frame.nine_slice != weft::Insets{}) text += concat(R"(, "nine_slice": )", json(frame.nine_slice));
    if (frame.pivot) text += concat(R"(, "pivot": )", json(*frame.pivot));
    if (!frame.events.empty()) text += concat(R"(, "events": )", json(frame.events));
    return concat(text, R"(, "seconds": )", frame.seconds, '}');
}

std::string json(const weft::Clip& clip) {
    std::string text = concat(R"({"frames": )", json(clip.frames));
    if (!clip.seconds.empty()) text += concat(R"(, "seconds": )", json(clip.seconds));
    text += concat(R"(, "repeat": )", json(to_string(weft::value_of(clip.repeat))));
    if (clip.passes > 0) text += concat(R"(, "passes": )", clip.passes);
    if (clip.reverse) text += R"(, "reverse": true)";
    return text + '}';
}

std::string json(const weft::Slice& slice) {
    return concat(R"({"keys": )", json(slice.keys), slice.data.empty() ? "" : R"(, "data": )" + json(slice.data), '}');
}

void add_line(std::string& lines, std::string_view line) {
    lines += concat(lines.empty() ? "" : ",", "\n    ", line);
}

template <class Map>
std::string by_name(const Map& entries) {
    std::string lines;
    for (const auto& [name, entry] : entries) add_line(lines, concat(json(name), ": ", json(entry)));
    return concat('{', lines, lines.empty() ? "}" : "\n  }");
}

} // namespace

SheetFile::SheetFile(std::string_view path, std::span<const std::byte> bytes)
    : assets({folder_of(path)}), sheet(weft::parse_sheet(bytes, path).value()) {
    weft::locate_images(sheet, std::filesystem::path(path).filename().string(), assets);
}

std::string SheetFile::to_json() const {
    std::string frames;
    for (std::size_t index = 0; index < sheet.frames.size(); ++index)
        add_line(frames, json(sheet.frames[index], index));
    return concat("{\n  \"weft\": \"sheet\",\n  \"frames\": [", frames, "\n  ],\n  \"clips\": ", by_name(sheet.clips),
                  ",\n  \"slices\": ", by_name(sheet.slices), "\n}\n");
}

} // namespace tool
