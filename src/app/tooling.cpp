#include "tooling.hpp"

#if WEFT_DEVTOOLS

#include <weft/app/app_control.hpp>
#include <weft/devtools/devtools.hpp>
#include <weft/devtools/time_tools.hpp>
#include <weft/platform/device_state.hpp>
#include <weft/sim/profile.hpp>
#include <weft/ui/ui.hpp>

namespace weft::detail {
namespace {

bool presses_both_sticks(const DeviceEvent& event, const Devices& devices) {
    const auto* press = std::get_if<PadButtonEvent>(&event);
    if (press == nullptr || !press->down) return false;
    return (press->button == PadButton::LeftStick && devices.held(PadButton::RightStick, press->pad)) ||
           (press->button == PadButton::RightStick && devices.held(PadButton::LeftStick, press->pad));
}

} // namespace

struct Tooling::Parts {
    explicit Parts(Simulation& game) : simulation(&game), devtools(game) {}

    [[nodiscard]] AppControl& control() const { return simulation->view().resource<AppControl>(); }
    void obey_control() {
        DevtoolsControl& wanted = control().devtools;
        wanted.open = wanted.open && wanted.enabled;
        devtools.set_open(wanted.open);
    }

    Simulation* simulation;
    const Transport* transport = nullptr;
    Devtools devtools;
};

bool devtools_built() {
    return true;
}

Tooling::Tooling(Simulation& simulation, Ticker& ticker, Profile& profile, const RunPlan& plan)
    : parts_(std::make_unique<Parts>(simulation)) {
    parts_->transport = &ticker.transport();
    add_timeline_tools(parts_->devtools, ticker.transport());
    add_profiler_tool(parts_->devtools, profile, ticker.transport(), [&]() -> Result<std::string> {
        const std::string trace = profile.chrome_trace(plan.options.title);
        const Result<std::filesystem::path> path =
            write_run_file(plan.options, trace_file, std::as_bytes(std::span(trace)));
        if (!path) return path.error();
        return path->string();
    });
}

Tooling::~Tooling() = default;

Devtools* Tooling::devtools() {
    return &parts_->devtools;
}

bool Tooling::handle(const DeviceEvent& event) {
    DevtoolsControl& wanted = parts_->control().devtools;
    const auto* key = std::get_if<KeyEvent>(&event);
    const bool by_key = key != nullptr && key->down && key->key == wanted.key;
    const bool by_pad = wanted.key && presses_both_sticks(event, parts_->simulation->view().resource<Devices>());
    const bool toggles = wanted.enabled && (by_key || by_pad);
    if (toggles && (by_pad || !key->repeat)) {
        wanted.open = !wanted.open;
        // Whoever opens them by pad may have nothing else to work them with.
        parts_->devtools.set_navigation(by_pad);
    }
    parts_->obey_control();
    if (toggles) return true;
    const bool taken = parts_->devtools.handle(event);
    wanted.open = parts_->devtools.is_open();
    return taken;
}

void Tooling::before_ticks() {
    parts_->devtools.before_ticks();
}

void Tooling::before_picture() {
    parts_->obey_control();
    const AppControl& control = parts_->control();
    parts_->devtools.before_picture({.paused = control.paused || parts_->transport->paused || control.time_scale == 0,
                                     .replaying = control.replaying});
}

void Tooling::end_frame() {
    parts_->obey_control();
    parts_->devtools.end_frame();
    parts_->control().devtools.open = parts_->devtools.is_open();
}

std::optional<Rect> Tooling::typing_area() {
    return parts_->devtools.is_open() ? parts_->devtools.ui().typing_area() : std::nullopt;
}

} // namespace weft::detail

#else

namespace weft::detail {

struct Tooling::Parts {};

bool devtools_built() {
    return false;
}

Tooling::Tooling(Simulation& /*simulation*/, Ticker& /*ticker*/, Profile& /*profile*/, const RunPlan& /*plan*/) {}
Tooling::~Tooling() = default;

Devtools* Tooling::devtools() {
    return nullptr;
}

bool Tooling::handle(const DeviceEvent& /*event*/) {
    return false;
}

void Tooling::before_ticks() {}
void Tooling::before_picture() {}
void Tooling::end_frame() {}

std::optional<Rect> Tooling::typing_area() {
    return std::nullopt;
}

} // namespace weft::detail

#endif
