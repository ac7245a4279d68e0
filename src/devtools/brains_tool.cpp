#include "brains_tool.hpp"

#include "silhouette.hpp"
#include "words.hpp"

#include <weft/ai/tree_outline.hpp>
#include <weft/core/text.hpp>
#include <weft/draw/debug.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::size_t most_brain_labels = 500;
/// A longer tree shows only its active branches and their children.
constexpr std::size_t most_brain_rows = 200;

std::string seconds_of_ticks(Tick ticks, int rate) {
    const Tick tenths = static_cast<Tick>(std::min(static_cast<double>(ticks) * 10 / rate, 1e15));
    return concat(tenths / 10, ".", tenths % 10, " s");
}

std::string detail_of_row(const OutlineRow& row, int rate) {
    if (row.status == NodeStatus::Success) return "succeeded";
    if (row.status == NodeStatus::Failure) return "failed";
    if (row.cooldown_left > 0) return "ready in " + seconds_of_ticks(row.cooldown_left, rate);
    if (row.repeats > 0) return concat(row.repeats, " done");
    if (row.ticks) return seconds_of_ticks(*row.ticks, rate);
    return row.last_action ? "last action" : "";
}

void show_brain_row(Ui& ui, const OutlineRow& row, int rate) {
    constexpr float indent = 12;
    const auto paint = [row, detail = detail_of_row(row, rate)](const Brush& brush) {
        const Theme& theme = brush.theme();
        const Rect bounds = brush.bounds();
        const bool lit = row.status == NodeStatus::Running;
        const float left = bounds.left() + std::min(indent * static_cast<float>(row.depth), bounds.size.x / 2);
        for (float x = bounds.left() + indent / 2; x < left; x += indent)
            brush.rect({{x - 1, bounds.top()}, {1, bounds.size.y}}, {.color = theme.border});
        const Rect box{{left, bounds.top() + 1}, {bounds.right() - left, bounds.size.y - 2}};
        if (lit) brush.rect(box, {.color = row.ticks ? theme.accent : theme.selection});

        TextOptions style = brush.text_style();
        style.color = lit || row.last_action ? theme.text : theme.text_muted;
        Rect room{box.position + Vec2{4, 0}, box.size - Vec2{8, 0}};
        style.align = Align::End;
        brush.text_in(room, detail, style);
        room.size.x -= brush.measure(detail, style).x;
        style.align = Align::Start;
        brush.text_in(room, row.text, style);
    };
    ui.area(row.text, {.height = ui.theme().text_size + 6, .interactive = false}, paint);
}

void keep_active_rows(std::vector<OutlineRow>& rows) {
    std::vector<bool> open;
    std::erase_if(rows, [&](const OutlineRow& row) {
        open.resize(static_cast<std::size_t>(row.depth));
        const bool hidden = !open.empty() && !open.back();
        open.push_back(row.status == NodeStatus::Running);
        return hidden;
    });
}

void show_brain_rows(Ui& ui, std::vector<OutlineRow> rows, int rate) {
    if (rows.size() > most_brain_rows) keep_active_rows(rows);
    const auto column = ui.column({.width = grow(), .spacing = 0});
    for (std::size_t row = 0; row < std::min(rows.size(), most_brain_rows); ++row) show_brain_row(ui, rows[row], rate);
    if (rows.size() > most_brain_rows) ui.label(concat("and ", rows.size() - most_brain_rows, " more"));
}

void show_brain(ToolContext& context, const MachineProgress& progress, int rate) {
    context.ui.separator(progress.machine ? progress.machine.text() : "A state machine that has not started");
    std::vector<OutlineRow> rows;
    rows.reserve(progress.active.size() + 1);
    for (const ActiveState& active : progress.active)
        rows.push_back({active.state.to_text(), static_cast<int>(rows.size()), NodeStatus::Running, active.ticks});
    if (progress.forced) rows.push_back({concat("forced to ", progress.forced.text())});
    show_brain_rows(context.ui, std::move(rows), rate);
}

