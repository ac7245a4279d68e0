#pragma once

// What the readers of sheet files share. All of it throws as `fail_at` does.

#include <weft/save/detail/json_tree.hpp>
#include <weft/scene/sheet.hpp>

namespace weft::detail {

/// A key that is absent or null gives nothing.
[[nodiscard]] std::optional<JsonNode> optional_key(JsonNode object, std::string_view key);
[[nodiscard]] JsonNode required_key(JsonNode object, std::string_view key);
/// The same as `optional_key`, for one that must hold a list.
[[nodiscard]] std::optional<JsonNode> optional_list(JsonNode object, std::string_view key);

/// Digits in quotes count too, as Aseprite writes some.
[[nodiscard]] double number_of(JsonNode node);
[[nodiscard]] int whole_of(JsonNode node);
[[nodiscard]] int count_of(JsonNode node);
/// `unit` is how many of the number make a second.
[[nodiscard]] float seconds_of(JsonNode node, double unit = 1);
[[nodiscard]] bool flag_of(JsonNode node);
[[nodiscard]] std::string_view text_of(JsonNode node);
/// Its text in small letters, with no spaces, hyphens or underscores.
[[nodiscard]] std::string word_of(JsonNode node);
/// Throws "'KEY' must be WANTED, not VALUE".
[[noreturn]] void refuse_value(JsonNode node, std::string_view wanted);

/// A sheet that is being read, which is kept within its limits.
class SheetDraft {
public:
    Sheet sheet;

    void add_frame(JsonNode source, SheetFrame frame);
    void add_clip(JsonNode source, const std::string& name, Clip clip);

    /// The frame of that number or name.
    [[nodiscard]] int frame_of(JsonNode node);
    [[nodiscard]] int frame_named(std::string_view name, std::size_t line);
    /// The frames from the object's "from" to its "to". `cure` ends the error of one that the sheet lacks.
    [[nodiscard]] std::vector<int> range_of(JsonNode object, std::string_view clip, std::string_view cure = {}) const;

private:
    std::map<std::string, int, std::less<>> numbers_;
    std::size_t clip_frames_ = 0;
};

/// Aseprite's and TexturePacker's. `namesake` is the image of a file that names none.
void read_exported_sheet(JsonNode root, AssetId namesake, SheetDraft& draft);

} // namespace weft::detail
