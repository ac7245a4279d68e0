#pragma once

#include <weft/core/vec.hpp>
#include <weft/sim/edit.hpp>

#include <map>

namespace weft {
class Ui;
}

namespace weft::detail {

/// What the user asked for, in one frame.
struct EditorRequests {
    std::vector<Edit> edits;
    std::optional<FieldRef> history;
    Entity follow;
    std::string complaint; ///< Why something that was typed is refused.
};

/// What an editor remembers from frame to frame. Parts are known by their type and path, whichever entity has them.
struct EditorMemory {
    std::map<std::string, bool> open;
    std::map<std::string, std::size_t> first_shown; ///< Of long containers.
    std::map<std::string, OwnedValue> new_keys;
    std::optional<FieldRef> typed_in;
    std::string typed;
    Vec3 angles; ///< The yaw, pitch and roll last set. Many give one rotation, and a drag must not jump between them.
};

struct EditorOptions {
    bool read_only = false;
    bool history = true;             ///< Whether each part offers its history.
    std::optional<FieldRef> watched; ///< The part whose history is chosen.
};

/// Shows one component or resource as rows of widgets. It writes to no world.
class ValueEditor {
public:
    ValueEditor(Ui& ui, EditorMemory& memory, EditorRequests& requests, EditorOptions options)
        : ui_(&ui), memory_(&memory), requests_(&requests), options_(std::move(options)) {}

    /// Under a heading. One that is `removable` has a button that removes it from the entity.
    void show(Entity entity, ConstValue whole, bool removable, bool start_open);

private:
    /// Takes a part out of its container.
    using Erase = std::optional<FunctionRef<void()>>;

    // value_editor.cpp: rows, and what is nested in them.
    void part(std::string step, std::string_view label, ConstValue value, Erase erase = {});
    void rows(std::string_view label, ConstValue value, Erase erase);
    void line(std::string_view label, FunctionRef<void()> widgets, Erase erase);
    void branch(std::string_view label, ConstValue value, Erase erase);
    void choice(std::string_view label, ConstValue value, Erase erase);
    void contents(ConstValue value);
    void elements(ConstValue list);
    void entries(ConstValue map);
    void new_entry(ConstValue map);
    /// Which of so many elements to show, from the first to just past the last.
    std::pair<std::size_t, std::size_t> page(std::size_t count);
    void indented(FunctionRef<void()> widgets);
    void end_row(Erase erase);

    // value_widgets.cpp: what fits in a row.
    [[nodiscard]] static bool fits_a_row(const TypeInfo& type);
    [[nodiscard]] static bool is_flags(const TypeInfo& type);
    void widgets(ConstValue value, std::string_view id = "value");
    void number(ConstValue value, std::string_view id);
    void rotation(ConstValue value);
    void enumeration(ConstValue value);
    void flags(ConstValue value);
    void text(ConstValue value);
    void link(ConstValue value);
    /// The text, once the user has finished changing it.
    std::optional<std::string> typed_text(std::string present);

    /// Asks for the part that `at_` names to be as `alter` leaves a copy of it.
    void change(ConstValue value, FunctionRef<void(Value)> alter);
    [[nodiscard]] std::string memory_key() const { return to_string(FieldRef{{}, at_.type, at_.path}); }

    Ui* ui_;
    EditorMemory* memory_;
    EditorRequests* requests_;
    EditorOptions options_;
    FieldRef at_;
    int depth_ = 0;
};

} // namespace weft::detail
