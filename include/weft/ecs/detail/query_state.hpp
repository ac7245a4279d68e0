#pragma once

// A loop walks runs: stretches of rows that lie side by side for every term. A plain query keeps one for each
// matching table. Anything else, and any loop that has changed the world, has the compiled core gather them.

#include <weft/ecs/detail/signature.hpp>
#include <weft/ecs/detail/world_state.hpp>
#include <weft/ecs/terms.hpp>

#include <optional>

namespace weft::detail {

struct CommandQueue;
struct Cursor;

enum class TermKind : std::uint8_t { Required, Optional, With, Without, Changed };

struct TermShape {
    const TypeDescriptor* type;
    TermKind kind;
    Access access;
};

struct QueryShape {
    const TermShape* terms;
    std::uint32_t count;
    const ShapeIndex* index;
};

/// A run is its count, its entities, and then the first value of each term that is handed to the loop.
union RunWord {
    const std::uint32_t* count;
    const Entity* entities;
    std::byte* data;
};
inline constexpr std::size_t run_header = 2;

struct Runs {
    const RunWord* next = nullptr;
    const RunWord* end = nullptr;
};

struct QueryState {
    WorldState* world = nullptr;
    Runs runs;
    const std::uint8_t* accepts = nullptr; ///< By table: whether it matches.
    std::uint32_t accepts_count = 0;
    Version written{}; ///< Stands for a stamp on every column that the query writes, until the version moves on.
};

[[nodiscard]] QueryState& find_query(WorldState& state, const QueryShape& shape);
[[nodiscard]] std::size_t count_matches(QueryState& query, Version since);
[[nodiscard]] Entity first_match(QueryState& query, Version since);
[[nodiscard]] Entity only_match(QueryState& query, Version since);
[[nodiscard]] bool matches(QueryState& query, Entity entity, Version since);
[[noreturn]] void refuse_mismatch(QueryState& query, Entity entity);
/// Returns the latest version that has ended. Whatever is written from now on has a greater stamp.
Version advance_version(WorldState& state);

/// With `Access::Read`, the runs have only their counts and entities, and nothing is stamped.
[[nodiscard]] Cursor* open_cursor(QueryState& query, Version since, Access access = Access::Write);
/// Empty at the end.
[[nodiscard]] Runs gather_runs(Cursor& cursor);
/// Drops what was gathered, so as to go on from `rows_done` rows into `run`. Opens a cursor if given none.
[[nodiscard]] Cursor* resume_after(QueryState& query, Cursor* cursor, const RunWord* run, std::size_t rows_done);
void close_cursor(Cursor* cursor) noexcept;

using RowJob = FunctionRef<void(const RunWord* run, std::size_t first, std::size_t end, CommandQueue* commands)>;
void split_rows(QueryState& state, Version since, Actor& actor, CommandQueue* queue, RowJob job);

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_wrapper = false;
template <class T>
inline constexpr bool is_wrapper<Maybe<T>> = true;
template <class T>
inline constexpr bool is_wrapper<With<T>> = true;
template <class T>
inline constexpr bool is_wrapper<Without<T>> = true;
template <class T>
inline constexpr bool is_wrapper<Changed<T>> = true;

/// Apart from the term, since Clang gives up on a class whose assertion fails, and then objects to each use of it.
template <class T, TermKind Kind, Access TermAccess, class Component = std::remove_cvref_t<T>>
struct CheckTerm {
    static_assert(!std::is_reference_v<T> && (Kind == TermKind::Required || !std::is_pointer_v<T>),
                  "name a query's component as T or const T, with no & or *");
    static_assert(Kind != TermKind::Required || !(std::is_pointer_v<T> || is_optional<Component>),
                  "for a component that an entity may lack, write Maybe<T> or Maybe<const T>");
    static_assert(!std::is_same_v<Component, Entity>,
                  "a query gives the Entity without being asked; list only components");
    static_assert(!is_wrapper<Component>, "With, Without, Maybe and Changed take a component, and not one another");
    static_assert(TermAccess == Access::Read || !Link<T>, "ask for Parent and Children as const");
};

template <class T, TermKind Kind, Access TermAccess, class... HandedTerm>
struct TermOf {
    static_assert(sizeof(CheckTerm<T, Kind, TermAccess>) != 0);

