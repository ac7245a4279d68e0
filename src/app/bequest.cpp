#include "bequest.hpp"

#include "mouse_capture.hpp"

#include <weft/app/app_control.hpp>
#include <weft/audio/audio.hpp>
#include <weft/platform/bindings.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/simulation.hpp>

#include <cstdlib>

namespace weft::detail {
namespace {

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

/// The window tells of each of these only once, and the old bindings had the news.
void retell_devices(const Devices& devices, Bindings& bindings, Actions& actions) {
    for (int pad = 0; pad < Devices::max_pads; ++pad)
        if (devices.connected(pad)) bindings.handle(PadConnectionEvent{pad}, actions);
    for (std::size_t code = 0; code < key_count; ++code)
        if (const auto key = static_cast<Key>(code); devices.held(key)) bindings.handle(KeyEvent{key}, actions);
    bindings.handle(MouseMoveEvent{devices.pointer()}, actions);
}

} // namespace

Host*& current_host() {
    static Host* host = nullptr;
    return host;
}

RunPlan suit_to_host(RunPlan plan) {
    Host* host = current_host();
    if (host == nullptr) return plan;
    const bool succeeds = host->bequest() != nullptr;
    if (!plan.options.headless && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) {
        plan.options.headless = true;
        if (!succeeds) log::info("there is no display, so the game runs without a window; Ctrl-C ends it");
    }
    if (succeeds) {
        plan.load_path.clear();
        plan.replay_path.clear();
        plan.replay.reset();
        plan.online = {};
    }
    return plan;
}

std::string inherit_world(Simulation& simulation, const Bequest& bequest) {
    World& world = simulation.world();
    simulation.schedule().prepare();
    // This world will never start, and must not be left with the resource that says that it has yet to.
    simulation.load(world.snapshot());
    const LoadOptions options{.keep_other_resources = true, .name = "the world"};
    const LoadReport report = world_from_bytes(world, bequest.world, options).value();
    // If it could not be saved again, this reload would be the last.
    static_cast<void>(world_to_bytes(world).value());

    const Snapshot inherited = world.snapshot();
    simulation.load(inherited);
    simulation.tick_unseen({}).value();
    simulation.load(inherited);

    std::string losses;
    for (const Unplaced& unplaced : report.unplaced) losses += concat(losses.empty() ? "" : "\n", unplaced);
    return losses;
}

void inherit_view(World& view, const World& old) {
    auto& control = view.resource<AppControl>();
    const auto& old_control = old.resource<AppControl>();
    control.paused = old_control.paused;
    control.time_scale = old_control.time_scale;
    control.fullscreen = old_control.fullscreen;
    control.capture_mouse = old_control.capture_mouse;
    control.devtools.open = old_control.devtools.open;

    view.resource<FrameTime>() = old.resource<FrameTime>();
    view.resource<Canvas>().set_window_size(old.resource<Canvas>().window_size());
    view.resource<MouseCapture>() = old.resource<MouseCapture>();
    view.resource<Devices>() = old.resource<Devices>();
    retell_devices(old.resource<Devices>(), view.resource<Bindings>(), view.resource<Actions>());
    for (const Bus bus : {Bus::Master, Bus::Effects, Bus::Ambience, Bus::Speech, Bus::Music, Bus::Interface})
        if (old.resource<Audio>().muted(bus)) view.resource<Audio>().set_muted(bus, true);
}

} // namespace weft::detail
