#pragma once

#include <weft/ecs/commands.hpp>
#include <weft/ecs/detail/query_loops.hpp>

namespace weft {

template <class Parameter>
class SystemParam;

/// The entities that have some components, in an order that is part of the world's value. It is a cheap handle to a
/// cache in the world, and stays valid for as long as the world lives. `Disabled` entities are left out, unless a
/// term names `Disabled`.
///
/// A loop may change the world. An entity that stops matching is skipped at once; new matches appear when the
/// outermost loop ends, and every reference stays valid until then.
template <class... Terms>
class Query {
    using Shape = detail::QueryOf<Terms...>;
    using Loops = detail::Loops<Shape>;

public:
    /// `for (auto [entity, position, velocity] : query)`
    [[gnu::always_inline]] [[nodiscard]] typename Loops::Iterator begin() const { return {*state_, start_loop()}; }
    [[nodiscard]] detail::EndOfRows end() const { return {}; }

    /// Calls `visit(components...)` or `visit(entity, components...)`.
    template <class Visit>
    void each(Visit visit) const {
        Loops::each(*state_, start_loop(), visit);
    }

    /// Calls `visit` with a `std::span` for each component, and one of `const Entity` first if it takes that. A batch
    /// does not shrink while in hand. The span of a `Maybe` is empty where the batch lacks it.
    template <class Visit>
    void each_batch(Visit visit) const {
        Loops::each_batch(*state_, start_loop(), visit);
    }

    /// `each` on all the threads of the world's job pool. `visit` may write only the components it is handed.
    template <class Visit>
    void par_each(const Visit& visit) const {
        detail::split_rows(*state_, start_loop(), *actor_, nullptr,
                           [&](const detail::RunWord* run, std::size_t first, std::size_t end, detail::CommandQueue*) {
                               Loops::visit_rows(visit, run, first, end);
                           });
    }

    /// `par_each` whose `visit` takes a `ParallelCommands&` first. What it asks for joins `commands` in row order.
    template <class Visit>
    void par_each(const Commands& commands, const Visit& visit) const {
        detail::split_rows(
            *state_, start_loop(), *actor_, &detail::queue_of(commands),
            [&](const detail::RunWord* run, std::size_t first, std::size_t end, detail::CommandQueue* buffer) {
                ParallelCommands local(*buffer);
                Loops::visit_rows(visit, run, first, end, local);
            });
    }

    /// O(matching tables), or O(candidates) with a sparse term.
    [[nodiscard]] std::size_t count() const { return detail::count_matches(*state_, since_); }
    [[nodiscard]] bool empty() const { return !first(); }
    /// `Entity{}` if nothing matches.
    [[nodiscard]] Entity first() const { return detail::first_match(*state_, since_); }
    /// Throws unless exactly one entity matches.
    [[nodiscard]] Entity single() const { return detail::only_match(*state_, since_); }

    [[nodiscard]] bool contains(Entity entity) const {
        if constexpr (Shape::plain) {
            const std::uint32_t table = detail::table_of(state_->world->slot_of(entity));
            if (table < state_->accepts_count && state_->accepts[table] != 0) [[likely]]
                return true;
            if (table != detail::staged_table) return false;
        }
        return detail::matches(*state_, entity, since_);
    }

    /// One of the query's components, const if the query's term or `T` is. Throws unless the entity matches.
    template <class T>
    [[nodiscard]] auto& get(Entity entity) const {
        if (!contains(entity)) detail::refuse_mismatch(*state_, entity);
        return detail::get<Granted<T>>(*state_->world, entity);
    }

    /// Null unless the entity matches and has a `T`.
    template <class T>
    [[nodiscard]] auto* try_get(Entity entity) const {
        return contains(entity) ? detail::try_get<Granted<T>>(*state_->world, entity) : nullptr;
    }

protected:
    Query(detail::WorldState& world, detail::Actor& actor)
        : state_(&detail::find_query(world, Shape::shape)), actor_(&actor) {}

private:
    friend class World;
    template <class Parameter>
    friend class SystemParam;

    template <class T>
    static constexpr bool hands = (... || (std::is_same_v<Terms, T> || std::is_same_v<Terms, Maybe<T>>));

    template <class T>
    struct Grant {
        static_assert(hands<std::remove_const_t<T>> || hands<const T>,
                      "a query gives only the components that it lists; add T or Maybe<T> to its terms");
        using Type = std::conditional_t<hands<T>, T, const T>;
    };
    template <class T>
    using Granted = typename Grant<std::remove_reference_t<T>>::Type;

    /// A system's window is moved on for it before each run, so that all its loops see the same changes.
    [[nodiscard]] detail::Version start_loop() const {
        if constexpr (Shape::watches)
            if (actor_ == &state_->world->user) return std::exchange(since_, detail::advance_version(*state_->world));
        return since_;
    }

    detail::QueryState* state_;
    detail::Actor* actor_;
    mutable detail::Version since_{};
};

} // namespace weft