    using Value = std::remove_reference_t<T>;
    using Component = std::remove_const_t<Value>;
    using Handed = TypeList<HandedTerm...>;
    static constexpr TermKind kind = Kind;
    static constexpr Access access = TermAccess;
};

template <class T>
struct Term : TermOf<T, TermKind::Required, access_of<T>, T> {
    using Item = T&;
};
template <class T>
struct Term<Maybe<T>> : TermOf<T, TermKind::Optional, access_of<T>, Maybe<T>> {
    using Item = std::add_pointer_t<T>;
};
template <class T>
struct Term<With<T>> : TermOf<T, TermKind::With, Access::Read> {};
template <class T>
struct Term<Without<T>> : TermOf<T, TermKind::Without, Access::Read> {};
template <class T>
struct Term<Changed<T>> : TermOf<T, TermKind::Changed, Access::Read> {};

// These two are refused, and then read as they were meant, so that no second error follows.
template <class T>
    requires is_wrapper<T>
struct Term<const T> : Term<T> {
    static_assert(!is_wrapper<T>, "const goes inside the term, as in Maybe<const T>");
};
template <class T>
    requires std::is_same_v<std::remove_const_t<T>, Entity>
struct Term<T> : TermOf<T, TermKind::With, Access::Read> {};

template <class... Terms>
struct QueryOf {
    static_assert(((Term<Terms>::kind == TermKind::Without || Term<Terms>::kind == TermKind::Optional ||
                    times_listed<Without<typename Term<Terms>::Component>, Terms...> == 0) &&
                   ...),
                  "the query both asks for a component and excludes it, so nothing can match");

    static constexpr TermShape terms[sizeof...(Terms) + 1] = {
        {&descriptor<typename Term<Terms>::Component>, Term<Terms>::kind, Term<Terms>::access}...};
    static inline const ShapeIndex index = enrol_shape({&descriptor<typename Term<Terms>::Component>...});
    static constexpr QueryShape shape{terms, sizeof...(Terms), &index};

    static constexpr bool writes = ((Term<Terms>::access == Access::Write) || ...);
    static constexpr bool watches = ((Term<Terms>::kind == TermKind::Changed) || ...);
    static constexpr bool plain = !watches && !(Sparse<typename Term<Terms>::Component> || ...);
    using Handed = decltype((TypeList<>{} + ... + typename Term<Terms>::Handed{}));
};

/// One loop's way through the runs. Its address is never given to compiled code, so that it can live in registers.
template <class Shape, std::size_t Width>
class Walk {
public:
    [[gnu::always_inline]] Walk(QueryState& query, Version since)
        : scope_(*query.world), query_(&query), seen_(query.world->edits) {
        if (Shape::plain && !query.world->has_staged) [[likely]] {
            runs_ = query.runs;
            if constexpr (Shape::writes) stamp(query.written, query.world->version);
        } else {
            cursor_ = open_cursor(query, since);
        }
    }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    [[gnu::always_inline]] ~Walk() noexcept(false) {
        if (cursor_ != nullptr) [[unlikely]]
            close_cursor(cursor_);
    }

    /// The next run that has rows, or null.
    [[gnu::always_inline]] const RunWord* next_run() {
        while (true) {
            while (runs_.next != runs_.end) {
                const RunWord* run = runs_.next;
                runs_.next += run_header + Width;
                if (*run->count != 0) [[likely]]
                    return run;
            }
            if (cursor_ == nullptr) return nullptr;
            runs_ = gather_runs(*cursor_);
            if (runs_.next == runs_.end) return nullptr;
        }
    }

    /// The compiler drops this test, and can then vectorise, when the loop's body cannot reach the world.
    [[gnu::always_inline]] [[nodiscard]] bool disturbed() const { return scope_.world().edits != seen_; }

    [[gnu::always_inline]] void resume(std::size_t rows_done) {
        cursor_ = resume_after(*query_, cursor_, runs_.next - (run_header + Width), rows_done);
        runs_ = {};
        look();
    }

    [[gnu::always_inline]] void look() { seen_ = scope_.world().edits; }
    [[nodiscard]] const EditCount& edits() const { return scope_.world().edits; }

private:
    LoopScope scope_;
    QueryState* query_;
    Runs runs_;
    Cursor* cursor_ = nullptr;
    EditCount seen_;
};

} // namespace weft::detail
