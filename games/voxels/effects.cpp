// The outline of the block that is aimed at, and the chips that fly from one that breaks.

#include "building.hpp"
#include "view.hpp"

#include <weft/platform/image.hpp>

#include <map>

namespace voxels {
namespace {

constexpr Vec3 chip_size{0.125F, 0.125F, 0.125F};

void outline_the_aim(const Voxels& land, const Viewer& viewer, const Overlays& overlays, Canvas3& canvas) {
    const std::optional<voxel::BlockHit> hit = aim(land, viewer.eye);
    if (!hit || !overlays.hud) return;
    const voxel::Look look = land.types()[hit->block].look;
    const Vec3 size = look == voxel::Look::Post    ? Vec3{0.2F, 0.7F, 0.2F}
                      : look == voxel::Look::Cross ? Vec3{0.75F, 0.8F, 0.75F}
                                                   : Vec3{1, 1, 1};
    // A little larger, or the block's own faces would hide it.
    canvas.wire_box({raised(foot_of(hit->cell), size.y / 2), {}, size + Vec3{0.01F, 0.01F, 0.01F}},
                    {.color = inks::soil.with_alpha(0.85F), .width = 2});
}

/// A cube whose faces each show a different patch of the block's side.
weft::Model chip_model(const BlockType& type, int tile_size, IVec2 sheet) {
    const int across = math::max(sheet.x / tile_size, 1);
    const int tile = type.tiles[static_cast<std::size_t>(voxel::Face::North)];
    const Vec2 corner = weft::to_vec2({tile % across, tile / across});
    weft::Model model = weft::make_model(weft::Primitive::Cube);
    for (weft::Vertex3& vertex : model.parts.front().vertices) {
        const Vec2 patch{0.375F + 0.125F * vertex.normal.x, 0.5F + 0.2F * (vertex.normal.y + vertex.normal.z)};
        vertex.uv = (corner + patch + vertex.uv / 4) * static_cast<float>(tile_size) / weft::to_vec2(sheet);
    }
    return model;
}

class Chips {
public:
    void start(const Voxels& land, const weft::Assets& assets, Canvas3& canvas) {
        const voxel::BlockSheet& sheet = land.types().sheet();
        const weft::Result<std::filesystem::path> file = assets.find(sheet.image);
        // The renderer reports a sheet that is missing or broken.
        const weft::Result<weft::Image> image = file ? weft::load_image(*file) : file.error();
        if (!image) return;
        for (const BlockType& type : land.types().all()) {
            models_[type.block] = concat("chip of ", type.block.name());
            canvas.set_model(models_[type.block], chip_model(type, sheet.tile_size, image->size()));
        }
    }

    void update(EventReader<Happening> happenings, const Voxels& land, const FrameTime& frame, Canvas3& canvas) {
        for (const Happening& happening : happenings)
            if (const auto model = models_.find(happening.block);
                happening.what == What::Break && model != models_.end())
                scatter(model->second, happening.where);

        const weft::Material material{.texture = land.types().sheet().image,
                                      .filter = weft::ImageFilter::Nearest,
                                      .roughness = 1,
                                      .transparency = weft::Transparency::Cutout};
        std::erase_if(chips_, [&](Chip& chip) { return (chip.seconds -= frame.dt) <= 0; });
        for (Chip& chip : chips_) {
            chip.velocity.y -= 20 * frame.dt;
            const voxel::Moved moved = voxel::move_box(land, {chip.place, chip_size}, chip.velocity * frame.dt);
            chip.place = moved.center;
            if (moved.blocked.y != 0) chip.velocity = chip.velocity * Vec3{0.5F, -0.3F, 0.5F};
            const Vec3 size = chip_size * math::min(3 * chip.seconds, 1.0F);
            canvas.mesh({.model = chip.model, .casts_shadow = false}, {chip.place, chip.rotation, size}, material);
        }
    }

private:
    struct Chip {
        AssetId model;
        DVec3 place;
        Quat rotation;
        Vec3 velocity;
        float seconds = 0;
    };

    void scatter(AssetId model, DVec3 where) {
        for (int count = 0; count < 14; ++count) {
            const Vec3 way = random_.direction3();
            chips_.push_back({model, where + weft::to_dvec3(way * 0.35F), Quat::looking(way),
                              way * 2 + Vec3{0, 2.5F, 0}, random_.range(0.5F, 1.0F)});
        }
    }

    std::map<Block, AssetId> models_;
    std::vector<Chip> chips_;
    Random random_;
};

} // namespace

void add_effects(weft::App& app) {
    app.add_system<outline_the_aim>(Phase::Draw, {.when = weft::in_state(Screen::Playing)});
    app.add_system(Phase::Draw, Chips());
}

} // namespace voxels
