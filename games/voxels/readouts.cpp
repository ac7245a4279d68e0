// How far the land has loaded, and the figures behind F3.

#include "building.hpp"
#include "creatures.hpp"
#include "day.hpp"
#include "player.hpp"
#include "view.hpp"

namespace voxels {
namespace {

/// Shows from when the land around the eye is missing until all that is in range has come. Play goes on behind it.
class LoadingDisplay {
public:
    void update(const Canvas3& picture, const State<Screen>& screen, Ui& ui) {
        const voxel::StreamStats& land = picture.stats.land;
        loading_ = land.columns_ready < land.columns_wanted && (loading_ || land.ready_distance < voxel::chunk_side);
        if (!loading_) return;
        const float clear_of_hotbar = screen.current == Screen::Playing ? -110 : -36;
        const auto panel = ui.panel(
            "loading",
            {.anchor = weft::Anchor::Bottom, .offset = {0, clear_of_hotbar}, .width = 360, .background = false});
        ui.label(concat("Shaping the land: ", land.columns_ready * 100 / land.columns_wanted, '%'), {.size = 18});
        ui.progress_bar("", land.fraction(), {.width = 360});
    }

private:
    bool loading_ = false;
};

std::string tenths(double number) {
    const double count = math::round(math::abs(number) * 10);
    const auto whole = static_cast<std::int64_t>(count);
    return concat(number < 0 && whole > 0 ? "-" : "", whole / 10, '.', whole % 10);
}

class Readout {
public:
    void update(Query<const Transform3, const FirstPerson> players, Query<With<Creature>> creatures, const Voxels& land,
                const Day& day, const Viewer& viewer, const Detail& detail, const Overlays& overlays,
                const Canvas3& picture, const FrameTime& frame, Canvas& canvas) {
        seconds_ = math::lerp(seconds_, frame.real_dt, math::min(4 * frame.real_dt, 1.0F));
        if (!overlays.readout) return;
        const DVec3 feet = players.get<Transform3>(players.single()).position;
        const FirstPerson& head = players.get<FirstPerson>(players.single());
        const int minutes = math::to_int(day.hour() * 60);
        const std::optional<voxel::BlockHit> hit = aim(land, viewer.eye);
        const weft::RenderStats3& stats = picture.stats;
        constexpr std::array qualities{"automatic", "low", "medium", "high"};

        const std::array lines{
            concat(math::round_to_int(1000 * seconds_), " ms a frame, ",
                   qualities[static_cast<std::size_t>(detail.quality)], " quality", stats.software ? ", no GPU" : ""),
            concat("at ", tenths(feet.x), ',', tenths(feet.y), ',', tenths(feet.z), "   look ",
                   math::round_to_int(math::degrees(head.yaw)), ',', math::round_to_int(math::degrees(head.pitch))),
            concat("seed ", land.terrain().seed, ", day ", day.number(), ", ", minutes / 60, ':', minutes % 60 / 10,
                   minutes % 10),
            concat(stats.chunks_drawn, " chunks, ", stats.triangles / 1000, "k triangles, ", stats.draw_calls,
                   " draw calls"),
            concat(land.stats().edited_chunks, " chunks edited, ", creatures.count(), " creatures"),
            hit ? concat(hit->block.name(), " at ", hit->cell.x, ',', hit->cell.y, ',', hit->cell.z)
                : "nothing in reach"};
        canvas.rect({{10, 10}, {380, 22 * static_cast<float>(lines.size()) + 12}},
                    {.color = inks::soil.with_alpha(0.55F), .corner_radius = 6, .space = weft::Space::Screen});
        float y = 5;
        for (const std::string& line : lines) caption(canvas, line, {20, y += 22}, 15, inks::chalk, weft::Align::Start);
    }

private:
    float seconds_ = 0; ///< Of a frame, smoothed.
};

} // namespace

void add_readouts(weft::App& app) {
    app.add_system(Phase::Draw, LoadingDisplay());
    app.add_system(Phase::Draw, Readout());
}

} // namespace voxels
