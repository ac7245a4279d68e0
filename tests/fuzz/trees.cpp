// A behaviour tree's JSON, which is run. If another follows, that takes over in mid-action, as after a reload.

#include "common/target.hpp"

#include <weft/ai/behavior_tree.hpp>

#include <optional>

namespace fuzz {
namespace {

struct Hound {
    unsigned turn = 0;
    int running = 0; ///< Actions that have begun, and have neither ended nor been stopped.
};

using Tree = weft::BehaviorTree<Hound>;

enum class Gait : std::uint8_t { Walk, Run };

struct Charge {
    int ticks = 2;
    float speed = 1;
    bool wins = true;
    Gait gait = Gait::Walk;
    std::vector<std::string> cries;

    weft::NodeStatus operator()(Hound& hound, weft::Elapsed elapsed) const {
        hound.running += elapsed.first() ? 1 : 0;
        if (std::cmp_less(elapsed.ticks, ticks)) return weft::NodeStatus::Running;
        --hound.running;
        return wins ? weft::NodeStatus::Success : weft::NodeStatus::Failure;
    }

    static void stop(Hound& hound) { --hound.running; }
};

weft::Result<Tree> parse(std::string_view text) {
    static const Tree::Leaves leaves{Tree::condition("in_reach", [](Hound& hound) { return ++hound.turn % 5 != 0; }),
                                     Tree::condition("tired", [](const Hound& hound) { return hound.turn % 3 == 0; }),
                                     Tree::action("bark", [](Hound& hound) { ++hound.turn; }),
                                     Tree::action("charge", Charge{})};
    return Tree::parse(bytes_of(text), "hound.json", leaves);
}

void run(const Tree& tree, weft::TreeProgress& progress, Hound& hound, weft::Time& time) {
    for (int tick = 0; tick < 12; ++tick, ++time.tick) {
        const weft::NodeStatus status = tree.tick(progress, hound, time);
        require((status == weft::NodeStatus::Running) != progress.nodes.empty(),
                "a tree has progress only while it runs");
        require(progress.nodes.size() <= weft::max_tree_width, "progress keeps within its limit");
    }
}

} // namespace

Verdict try_input(std::string_view input) {
    const weft::Result<Tree> tree = parse(take_file(input));
    if (!tree) return refused(tree.error(), {"hound.json"});
    Hound hound;
    weft::TreeProgress progress;
    weft::Time time{.rate = 5};
    run(*tree, progress, hound, time);

    weft::TreeProgress interrupted = progress;
    Hound stopped = hound;
    tree->stop(interrupted, stopped, time);
    require(stopped.running == 0 && interrupted.nodes.empty(), "each action that begins ends or is stopped, once");

    if (input.empty()) return Verdict::Taken;
    const weft::Result<Tree> reloaded = parse(input);
    if (!reloaded) return refused(reloaded.error(), {"hound.json"});
    run(*reloaded, progress, hound, time);
    return Verdict::Taken;
}

} // namespace fuzz
