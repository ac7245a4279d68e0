#pragma once

// The typed side of a loop: turns runs into references.

#include <weft/ecs/detail/query_state.hpp>

#include <span>

namespace weft::detail {

template <class HandedTerm>
using ValueOf = typename Term<HandedTerm>::Value;
template <class HandedTerm>
using ItemOf = typename Term<HandedTerm>::Item;

template <class HandedTerm>
[[gnu::always_inline]] inline ItemOf<HandedTerm> item_at(ValueOf<HandedTerm>* first, std::size_t row) {
    constexpr std::size_t step = Tag<ValueOf<HandedTerm>> ? 0 : 1;
    if constexpr (Term<HandedTerm>::kind == TermKind::Optional)
        return first == nullptr ? first : first + row * step;
    else
        return first[row * step];
}

// A run too long for the caches is walked in stretches, each of which asks for the memory of a later one. That is a
// tenth quicker than leaving it to the processor; with stretches twice as long, the gain is gone.
inline constexpr std::size_t long_run_rows = std::size_t{1} << 19U;
inline constexpr std::size_t stretch_rows = 32;
inline constexpr std::size_t rows_ahead = 12 * stretch_rows;

/// Large components are left alone, since a loop seldom reads all of one.
template <class HandedTerm>
[[gnu::always_inline]] inline void prefetch_stretch(const ValueOf<HandedTerm>* first, std::size_t row) {
    using Value = ValueOf<HandedTerm>;
    if constexpr (Term<HandedTerm>::kind == TermKind::Required && !Tag<Value> && sizeof(Value) <= 32) {
        constexpr std::size_t cache_line = 64;
        for (std::size_t offset = 0; offset < stretch_rows * sizeof(Value); offset += cache_line)
            __builtin_prefetch(reinterpret_cast<const std::byte*>(first + row) + offset);
    }
}

template <std::size_t Index, class Item>
struct RowItem {
    Item item;
};

template <std::size_t Index, class Item>
[[gnu::always_inline]] inline Item pick(const RowItem<Index, Item>& holder) {
    return holder.item;
}

/// What range-for yields, for a structured binding to take apart: the entity, and then each term.
template <class Indices, class... Items>
struct Row;
template <std::size_t... Index, class... Items>
struct Row<std::index_sequence<Index...>, Items...> : RowItem<Index, Items>... {
    template <std::size_t Wanted>
    [[gnu::always_inline]] [[nodiscard]] decltype(auto) get() const {
        return pick<Wanted>(*this);
    }
};

struct EndOfRows {};

template <class Shape, class Handed = typename Shape::Handed, class Indices = void>
struct Loops;
template <class Shape, class... Handed>
struct Loops<Shape, TypeList<Handed...>, void> : Loops<Shape, TypeList<Handed...>, std::index_sequence_for<Handed...>> {
};

template <class Shape, class... Handed, std::size_t... Index>
struct Loops<Shape, TypeList<Handed...>, std::index_sequence<Index...>> {
    using Walker = Walk<Shape, sizeof...(Handed)>;

    template <class Visit, class... Lead>
    static constexpr bool takes =
        requires(Visit& visit, Lead... lead, ItemOf<Handed>... items) { visit(lead..., items...); };

    template <class... Parameters>
    static constexpr bool copies_what_is_written(TypeList<Parameters...> /*parameters*/) {
        return ((!Tag<ValueOf<Handed>> && times_listed<ValueOf<Handed>, Parameters...> != 0) || ...);
    }

    template <class Visit, class... Lead>
    static consteval void check_visit() {
        constexpr bool fits = requires { requires takes<Visit, Lead...> || takes<Visit, Lead..., Entity>; };
        static_assert(
            fits || sizeof...(Lead) > 0,
            "the function must take each of the query's components in order, with or without an Entity first: "
            "as const T& where the query says const, as a pointer for Maybe, and nothing for With or Without");
        static_assert(fits || sizeof...(Lead) == 0,
                      "the function must take a ParallelCommands& first, and then what that of each would");
        static_assert(
            !copies_what_is_written(decltype(parameters_of<std::remove_const_t<Visit>>()){}),
            "the function takes a copy of a component that the query writes; take T&, or make the term const T");
    }

    /// Where the stretch that starts at `row` ends.
    [[gnu::always_inline]] static std::size_t open_stretch(std::size_t row, std::size_t count,
                                                           const ValueOf<Handed>*... first) {
        if (count < long_run_rows || count - row < rows_ahead + stretch_rows) [[likely]]
            return count;
        (prefetch_stretch<Handed>(first, row + rows_ahead), ...);
        return row + stretch_rows;
    }

    template <class Visit>
    [[gnu::always_inline]] static bool walk_rows(Walker& walk, Visit& visit, std::size_t row, std::size_t end,
                                                 const Entity* entities, ValueOf<Handed>*... first) {
        const EditCount* const edits = &walk.edits();
        const EditCount seen = *edits;
        for (; row != end; ++row) {
            if constexpr (takes<Visit>)
                visit(item_at<Handed>(first, row)...);
            else if constexpr (takes<Visit, Entity>)
                visit(Entity(entities[row]), item_at<Handed>(first, row)...);
            if (*edits != seen) [[unlikely]] {
                walk.resume(row + 1);
                return false;
            }
        }
        return true;
    }

