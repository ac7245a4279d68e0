#pragma once

#include <weft/ai/behavior_tree.hpp>
#include <weft/ecs/system_param.hpp>

namespace weft {

class Simulation;

namespace detail {
class TreeLibrary;
/// Part of `add_ai`.
void add_tree_systems(Simulation& simulation);
} // namespace detail

/// A simulation's behaviour trees, each read once through its `Assets`. Any system may take `const Trees&`.
/// A file that changes on disk arrives as a message, so the change is in replays and is undone by a rewind.
///
///     static const Tree::Leaves leaves{Tree::condition("in_reach", in_reach), Tree::action("swing", Swing{})};
///     const Tree tree = trees.get<Boss>("ai/boss.json", leaves).value();
class Trees {
public:
    /// A handle, valid for as long as the simulation. Throws unless that was given to `add_ai`.
    explicit Trees(Simulation& simulation);

    /// Blocks the first time, and costs a look-up for as long as `leaves` or a copy of them lives. A failure stands
    /// until a reload. Safe on any thread.
    template <class Context>
    [[nodiscard]] Result<BehaviorTree<Context>> get(AssetId file,
                                                    const typename BehaviorTree<Context>::Leaves& leaves) const {
        return BehaviorTree<Context>::wrap(get_core(file, leaves.set_));
    }

    /// Lets the tools show the whole of a tree that was made in code. Throws if another has its name.
    template <class Context>
    void add(const BehaviorTree<Context>& tree) {
        add_core(tree.core_);
    }

private:
    friend class SystemParam<Trees>;
    explicit Trees(SystemSetup& setup);

    [[nodiscard]] Result<detail::TreeCore> get_core(AssetId file, const detail::LeafSet& leaves) const;
    void add_core(const detail::TreeCore& tree);

    detail::TreeLibrary* library_;
    const World* world_;
};

template <>
class SystemParam<Trees> {
public:
    explicit SystemParam(SystemSetup& setup) : trees_(setup) {}

    [[nodiscard]] const Trees& get() const { return trees_; }

private:
    Trees trees_;
};

} // namespace weft
