#include "tooling.hpp"

#if WEFT_DEVTOOLS

#include <weft/app/app_control.hpp>
#include <weft/devtools/detail/network_tool.hpp>
#include <weft/devtools/detail/time_tools.hpp>
#include <weft/devtools/devtools.hpp>
#include <weft/sim/detail/profile.hpp>
#include <weft/ui/ui.hpp>

#include <set>

namespace weft::detail {
namespace {

/// Both sticks of one pad, pressed in.
class StickChord {
public:
    bool is_completed_by(const DeviceEvent& event) {
        if (std::holds_alternative<FocusLostEvent>(event) || std::holds_alternative<PadConnectionEvent>(event))
            held_.clear();
        const auto* change = std::get_if<PadButtonEvent>(&event);
        if (change == nullptr || (change->button != PadButton::LeftStick && change->button != PadButton::RightStick))
            return false;
        if (!change->down) {
            held_.erase({change->pad, change->button});
            return false;
        }
        held_.emplace(change->pad, change->button);
        return held_.contains({change->pad, PadButton::LeftStick}) &&
               held_.contains({change->pad, PadButton::RightStick});
    }

private:
    std::set<std::pair<int, PadButton>> held_;
};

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
    const TimeControl* time_control = nullptr;
    Devtools devtools;
    StickChord chord;
};

bool devtools_built() {
    return true;
}

Tooling::Tooling(Simulation& simulation, Ticker& ticker, Profile& profile, const RunPlan& plan)
    : parts_(std::make_unique<Parts>(simulation)) {
    parts_->time_control = &ticker.time_control();
    add_timeline_tools(parts_->devtools, ticker.time_control());
    add_profiler_tool(parts_->devtools, profile, ticker.time_control(), [&]() -> Result<std::string> {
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
    const bool by_pad = parts_->chord.is_completed_by(event) && wanted.key;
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

void Tooling::before_picture(bool pausable) {
    parts_->obey_control();
    const AppControl& control = parts_->control();
    const bool paused = control.paused || parts_->time_control->paused || control.time_scale == 0;
    parts_->devtools.before_picture({.paused = pausable && paused, .replaying = control.replaying});
}

void Tooling::add_network_window(const NetworkLog& log, bool shown) {
    add_network_tool(parts_->devtools, log);
    if (!shown) return;
    parts_->devtools.show("Network");
    parts_->devtools.show("Timeline", false);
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
void Tooling::before_picture(bool /*pausable*/) {}
void Tooling::add_network_window(const NetworkLog& /*log*/, bool /*shown*/) {}
void Tooling::end_frame() {}

std::optional<Rect> Tooling::typing_area() {
    return std::nullopt;
}

} // namespace weft::detail

#endif
