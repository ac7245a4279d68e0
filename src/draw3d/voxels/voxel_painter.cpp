#include "voxel_painter.hpp"

#include "block_recipe.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace weft::detail::draw3d {
namespace {

/// How far a shader may move vertices before their chunk is culled too soon.
constexpr float displaced_block_margin = 2;
constexpr unsigned all_groups = (1U << voxel::face_count) - 1;

/// How far off plants are drawn. The shadows of plants are drawn as far, so that none is seen to go first.
float plant_reach(const Pass& pass) {
    if (pass.view->orthographic()) return 1e9F;
    return pass.simple_shading ? 40 : 96;
}

float gap_to(const Box& box) {
    const Vec3 gap = absolute(box.center) - box.half;
    return length(Vec3{std::max(gap.x, 0.0F), std::max(gap.y, 0.0F), std::max(gap.z, 0.0F)});
}

/// A bit for each `Face` of which some may be turned to a viewer, given the least and the most of the way to it.
unsigned faces_toward(Vec3 least, Vec3 most) {
    const auto pair = [](float low, float high) { return (low < 0 ? 1U : 0U) | (high > 0 ? 2U : 0U); };
    return pair(least.x, most.x) | pair(least.y, most.y) << 2U | pair(least.z, most.z) << 4U;
}

bool is_two_sided(const Pass& pass, BlockLayer layer) {
    return layer == BlockLayer::Cutout ? !pass.simple_shading && pass.kind != PassKind::Shadow
                                       : layer != BlockLayer::Opaque;
}

} // namespace

VoxelPainter::VoxelPainter(const gpu::Device& device, const Assets& assets, ShaderLibrary& shaders, JobPool& jobs)
    : device_(device), shaders_(&shaders), jobs_(&jobs), tiles_(device, assets), no_attributes_(device, 0, {}) {}

void VoxelPainter::update(const Canvas3& canvas, bool wait, RenderStats3& stats) {
    const Calls& calls = canvas.calls();
    wanted_ = calls.voxels && !canvas.cameras().empty() && is_finite(canvas.cameras().front().place.position);
    if (!wanted_) {
        if (++pictures_without_ > pictures_kept_unused) land_.reset();
        return;
    }
    pictures_without_ = 0;
    options_ = calls.voxel_options;
    light_ = LandLight(calls);
    tiles_.refresh(calls.voxels->types(), canvas.quality.simple_shading, wait);

    Land& land = land_ ? *land_ : land_.emplace(device_, *jobs_);
    const CameraView3& view = canvas.cameras().front();
    const int radius = math::clamp(options_.radius, 0, voxel::StreamOptions::max_radius);
    land.stream.update(*calls.voxels, view.place.position, {radius, options_.upload_bytes, wait},
                       [&](IVec3 chunk, const voxel::ChunkMesh& mesh) { land.meshes.set(chunk, mesh); });
    if (land.meshes.met_unknown_block() && !std::exchange(land.reported_unknown_block, true))
        log::warning("the land has a block that the block types do not name; drawing a placeholder");

    stats.land = land.stream.stats();
    stats.land_mesh_bytes = land.meshes.bytes();
    land.fog.follow(radius, stats.land.ready_distance, wait);
}

std::optional<Fog> VoxelPainter::fog_for(const CameraView3& view, const std::optional<Fog>& fog) const {
    // Without perspective fog goes by depth, which cannot hide an edge.
    if (!wanted_ || !land_ || view.camera.orthographic_height > 0) return fog;
    return land_->fog.applied_to(fog, altitude_of(view.place.position));
}

float VoxelPainter::altitude_of(DVec3 eye) const {
    if (!land_ || land_->meshes.all().empty()) return 0;
    float highest = 0;
    for (const StoredChunk& chunk : land_->meshes.all())
        highest = std::max(highest, static_cast<float>(chunk.place.y * voxel::chunk_side) + chunk.bounds.center.y +
                                        chunk.bounds.half.y);
    return static_cast<float>(math::clamp(eye.y - static_cast<double>(highest), 0.0, 1e6));
}

LocalLight VoxelPainter::light_at(DVec3 place) const {
    return wanted_ && land_ ? light_.at(place, land_->stream) : LocalLight{};
}

// Any sky light at all means that the outdoors may be in sight.
float VoxelPainter::air_light_at(DVec3 eye) const {
    return std::min(light_at(eye).sky * 16, 1.0F);
}

