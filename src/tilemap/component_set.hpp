#pragma once

#include <weft/core/value.hpp>

#include <algorithm>

namespace weft::detail::tilemap {

/// The components of an entity to be. Each stays where it is as others are added.
struct ComponentSet {
    std::vector<OwnedValue> values;

    [[nodiscard]] const OwnedValue* find(const TypeInfo& type) const {
        const auto found =
            std::ranges::find_if(values, [&](const OwnedValue& value) { return &value.type() == &type; });
        return found != values.end() ? &*found : nullptr;
    }

    template <class T>
    [[nodiscard]] T* find() {
        return find(type_of<T>()) != nullptr ? &obtain<T>() : nullptr;
    }

    /// With its defaults, if it is new.
    Value obtain(const TypeInfo& type) {
        for (OwnedValue& value : values)
            if (&value.type() == &type) return value.get();
        return values.emplace_back(type).get();
    }

    template <class T>
    T& obtain() {
        return obtain(type_of<T>()).template as<T>();
    }
};

} // namespace weft::detail::tilemap
