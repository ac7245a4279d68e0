#pragma once

#include "widget.hpp"

#include <unordered_map>

namespace weft::detail {

/// What widgets remember from frame to frame, by id and type.
class GuiMemory {
public:
    enum class Span : std::uint8_t {
        WhileShown,
        Lasting, ///< Also while it is hidden: a window's place, or how far a list is scrolled.
    };

    [[nodiscard]] void* get(WidgetId id, const StateType& type, Span span);
    [[nodiscard]] bool has(WidgetId id, const StateType& type) const { return entries_.contains(key_of(id, type)); }

    template <class State>
    [[nodiscard]] State& get(WidgetId id, Span span = Span::WhileShown) {
        return *static_cast<State*>(get(id, state_type<State>, span));
    }

    template <class State>
    void for_each(void (*visit)(State&)) {
        for (auto& [key, entry] : entries_)
            if (entry.type == &state_type<State>) visit(*static_cast<State*>(entry.state.get()));
    }

    /// Destroys what this frame did not ask for, unless it is lasting.
    void end_frame();

private:
    struct Entry {
        std::unique_ptr<void, void (*)(void*)> state;
        const StateType* type;
        Span span;
        std::uint64_t frame = 0;
    };

    [[nodiscard]] static Hash key_of(WidgetId id, const StateType& type);

    std::unordered_map<Hash, Entry> entries_;
    std::uint64_t frame_ = 0;
};

} // namespace weft::detail
