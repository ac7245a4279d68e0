#pragma once

// What state machines and behaviour trees share.

#include <weft/assets/asset_id.hpp>
#include <weft/sim/time.hpp>

#include <functional>
#include <type_traits>

namespace weft {

/// The name of a machine, tree, state or node, in eight plain bytes. Saves and the inspector show its text.
class BrainName {
public:
    static constexpr const char* type_name = "weft::BrainName";
    static constexpr bool stable_bytes = true;

    constexpr BrainName() = default;
    /// Costs a hash and a look-up in the table that holds the names of assets.
    explicit BrainName(std::string_view text) : id_(text) {}

    /// Valid for the life of the process.
    [[nodiscard]] std::string_view text() const { return id_.path(); }
    constexpr explicit operator bool() const { return static_cast<bool>(id_); }

    [[nodiscard]] std::string to_text() const { return id_.to_text(); }
    [[nodiscard]] static BrainName from_text(std::string_view text) { return BrainName(text); }

    friend constexpr auto operator<=>(BrainName, BrainName) = default;
    /// Costs a hash, and no look-up.
    [[nodiscard]] bool is(std::string_view text) const { return id_.hash() == (text.empty() ? 0 : hash_text(text)); }

private:
    AssetId id_;
};

/// How long a state has been active, or an action running. It counts only the ticks in which its machine or tree ran.
struct Elapsed {
    Tick ticks = 0; ///< 0 in the tick in which it began.
    int rate = 60;

    [[nodiscard]] constexpr bool first() const { return ticks == 0; }
    [[nodiscard]] constexpr float seconds() const { return static_cast<float>(static_cast<double>(ticks) / rate); }
    /// Whether a `Timer` of that length would have finished.
    [[nodiscard]] bool passed(float length) const;
    /// True in the one tick in which `passed` becomes true: the moment at which a swing lands.
    [[nodiscard]] bool reached(float length) const;
};

namespace detail {

template <class Return>
using BrainFunction = std::function<Return(void* context, Elapsed elapsed)>;

template <class Function, class Context>
concept TakesContext =
    std::is_invocable_v<const Function&, Context&> || std::is_invocable_v<const Function&, Context&, Elapsed>;

template <class Context, class Function>
decltype(auto) call_with_context(const Function& function, void* context, Elapsed elapsed) {
    if constexpr (std::is_invocable_v<const Function&, Context&, Elapsed>)
        return std::invoke(function, *static_cast<Context*>(context), elapsed);
    else
        return std::invoke(function, *static_cast<Context*>(context));
}

} // namespace detail

/// Nothing, or any function of `(Context&)` or `(Context&, weft::Elapsed)`, or a member function of the context.
/// It is called as `const`, since state kept in it would escape saves and rollback.
template <class Context, class Return = void>
struct BrainCallback {
    BrainCallback() = default;
    template <detail::TakesContext<Context> Function>
    BrainCallback(Function function)
        : erased([function = std::move(function)](void* context, Elapsed elapsed) {
              return static_cast<Return>(detail::call_with_context<Context>(function, context, elapsed));
          }) {}

    detail::BrainFunction<Return> erased;
};

} // namespace weft
