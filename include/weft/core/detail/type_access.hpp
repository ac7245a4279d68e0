#pragma once

// Containers are known by their shape, so that reflection includes none of their headers.

#include <weft/core/detail/type_descriptor.hpp>

#include <new>
#include <type_traits>
#include <utility>

namespace weft::detail {

template <class T>
T& object_at(std::byte* at) {
    return *reinterpret_cast<T*>(at);
}
template <class T>
const T& object_at(const std::byte* at) {
    return *reinterpret_cast<const T*>(at);
}
template <class T>
std::byte* bytes_of(T& object) {
    return reinterpret_cast<std::byte*>(__builtin_addressof(object));
}
template <class T>
const std::byte* bytes_of(const T& object) {
    return reinterpret_cast<const std::byte*>(__builtin_addressof(object));
}

/// The value of each entry of a set.
struct Nothing {
    static constexpr const char* type_name = "nothing";
};
inline Nothing nothing;

template <class T>
concept ConvertsToText = requires(const T& value) {
    std::string(value.to_text());
    T(T::from_text(std::string_view()));
};
template <class T>
concept ArrayLike = requires(T& array) {
    std::tuple_size<T>::value;
    array.data();
};
template <class T>
concept PairLike = requires(T& pair) {
    std::tuple_size<T>::value;
    pair.first;
    pair.second;
};
template <class T>
concept ListLike = requires(T& list) {
    typename T::allocator_type;
    list.resize(list.size());
    list[0];
};
template <class T>
concept OptionalLike = requires(T& optional) {
    typename T::value_type;
    optional.has_value();
    optional.reset();
    *optional;
};
template <class T>
concept VariantLike = requires(T& variant) { variant.valueless_by_exception(); };
/// Ordered, and with each key once: only then does `insert` say whether it did anything.
template <class T>
concept MapLike = requires {
    typename T::key_compare;
    typename T::insert_return_type;
};

template <class T>
void assign_as(std::byte* to, const std::byte* from) {
    object_at<T>(to) = object_at<T>(from);
}

template <class T>
Accessors text_accessors() {
    Accessors accessors;
    if constexpr (ConvertsToText<T>) {
        accessors.to_text = [](const std::byte* self) { return std::string(object_at<T>(self).to_text()); };
        accessors.from_text = [](std::byte* self, std::string_view text) { object_at<T>(self) = T::from_text(text); };
        if constexpr (requires { T::stable_bytes; }) accessors.stable_bytes = T::stable_bytes;
    } else {
        // The elements of a vector<bool> have no address, so it is read and written whole, as ones and zeros.
        accessors.to_text = [](const std::byte* self) {
            std::string digits;
            for (const bool bit : object_at<T>(self)) digits += bit ? '1' : '0';
            return digits;
        };
        accessors.from_text = [](std::byte* self, std::string_view digits) {
            object_at<T>(self).clear();
            for (const char digit : digits) object_at<T>(self).push_back(digit != '0');
        };
    }
    if constexpr (std::is_copy_assignable_v<T>) accessors.assign = assign_as<T>;
    return accessors;
}

template <class T>
Accessors list_accessors() {
    return {.count = [](const std::byte* self) -> std::size_t { return object_at<T>(self).size(); },
            .element = [](const std::byte* self, std::size_t index) { return bytes_of(object_at<T>(self)[index]); },
            .resize = [](std::byte* self, std::size_t count) { object_at<T>(self).resize(count); },
            .contiguous = requires(T & list){list.data();
}
}; // namespace weft::detail
}

template <class T>
Accessors optional_accessors() {
    return {.count = [](const std::byte* self) -> std::size_t { return object_at<T>(self).has_value() ? 1 : 0; },
            .element = [](const std::byte* self, std::size_t) { return bytes_of(*object_at<T>(self)); },
            .resize =
                [](std::byte* self, std::size_t count) {
                    if (count == 0)
                        object_at<T>(self).reset();
                    else if (!object_at<T>(self).has_value())
                        object_at<T>(self).emplace();
                }};
}

template <class T, std::size_t... Index>
Accessors variant_accessors(std::index_sequence<Index...> /*alternatives*/) {
    return {.count = [](const std::byte* self) -> std::size_t { return object_at<T>(self).index(); },
            .element =
                [](const std::byte* self, std::size_t) {
                    const T& variant = object_at<T>(self);
                    const std::byte* held = nullptr;
                    ((variant.index() == Index ? void(held = bytes_of(get<Index>(variant))) : void()), ...);
                    return held;
                },
            .resize =
                [](std::byte* self, std::size_t alternative) {
                    ((alternative == Index ? void(object_at<T>(self).template emplace<Index>()) : void()), ...);
                }};
}

template <class T>
concept HasMappedType = requires { typename T::mapped_type; };

template <class T>
Accessors map_accessors() {
    return {.count = [](const std::byte* self) -> std::size_t { return object_at<T>(self).size(); },
            .resize = [](std::byte* self, std::size_t) { object_at<T>(self).clear(); },
            .visit =
                [](const std::byte* self, EntryVisitor visitor) {
                    for (const auto& entry : object_at<T>(self)) {
                        if constexpr (HasMappedType<T>)
                            visitor(bytes_of(entry.first), bytes_of(entry.second));
                        else
                            visitor(bytes_of(entry), bytes_of(nothing));
                    }
                },
            .insert =
                [](std::byte* self, std::byte* key) {
                    auto& moved_key = object_at<typename T::key_type>(key);
                    if constexpr (HasMappedType<T>) {
                        return bytes_of(object_at<T>(self)[std::move(moved_key)]);
                    } else {
                        object_at<T>(self).insert(std::move(moved_key));
                        return bytes_of(nothing);
                    }
                }};
}

} // namespace weft::detail
