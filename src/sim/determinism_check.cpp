#include "determinism_check.hpp"

#include <weft/core/text.hpp>
#include <weft/core/value.hpp>
#include <weft/sim/diff.hpp>

namespace weft::detail {
namespace {

// Both runs are followed system by system, because a fault that comes and goes may not show on a third.

struct Stage {
    std::string system;
    Hash hash = 0;
    Snapshot snapshot;
};

std::string why_impure(const Snapshot& first_run, const World& second_run) {
    World first;
    first.restore(first_run);
    const std::vector<Difference> differences = diff(first, second_run, 1);
    return concat("is not deterministic: two runs from the same world gave ",
                  differences.empty() ? "different hashes" : to_string(differences.front()),
                  "; does it read a clock, a global or an address?");
}

class FirstRun final : public TickListener {
public:
    FirstRun(const World& world, TickListener& next) : world_(&world), next_(&next) {}

    [[nodiscard]] bool follows_systems() const override { return true; }
    void system_finished(std::string_view name) override {
        stages_.push_back({std::string(name), world_->hash(), world_->snapshot()});
    }
    bool pass_to_view(ConstValue event) override { return next_->pass_to_view(event); }

    [[nodiscard]] std::span<const Stage> stages() const { return stages_; }

private:
    const World* world_;
    TickListener* next_;
    std::vector<Stage> stages_;
};

class SecondRun final : public TickListener {
public:
    SecondRun(const World& world, std::span<const Stage> expected) : world_(&world), expected_(expected) {}

    [[nodiscard]] bool follows_systems() const override { return true; }
    bool pass_to_view(ConstValue /*event*/) override { return false; }

    void system_finished(std::string_view name) override {
        if (!fault_.empty() || expected_.empty()) return;
        const Stage& stage = expected_.front();
        expected_ = expected_.subspan(1);
        if (stage.system != name)
            fault_ = concat("the first run came to system '", stage.system, "' where the second came to '", name,
                            "', so the condition of one of them is not deterministic");
        else if (world_->hash() != stage.hash)
            fault_ = concat("system '", name, "' ", why_impure(stage.snapshot, *world_));
    }

    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    const World* world_;
    std::span<const Stage> expected_;
    std::string fault_;
};

} // namespace

Result<> run_twice(World& world, TickListener& listener, FunctionRef<void(TickListener&)> run_tick) {
    constexpr std::string_view last_stage = "(the end of the tick)";
    const Snapshot before = world.snapshot();
    FirstRun first(world, listener);
    run_tick(first);
    first.system_finished(last_stage);

    world.restore(before);
    SecondRun second(world, first.stages());
    run_tick(second);
    second.system_finished(last_stage);
    if (!second.fault().empty()) return Error(second.fault());
    return {};
}

Result<> start_twice(World& world, FunctionRef<void()> run_start) {
    const Snapshot before = world.snapshot();
    run_start();
    const Hash first_hash = world.hash();
    const Snapshot first = world.snapshot();

    world.restore(before);
    run_start();
    if (world.hash() == first_hash) return {};
    return Error(concat("a system of Phase::Start, or a tick system's start, ", why_impure(first, world)));
}

} // namespace weft::detail