void VoxelPainter::gather(const Viewpoint& view, RenderStats3& stats) {
    placed_.clear();
    if (!wanted_ || !land_ || tiles_.texture() == nullptr) return;
    const IVec3 cell = floor_to_int(view.eye);
    eye_cell_ = to_vec3(IVec3{cell.x % land_period, cell.y % land_period, cell.z % land_period});
    eye_within_ = to_vec3(view.eye - to_dvec3(cell));
    const Vec3 margin = Vec3{1, 1, 1} * (options_.shader ? displaced_block_margin : 0);
    for (const StoredChunk& chunk : land_->meshes.all()) {
        const Vec3 corner = to_vec3(to_dvec3(chunk.place) * voxel::chunk_side - to_dvec3(cell));
        const Box bounds{corner - eye_within_ + chunk.bounds.center, chunk.bounds.half + margin};
        const Vec3 middle = corner - eye_within_ + Vec3{0.5F, 0.5F, 0.5F} * voxel::chunk_side;
        placed_.push_back({&chunk, corner, bounds, view.distance_to(middle), view.shows(bounds)});
        stats.chunks_drawn += placed_.back().shown ? 1U : 0U;
    }
    std::ranges::sort(placed_, {}, [](const Placed& each) {
        return std::tuple(each.distance, each.corner.x, each.corner.y, each.corner.z);
    });
}

void VoxelPainter::draw(const Pass& pass) {
    if (pass.kind == PassKind::Transparent) return draw_layer(pass, BlockLayer::Water);
    for (const BlockLayer layer : {BlockLayer::Opaque, BlockLayer::Cutout, BlockLayer::Props}) draw_layer(pass, layer);
}

unsigned VoxelPainter::groups_seen(const Pass& pass, BlockLayer layer, const Placed& placed) const {
    const Box& box = placed.bounds;
    if (pass.kind == PassKind::Shadow ? !pass.shows(box) : !placed.shown) return 0;
    if (layer == BlockLayer::Props && gap_to(box) > plant_reach(pass)) return 1U << StoredChunk::post_group;
    if (is_two_sided(pass, layer) || options_.shader) return all_groups;
    if (pass.kind != PassKind::Shadow && !pass.view->orthographic())
        return faces_toward(-box.center - box.half, -box.center + box.half);
    const Vec3 shallower = -Vec3{pass.to_clip.x.z, pass.to_clip.y.z, pass.to_clip.z.z};
    return faces_toward(shallower, shallower);
}

gpu::Shader& VoxelPainter::prepare(const Pass& pass, BlockLayer layer) {
    constexpr std::array covers{Cover::Opaque, Cover::Cutout, Cover::Cutout, Cover::Blended};
    const auto number = static_cast<std::size_t>(layer);
    gpu::Shader& shader = shaders_->prepare(
        pass, block_recipe, {.file = options_.shader, .cover = covers.at(number), .options = 1U << number});
    shader.set("weft_eye_cell", eye_cell_);
    shader.set("weft_eye_within", eye_within_);
    shader.set("weft_last_layer", tiles_.placeholder_layer());
    shader.set("weft_plant_reach", plant_reach(pass));
    shader.set("weft_parameters", options_.parameters);
    light_.send_to(shader);
    return shader;
}

void VoxelPainter::draw_layer(const Pass& pass, BlockLayer layer) {
    if (!land_) return;
    std::array<const gpu::Texture*, 3> textures{pass.shadow_map, nullptr, tiles_.texture()};
    gpu::Draw draw = pass.draw;
    draw.textures = textures;
    draw.indices = &land_->meshes.indices();
    draw.cull = is_two_sided(pass, layer) ? gpu::Cull::None : gpu::Cull::Back;
    // Water yields to the glass or the leaves that it touches.
    if (layer == BlockLayer::Water) {
        draw.depth.bias = 4;
        draw.depth.slope_bias = 0.5F;
    }

    gpu::Shader* shader = nullptr;
    for (std::size_t turn = 0; turn < placed_.size(); ++turn) {
        const Placed& placed = placed_[layer == BlockLayer::Water ? placed_.size() - 1 - turn : turn];
        const StoredChunk& chunk = *placed.chunk;
        const auto starts =
            std::span(chunk.starts).subspan(static_cast<std::size_t>(layer) * voxel::face_count, voxel::face_count + 1);
        if (starts.front() == starts.back()) continue;
        const unsigned groups = groups_seen(pass, layer, placed);
        if (groups == 0) continue;

        if (shader == nullptr) shader = &prepare(pass, layer);
        shader->set("weft_chunk",
                    with_w(placed.corner, static_cast<float>(chunk.lease.first_row * QuadStore::row_length)));
        textures[1] = &chunk.lease.page->texture;
        // Groups that follow one another are one draw.
        std::uint32_t first = starts.front();
        for (std::size_t group = 0; group <= voxel::face_count; ++group) {
            if (group < voxel::face_count && ((groups >> group & 1U) != 0 || starts[group] == starts[group + 1]))
                continue;
            draw.first_index = first * 6;
            draw.index_count = (starts[group] - first) * 6;
            if (draw.index_count > 0) device_.draw(*shader, no_attributes_, draw);
            pass.stats->triangles += draw.index_count / 3;
            if (group < voxel::face_count) first = starts[group + 1];
        }
    }
}

} // namespace weft::detail::draw3d
