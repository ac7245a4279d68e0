#pragma once

// A behaviour tree with its context's type erased.

#include <weft/ai/tree_progress.hpp>
#include <weft/core/reflect.hpp>
#include <weft/core/result.hpp>

#include <memory>
#include <span>

namespace weft::detail {

enum class TreeNodeKind : std::uint8_t {
    Sequence,
    GuardedSequence,
    Selector,
    CommittedSelector,
    Parallel,
    Inverter,
    Repeat,
    Cooldown,
    Wait,
    Condition,
    Action,
};

/// The game's function in a condition or an action.
struct TreeLeaf {
    std::shared_ptr<const void> object;
    NodeStatus (*run)(const void* object, void* context, Elapsed elapsed) = nullptr;
    void (*stop)(const void* object, void* context, Elapsed elapsed) = nullptr;
    BrainFunction<void> on_stop;
    // Only for an object whose fields a file can set.
    const TypeInfo& (*parameters)() = nullptr;
    std::shared_ptr<void> (*copy)(const void* object) = nullptr;
};

template <class Context, class Function>
TreeLeaf make_leaf(Function function) {
    TreeLeaf leaf;
    leaf.object = std::make_shared<const Function>(std::move(function));
    leaf.run = [](const void* object, void* context, Elapsed elapsed) {
        const auto call = [&] {
            return call_with_context<Context>(*static_cast<const Function*>(object), context, elapsed);
        };
        if constexpr (std::is_void_v<decltype(call())>) {
            call();
            return NodeStatus::Success;
        } else if constexpr (std::is_same_v<decltype(call()), NodeStatus>) {
            return call();
        } else {
            return call() ? NodeStatus::Success : NodeStatus::Failure;
        }
    };
    if constexpr (requires { &Function::stop; }) {
        leaf.stop = [](const void* object, void* context, [[maybe_unused]] Elapsed elapsed) {
            const Function& action = *static_cast<const Function*>(object);
            if constexpr (requires(Context& given) { action.stop(given, elapsed); })
                action.stop(*static_cast<Context*>(context), elapsed);
            else
                action.stop(*static_cast<Context*>(context));
        };
    }
    if constexpr (std::is_aggregate_v<Function> && !std::is_empty_v<Function> &&
                  std::is_default_constructible_v<Function>) {
        leaf.parameters = type_of<Function>;
        leaf.copy = [](const void* object) -> std::shared_ptr<void> {
            return std::make_shared<Function>(*static_cast<const Function*>(object));
        };
    }
    return leaf;
}

struct TreeNodeSpec {
    TreeNodeKind kind = TreeNodeKind::Sequence;
    std::string name;
    float seconds = 0;
    std::optional<int> times; ///< Of a repeat that ends.
    int successes = 0;
    int failures = 0;
    TreeLeaf leaf;
    std::vector<TreeNodeSpec> children;
    std::size_t line = 0; ///< If it comes from a file.
};

/// The conditions and actions that a file may name.
using LeafSet = std::shared_ptr<const std::vector<TreeNodeSpec>>;
[[nodiscard]] LeafSet make_leaf_set(std::vector<TreeNodeSpec> leaves);

struct CompiledTree;

class TreeCore {
public:
    TreeCore(std::string_view name, const TreeNodeSpec& root);
    [[nodiscard]] static Result<TreeCore> parse(std::span<const std::byte> bytes, std::string_view name,
                                                const LeafSet& leaves);

    NodeStatus tick(TreeProgress& progress, void* context, const Time& time) const;
    void stop(TreeProgress& progress, void* context, const Time& time) const;
    [[nodiscard]] bool is_running(const TreeProgress& progress, std::string_view node) const;

    [[nodiscard]] const CompiledTree& compiled() const { return *tree_; }

private:
    explicit TreeCore(std::shared_ptr<const CompiledTree> tree) : tree_(std::move(tree)) {}

    std::shared_ptr<const CompiledTree> tree_;
};

} // namespace weft::detail
