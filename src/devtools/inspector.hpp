#pragma once

#include "edit_queue.hpp"
#include "entity_list.hpp"
#include "value_editor.hpp"

#include <weft/devtools/devtools.hpp>

namespace weft::detail {

/// Finds entities and resources, and edits them.
class Inspector final : public Tool {
public:
    static constexpr const char* name = "Inspector";

    /// Both must outlive it.
    Inspector(EditQueue& queue, const RunState& run) : queue_(&queue), run_(&run) {}

    void show(ToolContext& context) override;
    void update(ToolContext& context) override;
    bool handle(const DeviceEvent& event, ToolContext& context) override;
    void take_over(Tool& earlier) override;

private:
    enum class Page : std::uint8_t { Entities, Resources };

    struct Choices {
        Page page = Page::Entities;
        Role world = Role::Simulation;
        std::string entity_search;
        std::string resource_search;
        bool picking = false;
    };

    void pick(ToolContext& context, Vec2 pixel);
    void show_entities(ToolContext& context);
    void show_selected(ToolContext& context, Entity entity);
    void show_component_menu(Ui& ui, Entity entity, const World& world);
    void show_resources(ToolContext& context);
    void show_whole(ToolContext& context, Entity entity, ConstValue whole);
    void show_status(ToolContext& context);
    void meet_requests(ToolContext& context);

    [[nodiscard]] World& shown_world(const ToolContext& context) const;
    /// Empty if the world that is shown can be edited.
    [[nodiscard]] std::string_view why_read_only(const ToolContext& context) const;

    EditQueue* queue_;
    const RunState* run_;
    Choices chosen_;
    EntityList list_;
    EditorMemory memory_;
    EditorRequests requests_;
    Entity known_selection_; ///< One that differs was selected from elsewhere, and is brought into view.
    std::optional<Vec2> click_;
    std::string component_search_;
    bool control_held_ = false;
    bool adding_ = false;
};

} // namespace weft::detail
