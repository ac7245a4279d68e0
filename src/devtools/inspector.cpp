#include "inspector.hpp"

#include "picking.hpp"
#include "words.hpp"

#include <weft/core/text.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// The game's own first.
std::vector<const TypeInfo*> in_reading_order(std::vector<const TypeInfo*> types) {
    std::ranges::sort(types, {}, [](const TypeInfo* type) {
        const int group = type->name == "weft::Transform" ? 1 : 2;
        return std::tuple(is_engine_type(*type) ? group : 0, short_name(type->name), type->name);
    });
    return types;
}

/// Any type can be a component, so this offers those that the world has met and does not use as resources.
std::vector<const TypeInfo*> addable_types(const World& world, Entity entity, std::string_view search) {
    const std::vector<std::string> words = search_words(search);
    std::vector<const TypeInfo*> types = known_types();
    std::erase_if(types, [&](const TypeInfo* type) {
        return !type->reflected || find_type(world, type->name) != type || !why_not_editable(type->name).empty() ||
               type == &type_of<EventTurn>() || type->name == "weft::NotStarted" || read_resource(world, *type) ||
               read_component(world, entity, *type) || !mentions_all(short_name(type->name), words);
    });
    return in_reading_order(std::move(types));
}

} // namespace

bool Inspector::handle(const DeviceEvent& event, ToolContext& context) {
    const auto* key = std::get_if<KeyEvent>(&event);
    if (key != nullptr && (key->key == Key::LeftCtrl || key->key == Key::RightCtrl)) control_held_ = key->down;
    if (std::holds_alternative<FocusLostEvent>(event)) control_held_ = false;

    const auto* click = std::get_if<MouseButtonEvent>(&event);
    if (click == nullptr || !click->down || click->button != MouseButton::Left) return false;
    if (!control_held_ && !(chosen_.picking && context.devtools.shown(name))) return false;
    click_ = click->position;
    return true;
}

void Inspector::update(ToolContext& context) {
    if (const std::optional<Vec2> click = std::exchange(click_, std::nullopt)) pick(context, *click);
    const Entity selected = context.selection.entity;
    if (std::exchange(known_selection_, selected) != selected && selected) {
        chosen_.page = Page::Entities;
        chosen_.world = selected.role();
        list_.reveal(shown_world(context), selected);
    }
    const float pixels_per_unit = context.simulation.view().resource<Canvas>().letterbox().scale;
    if (context.devtools.shown(name))
        outline_entity(context.simulation, selected, context.ui.scale() / pixels_per_unit);
}

void Inspector::pick(ToolContext& context, Vec2 pixel) {
    const Vec2 point = context.simulation.view().resource<Canvas>().window_to_screen(pixel);
    const std::vector<Entity> there = entities_at(context.simulation, point);
    auto next = std::ranges::find(there, context.selection.entity);
    if (next == there.end() || ++next == there.end()) next = there.begin();
    context.selection.entity = there.empty() ? Entity{} : *next;
    context.devtools.show(name);
}

void Inspector::take_over(Tool& earlier) {
    const auto& other = static_cast<const Inspector&>(earlier);
    chosen_ = other.chosen_;
    list_ = other.list_;
    known_selection_ = other.known_selection_;
    memory_ = {.open = other.memory_.open, .first_shown = other.memory_.first_shown};
}

void Inspector::show(ToolContext& context) {
    Ui& ui = context.ui;
    {
        const auto row = ui.row();
        ui.tabs("page", chosen_.page, {"Entities", "Resources"}, {.width = grow()});
        ui.drop_down("", chosen_.world, {"Simulation", "View"}, {.id = "world", .width = 104});
    }
    if (chosen_.page == Page::Entities)
        show_entities(context);
    else
        show_resources(context);
    show_status(context);
    meet_requests(context);
}

void Inspector::show_entities(ToolContext& context) {
    Ui& ui = context.ui;
    {
        const auto row = ui.row();
        ui.text_input("", chosen_.entity_search, {.id = "search", .hint = "id, name or component", .width = grow()});
        if (ui.button("Pick", {.compact = true, .selected = chosen_.picking})) chosen_.picking = !chosen_.picking;
        ui.tooltip("Click in the game to select, and again for what is beneath. Ctrl+click always does.");
    }
    const World& world = shown_world(context);
    Entity& selected = context.selection.entity;
    list_.show(ui, world, chosen_.entity_search, selected, std::clamp(std::floor(ui.size().y / 5), 60.0F, 220.0F));
    known_selection_ = selected;

    ui.separator();
    const LabelOptions hint{.color = ui.theme().text_muted, .overflow = Overflow::Wrap};
    if (world.alive(selected))
        show_selected(context, selected);
    else if (selected && selected.role() == world.role())
        ui.label(concat(selected, " is not alive in this tick."), hint);
    else
        ui.label("Choose an entity above, or Ctrl+click one in the game.", hint);
}

