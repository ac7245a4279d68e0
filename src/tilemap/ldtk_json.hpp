#pragma once

// Checked reading of LDtk's JSON. Whatever is wrong throws an `Error` that says where.

#include <weft/assets/asset_id.hpp>
#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>
#include <weft/save/detail/json_tree.hpp>

#include <limits>

namespace weft::detail::tilemap::ldtk {

inline constexpr int max_pixels = 1 << 24; ///< Of any place or size: as far as a float counts every pixel.
inline constexpr int max_int = std::numeric_limits<int>::max();

/// What a message is about.
struct Subject {
    AssetId file;
    std::string name; ///< Such as `layer "Walls" of level "Cave"`.

    /// The subject for something that this one holds.
    [[nodiscard]] Subject part(std::string_view kind, std::string_view identifier) const;
};

/// A value and its subject, which must outlive it. Null counts as absent, since LDtk writes it for what is unset.
class Json {
public:
    struct Iterator {
        JsonNode::Iterator at;
        const Json* list;

        Json operator*() const { return {*at, *list->subject_, list->key_}; }
        void operator++() { ++at; }
        bool operator==(const Iterator& other) const { return at == other.at; }
    };

    Json(JsonNode node, const Subject& subject, std::string_view key = {})
        : node_(node), subject_(&subject), key_(key) {}

    [[nodiscard]] Json about(const Subject& subject) const { return {node_, subject, key_}; }
    [[nodiscard]] const Subject& subject() const { return *subject_; }
    [[nodiscard]] bool is(JsonKind kind) const { return node_.is(kind); }
    [[nodiscard]] int line() const { return static_cast<int>(node_.line()); }

    // Of an object.
    [[nodiscard]] std::optional<Json> find(std::string_view key) const;
    [[nodiscard]] Json operator[](std::string_view key) const;
    /// The items of a list that may be absent.
    [[nodiscard]] std::vector<Json> list(std::string_view key) const;

    // Of a list.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const { return {node_.end(), this}; }
    [[nodiscard]] std::size_t count() const;
    /// Fills all of `into` from a list of just that length.
    void numbers(std::span<float> into, float least, float most) const;
    [[nodiscard]] Vec2 pair(float least = -max_pixels, float most = max_pixels) const;

    [[nodiscard]] double number() const;
    [[nodiscard]] float number(float least, float most) const;
    [[nodiscard]] int whole(int least = -max_int, int most = max_int) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string_view text() const;
    /// Text of which many copies are made, so it must be short.
    [[nodiscard]] std::string_view id() const;
    [[nodiscard]] Color color() const;

    // The same of a member that may be absent.
    [[nodiscard]] float number_or(std::string_view key, float fallback, float least, float most) const;
    [[nodiscard]] int whole_or(std::string_view key, int fallback, int least, int most) const;
    [[nodiscard]] bool flag_or(std::string_view key, bool fallback) const;
    [[nodiscard]] std::string_view text_or(std::string_view key, std::string_view fallback = {}) const;

    /// The file, the line and the subject, and then what is said of it.
    [[nodiscard]] std::string message(std::string_view predicate) const;
    [[noreturn]] void fail(std::string_view predicate) const;

private:
    [[noreturn]] void fail_for_not_being(std::string_view wanted) const;

    JsonNode node_;
    const Subject* subject_;
    std::string_view key_; ///< Its own, or that of the list that it is in.
};

} // namespace weft::detail::tilemap::ldtk