    template <class Visit>
    [[gnu::always_inline]] static void walk_run(Walker& walk, Visit& visit, const Entity* entities, std::size_t count,
                                                ValueOf<Handed>*... first) {
        if (count < long_run_rows) {
            walk_rows(walk, visit, 0, count, entities, first...);
            return;
        }
        for (std::size_t row = 0; row != count;) {
            const std::size_t end = open_stretch(row, count, first...);
            if (!walk_rows(walk, visit, row, end, entities, first...)) return;
            row = end;
        }
    }

    template <class Visit>
    static void each(QueryState& query, Version since, Visit& visit) {
        check_visit<Visit>();
        Walker walk(query, since);
        while (const RunWord* run = walk.next_run())
            walk_run(walk, visit, run[1].entities, *run->count,
                     reinterpret_cast<ValueOf<Handed>*>(run[run_header + Index].data)...);
    }

    template <class HandedTerm>
    static std::span<ValueOf<HandedTerm>> batch_of(std::byte* first, std::size_t count) {
        static_assert(!Sparse<ValueOf<HandedTerm>>, "each_batch takes table components only; use each");
        static_assert(!Tag<ValueOf<HandedTerm>>, "a tag has no column; name it in With<>");
        const bool absent = Term<HandedTerm>::kind == TermKind::Optional && first == nullptr;
        return {reinterpret_cast<ValueOf<HandedTerm>*>(first), absent ? 0 : count};
    }

    template <class Visit>
    static void each_batch(QueryState& query, Version since, Visit& visit) {
        Walker walk(query, since);
        while (const RunWord* run = walk.next_run()) {
            const std::size_t count = *run->count;
            if constexpr (requires(std::span<ValueOf<Handed>>... batches) { visit(batches...); })
                visit(batch_of<Handed>(run[run_header + Index].data, count)...);
            else if constexpr (requires(std::span<ValueOf<Handed>>... batches) {
                                   visit(std::span<const Entity>(), batches...);
                               })
                visit(std::span(run[1].entities, count), batch_of<Handed>(run[run_header + Index].data, count)...);
            else
                static_assert(never<Visit>, "the function must take a std::span of each of the query's components in "
                                            "order, with or without a std::span<const Entity> first");
            if (walk.disturbed()) walk.resume(count);
        }
    }

    template <class Visit, class... Lead>
    static void visit_rows(const Visit& visit, const RunWord* run, std::size_t row, std::size_t end, Lead&... lead) {
        check_visit<const Visit, Lead&...>();
        [&](const Entity* entities, ValueOf<Handed>*... first) {
            for (; row != end; ++row) {
                if constexpr (takes<const Visit, Lead&...>)
                    visit(lead..., item_at<Handed>(first, row)...);
                else if constexpr (takes<const Visit, Lead&..., Entity>)
                    visit(lead..., Entity(entities[row]), item_at<Handed>(first, row)...);
            }
        }(run[1].entities, reinterpret_cast<ValueOf<Handed>*>(run[run_header + Index].data)...);
    }

    class Iterator {
    public:
        [[gnu::always_inline]] Iterator(QueryState& query, Version since) : walk_(query, since) {
            more_ = start_stretch();
        }
        Iterator(const Iterator&) = delete;
        Iterator& operator=(const Iterator&) = delete;
        // Even on the path of an exception, a call would take its address.
        [[gnu::always_inline]] ~Iterator() noexcept(false) {} // NOLINT(modernize-use-equals-default)

        // Const, so that `for (auto& [entity, position] : query)` binds too.
        // NOLINTNEXTLINE(readability-const-return-type)
        [[gnu::always_inline]] const Row<std::make_index_sequence<sizeof...(Handed) + 1>, Entity, ItemOf<Handed>...>
        operator*() const {
            return {{entities_[row_]}, {item_at<Handed>(reinterpret_cast<ValueOf<Handed>*>(first_[Index]), row_)}...};
        }

        // GCC finds an inner loop here, and vectorises it, in just this shape. The range-for benchmark guards it.
        [[gnu::always_inline]] Iterator& operator++() {
            ++row_;
            if (walk_.disturbed()) [[unlikely]] {
                walk_.resume(row_);
                end_ = count_ = row_;
            }
            if (row_ == end_) [[unlikely]]
                more_ = start_stretch();
            return *this;
        }

        [[gnu::always_inline]] bool operator!=(EndOfRows /*end*/) {
            walk_.look();
            return more_;
        }

    private:
        [[gnu::always_inline]] bool start_stretch() {
            if (row_ == count_ && !start_run()) return false;
            end_ = open_stretch(row_, count_, reinterpret_cast<ValueOf<Handed>*>(first_[Index])...);
            return true;
        }

        [[gnu::always_inline]] bool start_run() {
            const RunWord* run = walk_.next_run();
            if (run == nullptr) return false;
            row_ = 0;
            count_ = *run->count;
            entities_ = run[1].entities;
            ((first_[Index] = run[run_header + Index].data), ...);
            return true;
        }

        bool more_ = false;
        Walker walk_;
        std::size_t row_ = 0;
        std::size_t end_ = 0;
        std::size_t count_ = 0;
        const Entity* entities_ = nullptr;
        std::byte* first_[sizeof...(Handed) + 1] = {};
    };
};

} // namespace weft::detail

template <class Indices, class... Items>
struct std::tuple_size<weft::detail::Row<Indices, Items...>> : std::integral_constant<std::size_t, sizeof...(Items)> {};

template <std::size_t Index, class Indices, class... Items>
struct std::tuple_element<Index, weft::detail::Row<Indices, Items...>> {
    using type = decltype(std::declval<weft::detail::Row<Indices, Items...>>().template get<Index>());
};
