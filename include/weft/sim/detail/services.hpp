#pragma once

// How system parameters reach the parts of a Simulation that are outside its value.

#include <weft/core/value.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/sim/time.hpp>

namespace weft {

class Assets;
class Prefabs;

namespace detail {

struct Delivery {
    int player = 0;
    OwnedValue message;
};

/// The messages of one type in the tick that is running.
using Inbox = std::vector<Delivery>;

enum class Verdict : std::uint8_t { Canceled, Confirmed };
using SendVerdict = void (*)(World& view, ConstValue event, Tick tick);

[[nodiscard]] const Inbox& open_inbox(SystemSetup& setup, const TypeInfo& message);
void await_verdict(SystemSetup& setup, const TypeInfo& event, Verdict verdict, SendVerdict send);
[[nodiscard]] const Assets& assets_of(SystemSetup& setup);
[[nodiscard]] const Prefabs& prefabs_of(SystemSetup& setup);

} // namespace detail

/// Any system may take `const Assets&`. What it reads is named, with its hash, in replays.
template <>
class SystemParam<Assets> {
public:
    explicit SystemParam(SystemSetup& setup) : assets_(&detail::assets_of(setup)) {}

    [[nodiscard]] const Assets& get() const { return *assets_; }

private:
    const Assets* assets_;
};

/// Any system may take `const Prefabs&`, which reads through the same assets.
template <>
class SystemParam<Prefabs> {
public:
    explicit SystemParam(SystemSetup& setup) : prefabs_(&detail::prefabs_of(setup)) {}

    [[nodiscard]] const Prefabs& get() const { return *prefabs_; }

private:
    const Prefabs* prefabs_;
};

} // namespace weft
