#include "tooling.hpp"

#if WEFT_DEVTOOLS

#include <weft/app/app_control.hpp>
#include <weft/devtools/devtools.hpp>

namespace weft::detail {

struct Tooling::Parts {
    explicit Parts(Simulation& game) : simulation(&game), devtools(game) {}

    [[nodiscard]] AppControl& control() const { return simulation->view().resource<AppControl>(); }
    void obey_control() {
        DevtoolsControl& wanted = control().devtools;
        wanted.open = wanted.open && wanted.enabled;
        devtools.set_open(wanted.open);
    }

    Simulation* simulation;
    Devtools devtools;
};

bool devtools_built() {
    return true;
}

Tooling::Tooling(Simulation& simulation, [[maybe_unused]] Ticker& ticker, [[maybe_unused]] const RunPlan& plan)
    : parts_(std::make_unique<Parts>(simulation)) {}

Tooling::~Tooling() = default;

Devtools* Tooling::devtools() {
    return &parts_->devtools;
}

bool Tooling::handle(const DeviceEvent& event) {
    DevtoolsControl& wanted = parts_->control().devtools;
    const auto* key = std::get_if<KeyEvent>(&event);
    const bool toggles = wanted.enabled && key != nullptr && key->down && key->key == wanted.key;
    if (toggles && !key->repeat) wanted.open = !wanted.open;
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
    parts_->devtools.before_picture(
        {.paused = control.paused || control.time_scale == 0, .replaying = control.replaying});
}

void Tooling::end_frame() {
    parts_->obey_control();
    parts_->devtools.end_frame();
    parts_->control().devtools.open = parts_->devtools.is_open();
}

} // namespace weft::detail

#else

namespace weft::detail {

struct Tooling::Parts {};

bool devtools_built() {
    return false;
}

Tooling::Tooling(Simulation& /*simulation*/, Ticker& /*ticker*/, const RunPlan& /*plan*/) {}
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

} // namespace weft::detail

#endif