void show_brain(ToolContext& context, const TreeProgress& progress, int rate) {
    context.ui.separator(progress.tree ? progress.tree.text() : "A behaviour tree that has not started");
    std::vector<OutlineRow> rows = outline_tree(context.simulation, progress);
    const bool known = !rows.empty();
    if (!known) {
        rows.reserve(progress.nodes.size() + progress.cooldowns.size());
        for (const NodeProgress& node : progress.nodes)
            rows.push_back({node.node.to_text(), 0, node.status, node.ticks, node.repeats});
        for (const NodeCooldown& cooling : progress.cooldowns)
            rows.push_back({.text = cooling.node.to_text(), .cooldown_left = cooling.ticks_left});
    }
    show_brain_rows(context.ui, std::move(rows), rate);
    if (!known && progress.tree)
        context.ui.label("Give it to Trees::add to see all of it.", {.color = context.ui.theme().text_muted});
}

std::string_view activity_of(const MachineProgress& progress) {
    return progress.state();
}

/// The action in hand, or else what it waits in, with one ancestor's name: "attack/wait".
std::string_view activity_of(const TreeProgress& progress) {
    BrainName node = progress.last_action;
    for (const NodeProgress& entry : progress.nodes) {
        if (entry.status != NodeStatus::Running) continue;
        node = entry.node;
        if (node == progress.last_action) break;
    }
    const std::string_view key = node.text();
    const std::size_t last = key.rfind('/');
    return last == std::string_view::npos || last == 0 ? key : key.substr(key.rfind('/', last - 1) + 1);
}

/// How far above its position an entity's picture reaches.
float reach_above(Simulation& simulation, Entity entity, const Transform& place) {
    const World& world = simulation.world();
    if (const auto* sprite = world.try_get<Sprite>(entity))
        return -patch_of(*sprite, place, simulation.assets()).box.top();
    if (const auto* shape = world.try_get<Shape>(entity))
        return -patch_of(*shape, place, simulation.assets()).box.top();
    return 0;
}

} // namespace

void BrainsTool::show(ToolContext& context) {
    Ui& ui = context.ui;
    ui.checkbox("Label entities", labels_);
    if (unlabelled_ > 0) ui.label(concat(unlabelled_, " more are in view without one."));

    const Entity entity = context.selection.entity;
    const World& world = entity.role() == Role::View ? context.simulation.view() : context.simulation.world();
    const std::vector<FoundBrain> brains = search_.of(world, entity);
    if (brains.empty()) {
        ui.label("Select an entity that has a state machine or a behaviour tree.",
                 {.color = ui.theme().text_muted, .wrap = 200});
        return;
    }
    ui.label(concat(to_string(entity), "  ", entity_title(world, entity)), {.bold = true});
    const int rate = context.simulation.options().tick_rate;
    for (std::size_t index = 0; index < brains.size(); ++index) {
        const auto scope = ui.scope(index);
        std::visit([&](const auto* progress) { show_brain(context, *progress, rate); }, brains[index]);
    }
}

void BrainsTool::update(ToolContext& context) {
    unlabelled_ = 0;
    if (!labels_) return;
    const World& world = context.simulation.world();
    auto& canvas = context.simulation.view().resource<Canvas>();
    // So that letters are as large in a game of 320 x 180 as in any other.
    const float unit = context.ui.scale() / canvas.letterbox().scale;
    Rect seen = canvas.visible_world(canvas.camera());
    for (const CameraView& camera : canvas.cameras()) seen = enclosing(seen, canvas.visible_world(camera));

    std::size_t labelled = 0;
    for (const Entity entity : search_.owners(world)) {
        if (!world.has<Transform>(entity)) continue;
        const Transform place = shown_place(context.simulation, world, entity);
        if (!seen.contains(place.position)) continue;
        if (labelled == most_brain_labels) {
            ++unlabelled_;
            continue;
        }
        std::string text;
        for (const FoundBrain& brain : search_.of(world, entity)) {
            const std::string_view activity = std::visit([](const auto* each) { return activity_of(*each); }, brain);
            if (!activity.empty()) text += concat(text.empty() ? "" : "\n", cut_to(activity, 60));
        }
        if (text.empty()) continue;
        ++labelled;
        debug::label(canvas, text, place.position - Vec2{0, reach_above(context.simulation, entity, place)},
                     {.size = 13 * unit, .offset = {0, -3 * unit}, .vertical_align = Align::End});
    }
}

} // namespace weft::detail
