#pragma once

#include <weft/core/result.hpp>
#include <weft/ecs/schedule.hpp>

namespace weft::detail {

/// Calls `run_tick` twice from the same world, and fails at the first system after which the two runs differ.
/// `listener` hears the first run's events.
Result<> run_twice(World& world, TickListener& listener, FunctionRef<void(TickListener&)> run_tick);

/// Calls `run_start` twice from the same world, and fails if the two worlds that it leaves differ.
Result<> start_twice(World& world, FunctionRef<void()> run_start);

} // namespace weft::detail
