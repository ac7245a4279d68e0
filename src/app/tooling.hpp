#pragma once

#include "ticker.hpp"

#include <weft/core/rect.hpp>
#include <weft/platform/device_event.hpp>

#include <memory>

namespace weft {
class Devtools;
}

namespace weft::detail {

class Profile;
struct NetworkLog;
struct ReloadNotice;

/// Whether the engine was built with WEFT_DEVTOOLS.
[[nodiscard]] bool devtools_built();

/// Joins the developer's tools to an app. In a build without them it does nothing.
class Tooling {
public:
    /// All four must outlive it, and the view must have its resources.
    Tooling(Simulation& simulation, Ticker& ticker, Profile& profile, const RunPlan& plan);
    Tooling(const Tooling&) = delete;
    Tooling& operator=(const Tooling&) = delete;
    ~Tooling();

    [[nodiscard]] Devtools* devtools();

    /// True if the game should not see the event.
    bool handle(const DeviceEvent& event);
    void before_ticks();
    /// In a match, nothing is `pausable`.
    void before_picture(bool pausable);
    void end_frame();
    /// The caret of a tool's field that is being typed in, in the window's pixels.
    [[nodiscard]] std::optional<Rect> typing_area();

    /// The log must outlive it. If `shown`, it takes the timeline's place.
    void add_network_window(const NetworkLog& log, bool shown);

    /// Opens what the tools of the build before a code reload had open.
    void take_over(Tooling& old);
    void show(const ReloadNotice& notice);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace weft::detail
