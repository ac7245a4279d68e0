// Takes the manual's screenshots: a cottage by day and by night where the first world begins, and a cave nearby.
// It also times the first view at each quality.

#include <voxels/bodies.hpp>
#include <voxels/creatures.hpp>
#include <voxels/flags.hpp>
#include <voxels/player.hpp>
#include <voxels/view.hpp>

#include <weft/assets/assets.hpp>
#include <weft/core/log.hpp>
#include <weft/platform/image.hpp>

#include <chrono>

namespace voxels {
namespace {

/// Cells measured from a doorstep: x to the right of someone who is going in, and z inwards.
struct Site {
    Voxels& land;
    IVec3 origin;
    IVec3 inwards;

    [[nodiscard]] IVec3 at(IVec3 cell) const {
        return origin + IVec3{-inwards.z, 0, inwards.x} * cell.x + above * cell.y + inwards * cell.z;
    }

    void fill(IVec3 first, IVec3 last, std::string_view name) const {
        for (int y = first.y; y <= last.y; ++y)
            for (int z = first.z; z <= last.z; ++z)
                for (int x = first.x; x <= last.x; ++x) land.set(at({x, y, z}), Block(name));
    }
    void set(IVec3 cell, std::string_view name) const { fill(cell, cell, name); }
};

IVec3 ground_at(const Voxels& land, DVec3 point) {
    const IVec3 cell = weft::floor_to_int(point);
    return {cell.x, land.height_at({cell.x, cell.z}), cell.z};
}

std::optional<voxel::BlockHit> glance_at(const Voxels& land, const Outlook& outlook, Vec2 glance) {
    const Vec3 way = weft::rotate({0, 0, -1}, Quat::from_euler(outlook.yaw + glance.x, glance.y));
    return voxel::cast_ray(land, raised(outlook.feet, 1.6F), way, 40);
}

void build_cottage(const Site& site) {
    site.fill({-4, 0, -1}, {4, 8, 7}, "air");
    site.fill({-3, -4, 0}, {3, 0, 6}, "cobblestone");
    site.fill({-3, 1, 0}, {3, 3, 6}, "planks");
    for (int rise = 0; rise <= 4; ++rise) {
        site.fill({rise - 3, 3 + rise, 0}, {3 - rise, 3 + rise, 6}, "planks");
        for (const int side : {rise - 4, 4 - rise}) site.fill({side, 3 + rise, -1}, {side, 3 + rise, 7}, "bricks");
    }
    site.fill({-2, 0, 1}, {2, 3, 5}, "air");
    site.fill({0, 0, 0}, {0, 1, 0}, "air");
    site.set({0, 4, 0}, "glass");
    site.set({0, 4, 1}, "lantern");
    site.fill({2, 4, 4}, {2, 8, 4}, "stone_bricks");
    for (const int side : {-1, 1}) {
        for (const int z : {0, 6}) site.fill({3 * side, 0, z}, {3 * side, 3, z}, "oak_log");
        site.fill({2 * side, 1, 0}, {2 * side, 2, 0}, "glass");
        site.fill({3 * side, 1, 2}, {3 * side, 2, 4}, "glass");
        site.set({2 * side, 0, 3}, "lantern");
        for (const IVec3 post : {IVec3{2 * side, 0, -3}, IVec3{6 * side, 0, 3}}) {
            const IVec3 foot = ground_at(site.land, foot_of(site.at(post)));
            site.land.set(foot, Block("cobblestone"));
            site.land.set(foot + above, Block("torch"));
        }
    }
    for (int z = -6; z < 0; ++z) {
        const IVec3 path = ground_at(site.land, foot_of(site.at({0, 0, z})));
        if (path.y > site.origin.y + 1) continue;
        site.land.set(path, voxel::air);
        site.land.set(path - above, Block("gravel"));
    }
}

/// How good a picture there is from a cave's floor: depth in most directions, a floor to light, and some crystals.
double merit_of_cave(const Voxels& land, const Outlook& outlook) {
    double merit = 0;
    int crystals = 0;
    int floors = 0;
    for (int across = -5; across <= 5; ++across) {
        for (int up = -2; up <= 3; ++up) {
            const Vec2 glance = weft::to_vec2({across, up}) * 0.13F;
            const auto hit = glance_at(land, outlook, glance);
            if (!hit || hit->distance < 3) return 0;
            merit += math::min(hit->distance, 16.0) * (up > 1 ? 2 : 1);
            if (land.types()[hit->block].light > 0) crystals += hit->distance < 7 ? -1 : hit->distance < 22 ? 1 : 0;
            floors += hit->normal == above && hit->cell.y == math::floor_to_int(outlook.feet.y) - 1 ? 1 : 0;
        }
    }
    return merit + 60 * math::min(crystals, 4) + 10 * math::min(floors, 18);
}

Outlook find_cave(const Voxels& land, IVec3 around) {
    Outlook best;
    double most = 0;
    for (int z = around.z - 64; z <= around.z + 64; z += 3) {
        for (int x = around.x - 64; x <= around.x + 64; x += 3) {
            for (IVec3 cell{x, 4, z}; cell.y < land.terrain().sea_level - 12; ++cell.y) {
                if (land.get(cell) || land.get(cell + above) || !land.type_at(cell - above).solid) continue;
                for (int eighth = 0; eighth < 8; ++eighth) {
                    const Outlook outlook{foot_of(cell), static_cast<float>(eighth) * math::tau / 8, -0.08F};
                    const double merit = merit_of_cave(land, outlook);
                    if (merit <= most) continue;
                    most = merit;
                    best = outlook;
                }
            }
        }
    }
    return best;
}

/// The best of a few, once all the land has loaded.
void time_a_frame(const std::filesystem::path& assets, Quality quality, std::string_view name) {
    weft::App app({.title = title, .headless = true});
    app.assets().add_root(assets);
    add_game(app, {.beginning = Beginning{.screen = Screen::Playing}, .quality = quality});
    auto best = std::chrono::milliseconds::max();
    for (int frame = 0; frame < 4; ++frame) {
        const auto began = std::chrono::steady_clock::now();
        app.step();
        if (const weft::Result<weft::Image> picture = app.screenshot(); !picture) throw weft::Error(picture.error());
        best = math::min(best, duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began));
    }
    weft::log::info(name, ": ", best.count(), " ms for ", app.view().resource<Canvas3>().stats.triangles, " triangles");
}

class Photographer {
public:
    Photographer(const std::filesystem::path& assets, std::filesystem::path folder) : folder_(std::move(folder)) {
        app_.assets().add_root(assets);
        add_game(app_, {.beginning = Beginning{.screen = Screen::Playing}, .quality = Quality::High});
        app_.inject(weft::ResizeEvent{{960, 540}});
        // Until the hints have gone.
        app_.step(1000);
    }

