#pragma once

// What a world should hold, kept in the plainest way. Every component stands for one number.

#include "worlds.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <tuple>

namespace model {

using weft::Entity;
using worlds::Armour, worlds::Frozen, worlds::Health, worlds::Marked, worlds::Name, worlds::Poison;

struct alignas(64) Wide {
    bool padded = true;
    int value = 0;
};
struct Curse {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    std::string text;
};

/// The last two follow from the hierarchy.
using Types =
    std::tuple<Health, Armour, Name, Wide, Frozen, Poison, Curse, Marked, weft::Disabled, weft::Parent, weft::Children>;
inline constexpr std::size_t free_kinds = std::tuple_size_v<Types> - 2;

template <class T, std::size_t Kind = 0>
constexpr std::size_t kind_of() {
    if constexpr (std::is_same_v<std::remove_const_t<T>, std::tuple_element_t<Kind, Types>>)
        return Kind;
    else
        return kind_of<T, Kind + 1>();
}

template <class... Ts>
inline constexpr unsigned mask_of = (0U | ... | (1U << kind_of<Ts>()));

template <class T>
T make(int number) {
    T made{};
    if constexpr (requires { made.value; }) made.value = number;
    // Long enough for the heap, where a sanitizer sees it leak.
    if constexpr (requires { made.text; }) made.text = std::to_string(number) + std::string(number % 2 * 30, ' ');
    return made;
}

template <class T>
int number_in([[maybe_unused]] const T& component) {
    if constexpr (requires { component.value; })
        return component.value;
    else if constexpr (requires { component.text; })
        return std::stoi(component.text);
    else
        return 0;
}

/// A reference that a world handed out, with its type forgotten.
struct Cell {
    std::size_t kind = 0;
    const void* address = nullptr;
    bool aligned = true;
    int (*read)(const void* address) = nullptr;
    int (*write)(const void* address, int number) = nullptr; ///< Null for `const`. Returns what it now reads as.
};

template <class T>
Cell cell_of(T* component) {
    Cell cell{kind_of<T>(), component, reinterpret_cast<std::uintptr_t>(component) % alignof(T) == 0,
              [](const void* address) { return number_in(*static_cast<const T*>(address)); }};
    if constexpr (!std::is_const_v<T>) {
        cell.write = [](const void* address, int number) {
            return number_in(*static_cast<T*>(const_cast<void*>(address)) = make<T>(number));
        };
    }
    return cell;
}

template <class T>
Cell cell_of(T& component) {
    return cell_of(&component);
}

struct Filter {
    unsigned needed = 0;
    unsigned banned = 0;
};

struct Record {
    std::array<std::optional<int>, free_kinds> numbers;
    Entity parent;
    worlds::Entities children;
    unsigned steady = 0;  ///< A bit for each filter that it has matched ever since the outermost loop began.
    bool changed = false; ///< Its `Health` was written since `Changed` was last asked.

    [[nodiscard]] bool matches(const Filter& filter) const {
        unsigned held = (parent ? mask_of<weft::Parent> : 0) | (children.empty() ? 0 : mask_of<weft::Children>);
        for (std::size_t kind = 0; kind < free_kinds; ++kind) held |= numbers[kind] ? 1U << kind : 0;
        return (held & filter.needed) == filter.needed && (held & filter.banned) == 0;
    }
};

struct Model {
    std::vector<Filter> filters;
    std::map<Entity, Record> records;

    [[nodiscard]] bool alive(Entity entity) const { return records.contains(entity); }

    [[nodiscard]] unsigned matched_by(const Record& record) const {
        unsigned matched = 0;
        for (std::size_t index = 0; index < filters.size(); ++index)
            matched |= record.matches(filters[index]) ? 1U << index : 0;
        return matched;
    }

    void end_outermost_loop() {
        for (auto& [entity, record] : records) record.steady = matched_by(record);
    }

    void set(Entity entity, std::size_t kind, std::optional<int> number) {
        if (!alive(entity)) return;
        Record& record = records.at(entity);
        const bool reshaped = record.numbers[kind].has_value() != number.has_value();
        record.numbers[kind] = number;
        record.changed |= kind == kind_of<Health>();
        if (reshaped) record.steady &= matched_by(record);
    }

    template <class... Ts>
    void add([[maybe_unused]] Entity entity, [[maybe_unused]] int number) {
        (set(entity, kind_of<Ts>(), number_in(make<Ts>(number))), ...);
    }

    [[nodiscard]] bool is_within(Entity entity, Entity ancestor) const {
        while (entity && entity != ancestor) entity = records.at(entity).parent;
        return entity == ancestor;
    }

    void set_parent(Entity child, Entity parent, Entity before = {}) {
        const Entity former = std::exchange(records.at(child).parent, parent);
        if (former) std::erase(records.at(former).children, child);
        if (parent) {
            worlds::Entities& children = records.at(parent).children;
            children.insert(std::ranges::find(children, before), child);
        }
        for (const Entity touched : {child, former, parent})
            if (touched) records.at(touched).steady &= matched_by(records.at(touched));
    }

    void destroy(Entity entity) {
        if (!alive(entity)) return;
        while (!records.at(entity).children.empty()) destroy(records.at(entity).children.front());
        set_parent(entity, {});
        records.erase(entity);
    }
};

} // namespace model