void Inspector::show_selected(ToolContext& context, Entity entity) {
    Ui& ui = context.ui;
    const World& world = shown_world(context);
    {
        const auto row = ui.row();
        ui.label(concat(entity, "  ", entity_title(world, entity)), {.bold = true, .overflow = Overflow::Cut});
        const auto frozen = ui.disabled(!why_read_only(context).empty());
        if (ui.button("Add", {.compact = true})) {
            adding_ = true;
            component_search_.clear();
        }
        show_component_menu(ui, entity, world);
        if (ui.button("Destroy", {.compact = true})) requests_.edits.push_back(Edit::destroy(entity));
    }
    const auto scrolling = ui.scroll_area("components");
    // A drag that outlasts a change of selection must not go on in another entity.
    const auto scope = ui.scope(entity.bits());
    for (const TypeInfo* type : in_reading_order(component_types(world, entity)))
        show_whole(context, entity, *read_component(world, entity, *type));
}

void Inspector::show_component_menu(Ui& ui, Entity entity, const World& world) {
    const auto popup = ui.popup("add component", adding_);
    if (!popup) return;
    constexpr float width = 200;
    ui.text_input("", component_search_, {.id = "filter", .hint = "component", .width = width});
    const std::vector<const TypeInfo*> types = addable_types(world, entity, component_search_);
    const auto offer = [&](std::size_t index) {
        if (!ui.selectable(short_name(types[index]->name), false)) return;
        requests_.edits.push_back(Edit::add(entity, *types[index]));
        adding_ = false;
    };
    ui.list("types", types.size(), offer, {.width = width});
}

void Inspector::show_resources(ToolContext& context) {
    context.ui.text_input("", chosen_.resource_search, {.id = "resource search", .hint = "name", .width = grow()});
    const std::vector<std::string> words = search_words(chosen_.resource_search);
    const World& world = shown_world(context);
    const auto scrolling = context.ui.scroll_area("resources");
    for (const TypeInfo* type : in_reading_order(resource_types(world)))
        if (mentions_all(short_name(type->name), words)) show_whole(context, {}, *read_resource(world, *type));
}

void Inspector::show_whole(ToolContext& context, Entity entity, ConstValue whole) {
    const bool simulated = chosen_.world == Role::Simulation;
    const std::optional<OwnedValue> amended = simulated ? queue_->amended(entity, whole) : std::nullopt;
    const bool start_open = !is_engine_type(whole.type()) || whole.type().name == "weft::Transform" ||
                            whole.type().name == "weft::Transform3";
    ValueEditor(context.ui, memory_, requests_, {!why_read_only(context).empty(), simulated, context.selection.field})
        .show(entity, amended ? amended->get() : whole, static_cast<bool>(entity), start_open);
}

void Inspector::show_status(ToolContext& context) {
    Ui& ui = context.ui;
    if (const std::string_view why = why_read_only(context); !why.empty())
        ui.label(why, {.color = ui.theme().text_muted, .overflow = Overflow::Cut});
    const std::size_t waiting = queue_->waiting().size();
    if (waiting == 0 || !run_->paused) return;
    const auto row = ui.row();
    ui.label(concat(waiting, waiting == 1 ? " edit waits" : " edits wait", " for the next tick"),
             {.color = ui.theme().focus, .overflow = Overflow::Cut});
    if (ui.button("Discard", {.compact = true})) queue_->discard();
}

void Inspector::meet_requests(ToolContext& context) {
    EditorRequests asked = std::exchange(requests_, {});
    for (Edit& edit : asked.edits) {
        if (chosen_.world == Role::Simulation)
            queue_->push(std::move(edit));
        else if (const Result<> made = apply_edit(context.simulation.view(), edit); !made)
            asked.complaint = made.error().what();
    }
    if (!asked.complaint.empty()) context.devtools.show_banner(name, {asked.complaint, log::Level::Warning});
    if (asked.follow) context.selection.entity = asked.follow;
    if (!asked.history) return;
    context.selection.field = asked.history;
    context.devtools.show("History");
}

World& Inspector::shown_world(const ToolContext& context) const {
    return chosen_.world == Role::View ? context.simulation.view() : context.simulation.world();
}

std::string_view Inspector::why_read_only(const ToolContext& context) const {
    if (chosen_.world == Role::View) return {};
    if (run_->replaying) return "A replay cannot be edited.";
    return accepts_edits(context.simulation) ? "" : "This simulation accepts no edits.";
}

} // namespace weft::detail
