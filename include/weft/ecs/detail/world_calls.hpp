#pragma once

// The compiled side of World's less frequent templates.

#include <weft/ecs/detail/world_state.hpp>
#include <weft/ecs/observers.hpp>

#include <vector>

namespace weft {

class World;

namespace detail {

[[nodiscard]] std::byte* find_resource(WorldState& world, const TypeDescriptor& type);
[[nodiscard]] std::byte* require_resource(WorldState& world, const TypeDescriptor& type);
[[nodiscard]] std::byte* begin_insert_resource(WorldState& state, const TypeInfo& type);
[[nodiscard]] std::byte* begin_send(WorldState& state, const TypeInfo& type);

struct EventSpan {
    const std::byte* first = nullptr;
    std::size_t count = 0;
};

void spawn_copies(WorldState& state, const BundleShape& shape, const std::size_t* sizes, std::vector<Entity>& spawned,
                  FunctionRef<void(std::byte* const* places, std::size_t first, std::size_t count)> copy);

/// As `memcpy`, but what is too large to stay in the caches goes past them.
void copy_block(std::byte* to, const std::byte* from, std::size_t size) noexcept;

template <class T>
void copy_into(std::byte* place, const T* values, std::size_t count) noexcept {
    if constexpr (Tag<T>)
        return;
    else if constexpr (Trivial<T>)
        copy_block(place, reinterpret_cast<const std::byte*>(values), count * sizeof(T));
    else
        for (std::size_t row = 0; row < count; ++row)
            ::new (static_cast<void*>(place + row * sizeof(T))) T(values[row]);
}

template <class Range>
using ElementOf = std::remove_cvref_t<decltype(*std::data(std::declval<const Range&>()))>;

class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    virtual void notify(World& world, Entity entity, std::byte* value) const = 0;
};

template <class T, class Function>
class TypedObserver final : public Observer {
public:
    explicit TypedObserver(Function function) : function_(std::move(function)) {}

    void notify(World& world, Entity entity, std::byte* value) const override {
        using Observed = std::conditional_t<Link<T>, const T, T>;
        constexpr bool fits = std::is_invocable_v<const Function&, World&, Entity, Observed&>;
        static_assert(fits, "an observer takes (World&, Entity, T&), and is not mutable");
        if constexpr (fits) function_(world, entity, *reinterpret_cast<Observed*>(value));
    }

private:
    Function function_;
};

/// Takes ownership of `observer`.
ObserverId add_observer(WorldState& state, Change change, const TypeInfo& type, const ObserverOptions& options,
                        Observer* observer);

/// One step down the hierarchy. `parent` is null for a root.
struct Descent {
    const std::byte* local;
    const std::byte* parent;
    std::byte* global;
};

/// Parents come first. Stamps every `global`.
[[nodiscard]] std::span<const Descent> plan_descent(WorldState& state, const TypeInfo& local, const TypeInfo& global);

} // namespace detail
} // namespace weft
