#include "bequest.hpp"
#include "loop.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {

void App::create(const AppOptions& options, int argc, const char* const* argv) {
    loop_ = new Loop(detail::suit_to_host(detail::read_command_line(options, argc, argv)));
}

App::~App() {
    delete loop_;
}

Simulation& App::simulation() {
    return loop_->simulation();
}

Devtools* App::devtools() {
    return loop_->devtools();
}

void App::bind_control(int player, ActionId action, const Control& control) {
    auto& bindings = view().resource<Bindings>();
    bindings.bind(action, control, player);
    bindings.apply(view().resource<Actions>());
}

int App::run() {
    return loop_->run();
}

void App::step(int frames) {
    for (int frame = 0; frame < frames; ++frame) loop_->frame(std::nullopt);
}

void App::step_seconds(double seconds) {
    if (!(seconds >= 0)) throw Error(concat("a frame cannot last ", seconds, " seconds"));
    // Rounded up, so that n / rate seconds is n whole ticks. The clock gives up anything near the upper bound.
    const std::chrono::duration<double> elapsed(std::min(seconds, 1e9));
    loop_->frame(std::chrono::ceil<std::chrono::nanoseconds>(elapsed));
}

void App::inject(DeviceEvent event) {
    loop_->inject(std::move(event));
}

Result<Image> App::screenshot() {
    return loop_->screenshot();
}

} // namespace weft
