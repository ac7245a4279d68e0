#include <weft/scene/sheet.hpp>

#include "sheet_rules.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>

namespace weft {
namespace {

Vec2 upright_size(const SheetFrame& frame) {
    return frame.turned ? Vec2{frame.region.size.y, frame.region.size.x} : frame.region.size;
}

bool is_a_duration(float seconds) {
    return seconds > 0 && math::is_finite(seconds);
}

const SheetFrame& frame_at(const Sheet& sheet, int frame) {
    if (frame < 0 || frame >= std::ssize(sheet.frames))
        throw Error(concat("asked for ", detail::no_such_frame(frame, sheet.frames.size())));
    return sheet.frames[static_cast<std::size_t>(frame)];
}

} // namespace

namespace detail {

SheetFrame cut_out(SheetFrame frame, const Rect& part) {
    frame.nine_slice = {};
    if (frame.image && frame.region.empty()) {
        frame.region = part;
        return frame;
    }
    const Rect packed{{frame.trim.left, frame.trim.top}, upright_size(frame)};
    const Rect kept = intersection(packed, part);
    if (kept.empty()) {
        // An empty region would mean the whole image.
        frame.image = {};
        frame.region = {};
        frame.trim = {.right = part.size.x, .bottom = part.size.y};
        return frame;
    }
    frame.region =
        frame.turned ? Rect{frame.region.position + Vec2{packed.bottom() - kept.bottom(), kept.left() - packed.left()},
                            {kept.size.y, kept.size.x}}
                     : kept.moved(frame.region.position - packed.position);
    frame.trim = {kept.left() - part.left(), kept.top() - part.top(), part.right() - kept.right(),
                  part.bottom() - kept.bottom()};
    return frame;
}

std::string no_such_frame(std::int64_t frame, std::size_t frames) {
    if (frames == 0) return concat("frame ", frame, ", but the sheet has none");
    return concat("frame ", frame, ", but the sheet's frames are from 0 to ", frames - 1);
}

std::string fault_of(const Clip& clip, std::size_t frames) {
    if (clip.frames.empty()) return "has no frames";
    for (const int frame : clip.frames)
        if (frame < 0 || static_cast<std::size_t>(frame) >= frames)
            return concat("uses ", no_such_frame(frame, frames));
    if (clip.seconds.size() > 1 && clip.seconds.size() != clip.frames.size())
        return concat("has ", clip.seconds.size(), " times for ", clip.frames.size(), " frames");
    if (!std::ranges::all_of(clip.seconds, is_a_duration)) return "has a time that is not above zero";
    if (clip.passes < 0) return concat("has ", clip.passes, " passes");
    return {};
}

std::string fault_of(const SheetGrid& grid) {
    if (grid.cell.x <= 0 || grid.cell.y <= 0)
        return concat("has cells of ", grid.cell.x, " x ", grid.cell.y, " pixels");
    if (std::min({grid.margin.x, grid.margin.y, grid.spacing.x, grid.spacing.y}) < 0)
        return "has a margin or spacing below zero";
    const std::int64_t cells = std::int64_t{grid.columns} * grid.rows;
    if (grid.columns <= 0 || grid.rows <= 0 || cells > Sheet::max_frames)
        return concat("has ", grid.columns, " columns and ", grid.rows, " rows, but must have from 1 to ",
                      Sheet::max_frames, " cells");
    if (grid.count < 0 || grid.count > cells)
        return concat("has a count of ", grid.count, ", but its columns and rows make ", cells, " cells");
    if (!is_a_duration(grid.seconds)) return "has a time that is not above zero";
    return {};
}

std::string fault_of(const Sheet& sheet) {
    if (sheet.frames.empty()) return "has no frames";
    if (sheet.frames.size() > Sheet::max_frames) return concat("has more than ", Sheet::max_frames, " frames");
    for (std::size_t index = 0; index < sheet.frames.size(); ++index)
        if (!is_a_duration(sheet.frames[index].seconds))
            return concat("frame ", index, " has a time that is not above zero");
    for (const auto& [name, clip] : sheet.clips)
        if (const std::string fault = fault_of(clip, sheet.frames.size()); !fault.empty())
            return concat("the clip '", name, "' ", fault);
    return {};
}

} // namespace detail

Vec2 SheetFrame::size() const {
    return upright_size(*this) + Vec2{trim.left + trim.right, trim.top + trim.bottom};
}

void SheetFrame::apply_to(Sprite& sprite) const {
    sprite.image = image;
    sprite.region = region;
    sprite.turned = turned;
    sprite.trim = trim;
    sprite.nine_slice = nine_slice;
    if (pivot) sprite.pivot = *pivot;
}

const SliceKey* Slice::at(int frame) const {
    const auto next = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
    return next == keys.begin() || std::prev(next)->bounds.empty() ? nullptr : &*std::prev(next);
}

Sheet Sheet::from_grid(AssetId image, const SheetGrid& grid) {
    if (const std::string fault = detail::fault_of(grid); !fault.empty())
        throw Error(concat("the grid of '", image.path(), "' ", fault));
    const Vec2 pitch = to_vec2(grid.cell) + to_vec2(grid.spacing);
    Sheet sheet;
    for (int cell = 0; cell < (grid.count > 0 ? grid.count : grid.columns * grid.rows); ++cell) {
        const Vec2 corner = to_vec2(grid.margin) + pitch * to_vec2({cell % grid.columns, cell / grid.columns});
        sheet.frames.push_back({.image = image, .region = {corner, to_vec2(grid.cell)}, .seconds = grid.seconds});
    }
    return sheet;
}

Sheet Sheet::from_images(const std::vector<AssetId>& images, float seconds) {
    Sheet sheet;
    for (const AssetId image : images)
        sheet.frames.push_back({.name = image.to_text(), .image = image, .seconds = seconds});
    return sheet;
}

std::optional<int> Sheet::find_frame(std::string_view name) const {
    const auto found = std::ranges::find(frames, name, &SheetFrame::name);
    if (found == frames.end()) return std::nullopt;
    return static_cast<int>(found - frames.begin());
}

Sprite Sheet::sprite(int frame) const {
    Sprite shown;
    frame_at(*this, frame).apply_to(shown);
    return shown;
}

Sprite Sheet::slice_sprite(std::string_view slice, int frame) const {
    const SheetFrame& whole = frame_at(*this, frame);
    const auto found = slices.find(slice);
    if (found == slices.end()) {
        std::vector<std::string_view> names;
        names.reserve(slices.size());
        for (const auto& entry : slices) names.emplace_back(entry.first);
        throw Error(concat("the sheet has no slice '", slice, '\'', detail::suggestion(slice, names)));
    }
    Sprite shown;
    const SliceKey* key = found->second.at(frame);
    if (key == nullptr) return shown;
    // Without its name and events, which would cost an allocation.
    const SheetFrame picture{.image = whole.image, .region = whole.region, .turned = whole.turned, .trim = whole.trim};
    detail::cut_out(picture, key->bounds).apply_to(shown);
    shown.nine_slice = key->nine_slice;
    if (key->pivot) shown.pivot = *key->pivot / key->bounds.size;
    return shown;
}

} // namespace weft
