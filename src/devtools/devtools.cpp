#include <weft/devtools/devtools.hpp>

#include "banners.hpp"
#include "brains_tool.hpp"
#include "console.hpp"
#include "docks.hpp"
#include "inspector.hpp"
#include "overlays.hpp"

#include <weft/draw/overlay.hpp>
#include <weft/platform/clipboard.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <list>

namespace weft {
namespace {

bool flips_navigation(const DeviceEvent& event) {
    const auto* key = std::get_if<KeyEvent>(&event);
    const auto* button = std::get_if<PadButtonEvent>(&event);
    return (key != nullptr && key->key == Key::F2 && key->down && !key->repeat) ||
           (button != nullptr && button->button == PadButton::RightStick && button->down);
}

bool is_modifier(const DeviceEvent& event) {
    const auto* key = std::get_if<KeyEvent>(&event);
    return key != nullptr && key->key >= Key::LeftCtrl;
}

} // namespace

struct Devtools::State {
    struct Entry {
        ToolOptions options;
        std::unique_ptr<Tool> tool;
        Vec2 size;             ///< If it needs only the top right of its dock.
        bool previews = false; ///< It sees the world with the waiting edits made.
        bool raise = false;
    };

    explicit State(Simulation& game) : simulation(&game), edits(game) {}

    Entry* find(std::string_view name) {
        const auto found = std::ranges::find(tools, name, [](const Entry& each) -> auto& { return each.options.name; });
        return found == tools.end() ? nullptr : &*found;
    }

    [[nodiscard]] Canvas& game_canvas() const { return simulation->view().resource<Canvas>(); }
    [[nodiscard]] Vec2 screen() const { return window.size() / ui->scale(); }

    void share_clipboard() {
        if (const auto* clipboard = simulation->view().try_resource<Clipboard>(); clipboard != nullptr && ui)
            ui->set_clipboard(*clipboard);
    }

    void run(Entry& entry, ToolContext& context);
    void show_bar(Devtools& devtools);

