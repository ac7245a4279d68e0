#pragma once

// Tiled's files in either syntax, seen as its JSON. XML is turned into that shape, so their meaning is written once.

#include "reading.hpp"
#include "written_text.hpp"

#include <weft/core/text.hpp>

#include <initializer_list>

namespace weft::detail::tilemap::tiled {

inline constexpr int max_pixels = 1 << 16; ///< For the size of a tile, a margin, an offset and the like.
inline constexpr double max_coordinate = 1e9;

/// Nothing unless all of the text, but for spaces around it, is one finite number.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// A value in a file. XML has only text, so a number or a flag is read from text as well.
/// A getter takes a key of this object, gives the fallback if that is absent, and fails if it is wrong.
class Node {
public:
    Node(AssetId file, JsonNode json, std::string_view subject) : file_(file), json_(json), subject_(subject) {}

    [[nodiscard]] AssetId file() const { return file_; }
    [[nodiscard]] JsonNode json() const { return json_; }
    [[nodiscard]] int line() const { return static_cast<int>(json_.line()); }
    [[nodiscard]] std::string_view subject() const { return subject_; }
    /// The same, with messages that begin with `subject`, which must outlive it and its parts.
    [[nodiscard]] Node about(std::string_view subject) const { return {file_, json_, subject}; }
    [[nodiscard]] Node part(JsonNode json) const { return {file_, json, subject_}; }

    /// "file:line: subject predicate".
    [[nodiscard]] std::string message(std::string_view predicate) const;
    [[noreturn]] void fail(std::string_view predicate) const;

    /// Null counts as absent.
    [[nodiscard]] std::optional<Node> find(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return find(key).has_value(); }
    [[nodiscard]] std::optional<Node> object(std::string_view key) const;
    /// The objects in a list.
    [[nodiscard]] std::vector<Node> list(std::string_view key) const;
    /// The objects that this list or dictionary holds.
    [[nodiscard]] std::vector<Node> parts() const;

    [[nodiscard]] std::string_view text(std::string_view key) const;
    /// The place of its text among `known`, or 0.
    [[nodiscard]] std::size_t choice(std::string_view key, std::initializer_list<std::string_view> known) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const;
    [[nodiscard]] float number(std::string_view key, float fallback = 0) const;
    [[nodiscard]] Vec2 point(std::string_view x, std::string_view y, float fallback = 0) const;
    /// Fails if it is absent and there is no fallback.
    [[nodiscard]] int whole(std::string_view key, int least, int most, std::optional<int> fallback = {}) const;
    [[nodiscard]] std::optional<Color> color(std::string_view key) const;
    /// Tiled has called it both "class" and "type".
    [[nodiscard]] std::string_view class_name() const { return text(text("class").empty() ? "type" : "class"); }

    // These read the value itself.

    [[nodiscard]] std::string_view as_text() const;
    [[nodiscard]] bool as_flag() const;
    [[nodiscard]] double as_number() const;
    [[nodiscard]] Color as_color() const;
    /// A global tile id, with its flags.
    [[nodiscard]] std::uint32_t as_gid() const;

private:
    [[noreturn]] void refuse(std::string_view wanted) const;
    /// Empty text counts as absent too.
    [[nodiscard]] std::optional<Node> filled(std::string_view key) const;

    AssetId file_;
    JsonNode json_;
    std::string_view subject_;
};

/// Nothing unless it is a whole number of 32 bits. Some tools write those with the top bit set as negative.
[[nodiscard]] std::optional<std::uint32_t> parse_gid(std::string_view text);

/// TMX, TSX or TX, with the name of the root element as its "type". Throws as `fail_at` does.
[[nodiscard]] JsonTree parse_xml(std::span<const std::byte> file);

/// A file in either syntax.
[[nodiscard]] JsonTree parse_file(AssetId file, std::span<const std::byte> bytes);

/// Fails, saying what the file is instead, unless it is a "map", a "tileset" or a "template", as `kind` says.
void require_file_of(std::string_view kind, const Node& root);

} // namespace weft::detail::tilemap::tiled
