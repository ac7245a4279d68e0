#include <weft/app/three_d.hpp>

#include "../online/delayed_input.hpp"
#include "camera_rig3.hpp"
#include "layer.hpp"
#include "look.hpp"
#include "painter3.hpp"

#include <weft/app/app.hpp>
#include <weft/core/text.hpp>
#include <weft/draw3d/renderer3.hpp>
#include <weft/scene/systems.hpp>

#include <algorithm>

namespace weft {
namespace detail {
namespace {

class RenderedLayer3 final : public Layer3 {
public:
    explicit RenderedLayer3(Simulation& simulation) : simulation_(&simulation) {}

    void begin_frame() override {
        canvas().clear();
        canvas().set_size(flat_canvas().size());
    }

    void draw(Renderer& flat) override {
        if (!has_picture()) return flat.draw(flat_canvas());
        flat.draw(flat_canvas(),
                  [&](const gpu::Target* target, gpu::Region region) { render(flat, {target, region}); });
    }

    [[nodiscard]] Result<Image> capture(Renderer& flat) override {
        if (!has_picture()) return flat.capture(flat_canvas());
        return flat.capture(flat_canvas(), [&](const gpu::Target* target, gpu::Region region) {
            render(flat, {.target = target, .viewport = region, .wait = true});
        });
    }

    [[nodiscard]] std::size_t command_count() const override { return canvas().command_count(); }

    [[nodiscard]] std::string report() const override {
        if (!renderer_)
            return concat("3D: nothing was drawn; the last frame made ", command_count(), " canvas calls\n");
        const RenderStats3& last = canvas().stats;
        return concat("3D: ", last.draw_calls, " of those draw calls, for ", last.triangles, " triangles in ",
                      last.meshes_drawn, " meshes and ", last.chunks_drawn, " chunks; ", last.meshes_culled,
                      " meshes were culled\n");
    }

private:
    [[nodiscard]] Canvas3& canvas() const { return simulation_->view().resource<Canvas3>(); }
    [[nodiscard]] const Canvas& flat_canvas() const { return simulation_->view().resource<Canvas>(); }

    [[nodiscard]] bool has_picture() {
        if (canvas().cameras().empty()) canvas().stats = {.software = canvas().stats.software};
        return !canvas().cameras().empty();
    }

    void render(const Renderer& flat, const RenderOptions3& options) {
        if (!renderer_) renderer_.emplace(flat.device(), simulation_->assets(), simulation_->jobs());
        canvas().stats = renderer_->draw(canvas(), options);
    }

    Simulation* simulation_;
    std::optional<Renderer3> renderer_; ///< Made for the first picture that has a view.
};

void set_clock3(const Time& time, const FrameTime& frame, Canvas3& canvas) {
    canvas.seconds = std::max(static_cast<double>(time.tick) - 1 + static_cast<double>(frame.alpha), 0.0) / time.rate;
}

} // namespace
} // namespace detail

void add_3d(App& app) {
    World& view = app.view();
    if (view.try_resource<Canvas3>() != nullptr) return;
    view.resource<detail::OptIn3>().adopt(std::make_unique<detail::RenderedLayer3>(app.simulation()));
    view.insert_resource(Canvas3()).set_size(view.resource<Canvas>().size());
    if (view.try_resource<LookControls>() == nullptr) view.insert_resource(LookControls());
    view.resource<Interpolation>().include_3d();

    add_scene_systems3(app.simulation());
    app.add_system<detail::set_clock3>(Phase::Frame, {.priority = first_priority, .name = "weft::clock3"});
    app.add_system(Phase::Draw, detail::CameraRig3(), {.priority = first_priority, .name = "weft::cameras3"});
    app.add_system(Phase::Draw, detail::Painter3(), {.priority = first_priority, .name = "weft::draw3"});
}

void add_first_person(App& app, ActionId look, int players) {
    if (players < 1 || players > max_players)
        throw Error(concat("add_first_person was given ", players, " players; give from 1 to ", max_players));
    add_3d(app);
    add_first_person(app.simulation(), look);
    World& view = app.view();
    for (int player = 0; player < players; ++player) view.resource<Actions>().declare(look, ActionKind::Motion, player);
    view.insert_resource(detail::LookAction{look, players});
    view.insert_resource(detail::DelayedInput());
    // After the game's own, which may pause it.
    app.add_system<detail::gather_look>(Phase::Controls, {.priority = last_priority, .name = "weft::look"});
}

} // namespace weft