    Simulation* simulation;
    std::optional<Ui> ui; ///< Made when it is first needed, which in most runs is never.
    Canvas window;        ///< Only its size matters: it places the pointer.
    Selection selection;
    RunState run_state;
    detail::EditQueue edits;
    detail::Banners banners;
    std::list<Entry> tools; ///< A list, since a tool may add another.
    std::optional<MouseMoveEvent> unheard_move;
    std::uint64_t jumps = 0;
    bool open = false;
    bool was_open = false;
    bool navigating = false;
    bool bar_wants_focus = false;
    bool drawn = false; ///< Whether the last frame showed anything.
};

void Devtools::State::run(Entry& entry, ToolContext& context) {
    try {
        entry.tool->update(context);
        Rect rect = detail::dock_rect(entry.options.dock, screen());
        if (const Vec2 size = entry.size; size != Vec2{}) rect = {{rect.right() - size.x, rect.top()}, size};
        const auto frame =
            ui->window(entry.options.name,
                       {.rect = rect, .open = &entry.options.shown, .raise = std::exchange(entry.raise, false)});
        if (frame) entry.tool->show(context);
    } catch (const Error& error) {
        entry.options.shown = false;
        banners.put(entry.options.name, {concat(entry.options.name, ": ", error.what()), log::Level::Error, 0});
    }
}

void Devtools::State::show_bar(Devtools& devtools) {
    const auto bar = ui->panel("bar", {.navigable = true, .rect = Rect{{}, {screen().x, detail::tool_bar_height}}});
    const auto row = ui->row();
    for (const Entry& entry : tools) {
        if (ui->button(entry.options.name, {.compact = true, .selected = entry.options.shown}))
            devtools.show(entry.options.name, !entry.options.shown);
        if (std::exchange(bar_wants_focus, false)) ui->focus_last();
    }
    ui->space(grow());
    if (ui->button(navigating ? "Keys: tools (F2)" : "Keys: game (F2)",
                   {.id = "keys", .compact = true, .selected = navigating}))
        navigating = !navigating;
    ui->tooltip(
        "Whether the keyboard and pads play the game or work the tools. Pressing the right stick does the same.");
    if (ui->button("Tidy", {.compact = true})) ui->reset_windows();
    ui->tooltip("Put the windows back");
    if (ui->button("Close", {.compact = true})) open = false;
}

Devtools::Devtools(Simulation& simulation) : state_(std::make_unique<State>(simulation)) {
    add({detail::Inspector::name, Dock::Right, true},
        std::make_unique<detail::Inspector>(state_->edits, state_->run_state));
    add({"Overlays", Dock::TopMiddle}, std::make_unique<detail::Overlays>());
    state_->tools.back().size = {184, 174};
    add({"Brains", Dock::TallLeft}, std::make_unique<detail::BrainsTool>());
    for (State::Entry& entry : state_->tools) entry.previews = true;
    add({"Console", Dock::Middle}, std::make_unique<detail::Console>());
}

Devtools::~Devtools() = default;

void Devtools::add(const ToolOptions& options, std::unique_ptr<Tool> tool) {
    if (options.name.empty() || tool == nullptr) throw Error("a tool needs a name, and cannot be null");
    if (state_->find(options.name) != nullptr)
        throw Error(concat("there is already a tool named '", options.name, '\''));
    state_->tools.push_back({options, std::move(tool)});
}

void Devtools::show(std::string_view tool, bool shown) {
    if (State::Entry* entry = state_->find(tool)) entry->raise = entry->options.shown = shown;
}

bool Devtools::shown(std::string_view tool) const {
    const State::Entry* entry = state_->find(tool);
    return entry != nullptr && entry->options.shown;
}

void Devtools::show_banner(std::string_view topic, Banner banner) {
    state_->banners.put(topic, std::move(banner));
}

void Devtools::hide_banner(std::string_view topic) {
    state_->banners.remove(topic);
}

Selection& Devtools::selection() {
    return state_->selection;
}

Ui& Devtools::ui() {
    if (!state_->ui) {
        Theme& theme = state_->ui.emplace().theme();
        theme = theme.compact();
        theme.text_size = 13;
        theme.panel_padding = {8, 4};
        state_->share_clipboard();
    }
    return *state_->ui;
}

void Devtools::set_navigation(bool enabled) {
    state_->bar_wants_focus = state_->navigating = enabled;
}

void Devtools::take_over(Devtools& earlier) {
    State& old = *earlier.state_;
    state_->ui = std::exchange(old.ui, std::nullopt);
    state_->share_clipboard();
    state_->drawn = std::exchange(old.drawn, false);
    state_->window.set_size(old.window.window_size());
    state_->selection = old.selection;
    state_->banners = old.banners;
    state_->open = old.open;
    state_->navigating = old.navigating;
    for (const Edit& edit : old.edits.waiting()) state_->edits.push(edit);
    for (State::Entry& entry : state_->tools) {
        const State::Entry* same = old.find(entry.options.name);
        if (same == nullptr) continue;
        entry.options.shown = same->options.shown;
        entry.tool->take_over(*same->tool);
    }
}

void Devtools::set_open(bool open) {
    state_->open = open;
}

bool Devtools::is_open() const {
    return state_->open;
}

bool Devtools::handle(const DeviceEvent& event) {
    State& state = *state_;
    if (state.open && flips_navigation(event)) {
        set_navigation(!state.navigating);
        return true;
    }
    if (!state.drawn) {
        if (const auto* move = std::get_if<MouseMoveEvent>(&event)) state.unheard_move = *move;
        return false;
    }
    state.ui->set_navigation(state.open && state.navigating);
    const bool taken = state.ui->handle(event, state.window);
    if (!state.open || (taken && !is_modifier(event))) return taken;
    ToolContext context{*this, *state.simulation, *state.ui, state.selection};
    const auto takes = [&](State::Entry& entry) { return entry.tool->handle(event, context); };
    return std::ranges::any_of(state.tools, takes) || taken;
}

void Devtools::before_ticks() {
    State& state = *state_;
    // A frame system that threw left it on.
    state.edits.end_preview();
    state.edits.send();
    // After a rewind, the handle of what is yet to be spawned may go to something else.
    Entity& selected = state.selection.entity;
    const bool jumped = std::exchange(state.jumps, state.simulation->jumps()) != state.simulation->jumps();
    if (jumped && selected.role() == Role::Simulation && !state.simulation->world().alive(selected)) selected = {};
}

void Devtools::before_picture(const RunState& run) {
    state_->run_state = run;
    state_->edits.end_preview();
    if (run.paused) state_->edits.begin_preview();
}

void Devtools::end_frame() {
    State& state = *state_;
    const bool showing = state.open || !state.banners.empty();
    // One more frame, an empty one, lets the GUI forget its focus and whatever was under the pointer.
    if (!std::exchange(state.drawn, showing) && !showing) {
        state.edits.end_preview();
        return;
    }
    Canvas& canvas = overlay(state.game_canvas());
    Ui& gui = ui();
    // Otherwise going to full screen would leave the windows in the middle of the game.
    if (state.window.window_size() != canvas.window_size()) gui.reset_windows();
    state.window.set_size(canvas.window_size());
    gui.set_scale(detail::tool_scale(canvas.window_size()));
    gui.set_navigation(state.open && state.navigating);
    if (const auto move = std::exchange(state.unheard_move, std::nullopt)) gui.handle(*move, state.window);

    ToolContext context{*this, *state.simulation, gui, state.selection};
    if (std::exchange(state.was_open, state.open) && !state.open) {
        // They will not hear the keys that are down come up.
        gui.handle(FocusLostEvent{}, state.window);
        for (State::Entry& entry : state.tools) entry.tool->handle(FocusLostEvent{}, context);
    }
    if (state.open) state.show_bar(*this);
    for (State::Entry& entry : state.tools) {
        if (!entry.previews) state.edits.end_preview();
        if (state.open) state.run(entry, context);
    }
    const float dt = state.simulation->view().resource<FrameTime>().real_dt;
    const Rect free_top =
        enclosing(detail::dock_rect(Dock::TopLeft, state.screen()), detail::dock_rect(Dock::TopMiddle, state.screen()));
    state.banners.show(gui, state.open ? free_top : Rect{{}, state.screen()}, dt);
    gui.end_frame(canvas, dt);

    if (auto* games_gui = state.simulation->view().try_resource<Ui>())
        games_gui->set_covered(showing && gui.wants_pointer());
}

} // namespace weft