    void visit_the_cottage() {
        Voxels land(app_.simulation());
        const Outlook start = find_outlook(land);
        const auto before = [&](float ahead, float right) {
            const Vec3 offset = ahead_of(start.yaw) * ahead + ahead_of(start.yaw - math::pi / 2) * right;
            return ground_at(land, start.feet + weft::to_dvec3(offset));
        };
        const Vec3 inwards = ahead_of(math::round(start.yaw / (math::pi / 2) + 0.1F) * math::pi / 2);
        build_cottage({land, before(14, -7), {math::round_to_int(inwards.x), 0, math::round_to_int(inwards.z)}});
        const std::array herd{before(7.5F, -1), before(11, 4.5F)};
        const Outlook aloft{raised(start.feet, 1.5F), start.yaw, -0.04F};
        take("voxels_day.png", aloft, 15.5F, herd);
        take("voxels_night.png", aloft, 19.6F, herd);
    }

    void visit_a_cave() {
        Voxels land(app_.simulation());
        const Outlook cave = find_cave(land, weft::floor_to_int(find_outlook(land).feet));
        const auto floor_at = [&](Vec2 glance) {
            const auto hit = glance_at(land, cave, glance);
            if (!hit) throw weft::Error("there is no cave near where the first world begins");
            IVec3 cell = hit->cell + hit->normal;
            while (!land.type_at(cell - above).solid) --cell.y;
            return cell;
        };
        for (const Vec2 glance : {Vec2{0.55F, -0.2F}, {-0.6F, -0.3F}, {0.4F, 0}, {-0.3F, 0}, {-0.6F, 0.05F}})
            land.set(floor_at(glance), Block("torch"));
        const std::array herd{floor_at({-0.3F, -0.27F})};
        take("voxels_cave.png", cave, 12, herd);
    }

private:
    void take(std::string_view file, const Outlook& outlook, float hour, std::span<const IVec3> herd) {
        World& world = app_.world();
        for (auto [entity] : world.query<With<Creature>>()) world.destroy(entity);
        const Commands commands(world);
        float turn = 2.7F;
        for (const IVec3 cell : herd)
            spawn_creature(commands, foot_of(cell),
                           {.until = 100'000, .yaw = outlook.yaw + std::exchange(turn, -turn)});
        commands.apply();

        const Entity player = world.query<With<Player>>().single();
        world.get<Transform3>(player).teleport(outlook.feet);
        world.get<Body>(player).flying = true;
        world.get<Body>(player).grounded = false;
        world.get<FirstPerson>(player).yaw = outlook.yaw;
        world.get<FirstPerson>(player).pitch = outlook.pitch;
        world.resource<Day>().hours = static_cast<double>(hour);
        app_.step(40);
        weft::save_png(app_.screenshot().value(), folder_ / file).value();
    }

    weft::App app_{{.title = title, .headless = true}};
    std::filesystem::path folder_;
};

} // namespace
} // namespace voxels

int main(int argc, char** argv) try {
    if (argc != 3) throw weft::Error("usage: voxels_photographer ASSETS-FOLDER PICTURE-FOLDER");
    voxels::Photographer photographer(argv[1], argv[2]);
    photographer.visit_the_cottage();
    photographer.visit_a_cave();
    voxels::time_a_frame(argv[1], voxels::Quality::Low, "low");
    voxels::time_a_frame(argv[1], voxels::Quality::Medium, "medium");
    voxels::time_a_frame(argv[1], voxels::Quality::High, "high");
    return 0;
} catch (const std::exception& error) {
    weft::log::error(error.what());
    return 1;
}
