#pragma once

#include <weft/core/value.hpp>

#include <string_view>
#include <vector>

namespace weft {

namespace detail {
class JsonTree;
class Placer;
} // namespace detail

/// A value as an old file holds it, given to a migration function and valid until that returns. It has the shape that
/// the value has in a JSON save, whichever format the file is in.
///
///     type.migrate(2, [](Health& health, const weft::StoredValue& old) {
///         health.fraction = old["hp"].as<float>() / old.get("max_hp", 100.0F);
///     });
///
/// What a migration reads is not reported as unplaced. If it throws, the load fails with that message.
class StoredValue {
public:
    [[nodiscard]] bool has(std::string_view field) const;
    /// Throws if there is no such field.
    [[nodiscard]] StoredValue operator[](std::string_view field) const;

    /// The elements of a list, or the fields of a struct.
    [[nodiscard]] std::vector<StoredValue> parts() const;
    /// The name that it has as a field, as a variant's alternative or under a map's text key. Otherwise empty.
    [[nodiscard]] std::string_view name() const;

    /// Loads it as a field of type `T` would be, reporting what does not fit. An enum's name reads as a `std::string`.
    template <class T>
    [[nodiscard]] T as() const {
        T value{};
        read_into(value_of(value));
        return value;
    }

    template <class T>
    [[nodiscard]] T get(std::string_view field, T if_absent) const {
        if (has(field)) (*this)[field].read_into(value_of(if_absent));
        return if_absent;
    }

    void read_into(Value target) const;

private:
    friend class detail::Placer;

    StoredValue(detail::Placer& placer, const detail::JsonTree& tree, std::uint32_t node)
        : placer_(&placer), tree_(&tree), node_(node) {}

    detail::Placer* placer_;
    const detail::JsonTree* tree_;
    std::uint32_t node_;
};

} // namespace weft
