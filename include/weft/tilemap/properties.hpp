#pragma once

#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// A custom property of Tiled's, or a field of LDtk's.
struct Property {
    static constexpr const char* type_name = "weft::Property";

    enum class Kind : std::uint8_t {
        None, ///< Left empty in the editor.
        Bool,
        Int,
        Float,
        Text, ///< An enum's value too.
        Color,
        File,
        Object, ///< Refers to another object.
        Point,
        List,
        Class,
    };

    std::string name; ///< Empty in a list.
    Kind kind = Kind::None;
    double number = 0; ///< Of a bool, an int or a float.
    std::string text;  ///< Of a text. A file's asset path, or an object's id.
    Color color;
    Vec2 point;                  ///< In pixels from the level's origin.
    std::vector<Property> parts; ///< Of a list or a class.
};

struct Properties {
    static constexpr const char* type_name = "weft::Properties";

    std::vector<Property> all; ///< No two have one name.

    /// Null if there is none. O(properties).
    [[nodiscard]] const Property* find(std::string_view name) const;

    // Each gives `fallback` unless there is one of that name and sort.
    [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
    [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
    [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback = {}) const;

    /// Takes the place of any of that name.
    void set(Property property);
};

} // namespace weft
