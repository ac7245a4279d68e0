#include "mesh_painter.hpp"

#include "mesh_recipe.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace weft::detail::draw3d {
namespace {

/// How far a shader may move vertices before their mesh is culled too soon.
constexpr float displacement_margin = 2;

Cover cover_of(const Material& given, const Material& own) {
    Transparency chosen = given.transparency;
    if (chosen == Transparency::Automatic)
        chosen = given.color.a < 255 && own.transparency != Transparency::Additive ? Transparency::Blended
                                                                                   : own.transparency;
    if (chosen == Transparency::Cutout) return Cover::Cutout;
    if (chosen == Transparency::Blended) return Cover::Blended;
    return chosen == Transparency::Additive ? Cover::Additive : Cover::Opaque;
}

Vec3 glow_of(const Material& material) {
    return linear(material.glow) * limited(material.glow_strength, 0, 1e6F);
}

Box moved_box(const Box& box, const Mat4& matrix) {
    const Vec3 half = absolute(matrix.transform_vector({box.half.x, 0, 0})) +
                      absolute(matrix.transform_vector({0, box.half.y, 0})) +
                      absolute(matrix.transform_vector({0, 0, box.half.z}));
    return {matrix.transform_vector(box.center) + Vec3{matrix.w.x, matrix.w.y, matrix.w.z}, half};
}

MeshInstance instance_of(const Mat4& matrix, const Material& given, const ModelPart& part, bool own_finish) {
    const Mat4 rows = transpose(matrix);
    const Material& own = part.material;
    const Material& finish = own_finish ? own : given;
    return {.rows = {rows.x, rows.y, rows.z},
            .color = with_w(linear(given.color) * linear(own.color), share_of(given.color.a) * share_of(own.color.a)),
            .glow = glow_of(given),
            .roughness = limited(finish.roughness, 0, 1, 1),
            .parameters = given.shader || !own.shader ? given.parameters : own.parameters,
            .texture_scale = given.texture_scale * own.texture_scale,
            .metalness = limited(finish.metalness, 0, 1),
            .cutoff = part.cutoff};
}

} // namespace

void MeshPainter::gather(const Canvas3& canvas, const Viewpoint& view, bool wait,
                         FunctionRef<LocalLight(DVec3)> light_at, RenderStats3& stats) {
    wait_ = wait;
    simple_shading_ = canvas.quality.simple_shading;
    batches_.clear();
    batches_by_look_.clear();
    instances_.clear();
    solid_.clear();
    transparent_.clear();
    for (const MeshCall& call : canvas.calls().meshes)
        if (LoadedModel* model = models_.get(call.mesh, canvas.calls(), wait))
            ++(add(call, *model, view, light_at) ? stats.meshes_drawn : stats.meshes_culled);

    std::ranges::sort(solid_, {},
                      [](const Item& item) { return std::tuple(item.batch, item.distance, item.instance); });
    std::ranges::sort(transparent_, {}, [](const Item& item) { return std::pair(-item.distance, item.instance); });
}

bool MeshPainter::add(const MeshCall& call, LoadedModel& model, const Viewpoint& view,
                      FunctionRef<LocalLight(DVec3)> light_at) {
    const auto& [position, turn, scale, teleports] = call.place;
    if (!math::is_finite(turn.x + turn.y + turn.z + turn.w)) return false;
    const Mat4 matrix = Mat4::from_parts(to_vec3(position - view.eye), normalize(turn), scale);
    const Material& given = call.material;
    bool any_shown = false;
    for (const LoadedPart& part : model.parts) {
        const Material& own = part.source->material;
        const Variant variant{given.shader ? given.shader : own.shader, cover_of(given, own), given.lit && own.lit};
        const bool solid = variant.cover == Cover::Opaque || variant.cover == Cover::Cutout;
        Item item{.bounds = moved_box(part.bounds, matrix), .casts_shadow = solid && call.mesh.casts_shadow};
        if (!is_finite(item.bounds.center) || !is_finite(item.bounds.half)) continue;
        if (variant.file) item.bounds.half += Vec3{1, 1, 1} * displacement_margin;
        item.shown = view.shows(item.bounds);
        if (!item.shown && !item.casts_shadow) continue;

        item.batch = batch_for({.part = std::bit_cast<std::uintptr_t>(&part),
                                .texture = given.texture,
                                .filter = given.texture ? given.filter : ImageFilter::Linear,
                                .variant = variant,
                                .double_sided = given.double_sided || own.double_sided,
                                .mirrored = scale.x * scale.y * scale.z < 0},
                               model, part);
        item.instance = static_cast<std::uint32_t>(instances_.size());
        item.distance = view.distance_to(item.bounds.center);
        instances_.push_back(instance_of(matrix, given, *part.source, static_cast<bool>(model.name)));
        if (item.shown) instances_.back().light = light_at(view.eye + to_dvec3(item.bounds.center));
        (solid ? solid_ : transparent_).push_back(item);
        any_shown = any_shown || item.shown;
    }
    return any_shown;
}

std::uint32_t MeshPainter::batch_for(const Look& look, LoadedModel& model, const LoadedPart& part) {
    const auto place = std::ranges::lower_bound(
        batches_by_look_, look, {}, [&](std::uint32_t batch) -> const Look& { return batches_[batch].look; });
    if (place != batches_by_look_.end() && batches_[*place].look == look) return *place;
    batches_.push_back(make_batch(look, model, part));
    return *batches_by_look_.insert(place, static_cast<std::uint32_t>(batches_.size() - 1));
}

MeshPainter::Batch MeshPainter::make_batch(const Look& look, LoadedModel& model, const LoadedPart& part) {
    const auto own_map = [&](const std::optional<ModelTexture>& texture, Texels texels) {
        return texture ? models_.texture(model, *texture, {.texels = texels, .cheap = simple_shading_}) : nullptr;
    };
    const ModelPart& source = *part.source;
    const Texels colors = look.variant.cover == Cover::Opaque ? Texels::Color : Texels::SeeThrough;
    Batch batch{look, &part, model.closed};
    auto& [color, glow, finish, normal] = batch.maps;
    if (model.placeholder)
        color = &textures_.placeholder();
    else if (look.texture)
        color = textures_.get(look.texture, {.texels = colors, .filter = look.filter, .cheap = simple_shading_}, wait_);
    else
        color = own_map(source.color_texture, colors);
    glow = own_map(source.glow_texture, Texels::Color);
    if (!simple_shading_) {
        finish = own_map(source.finish_texture, Texels::Data);
        normal = own_map(source.normal_texture, Texels::Data);
    }
    return batch;
}

void MeshPainter::draw(const Pass& pass) {
    staged_.clear();
    runs_.clear();
    for (const Item& item : pass.kind == PassKind::Transparent ? transparent_ : solid_) {
        if (pass.kind == PassKind::Shadow ? !item.casts_shadow || !pass.shows(item.bounds) : !item.shown) continue;
        // Each of these shows its back before its front, so it cannot share a call.
        const Look& look = batches_[item.batch].look;
        const bool alone = look.double_sided && look.variant.cover == Cover::Blended;
        if (runs_.empty() || runs_.back().batch != item.batch || alone)
            runs_.push_back({item.batch, static_cast<std::uint32_t>(staged_.size())});
        ++runs_.back().count;
        staged_.push_back(instances_[item.instance]);
    }
    if (runs_.empty()) return;
    buffer_.set(std::as_bytes(std::span(staged_)));
    for (const Run& run : runs_) draw_run(pass, run);
}

void MeshPainter::draw_run(const Pass& pass, const Run& run) {
    const auto& [look, part, closed, maps] = batches_[run.batch];
    Variant variant = look.variant;
    const bool shadow = pass.kind == PassKind::Shadow;
    const bool whole = variant.cover == Cover::Opaque && !variant.file;
    if (shadow && whole) {
        variant = {};
    } else {
        for (std::size_t map = 0; map < maps.size(); ++map) variant.options |= (maps[map] != nullptr ? 1U : 0U) << map;
    }
    gpu::Shader& shader = shaders_->prepare(pass, mesh_recipe, variant);
    shader.set("weft_part_glow", glow_of(part->source->material));

    const std::array textures{pass.shadow_map, maps[0], maps[1], maps[2], maps[3]};
    gpu::Draw draw = pass.draw;
    draw.textures = textures;
    draw.index_count = static_cast<std::uint32_t>(part->mesh.index_count());
    draw.instances = &buffer_;
    draw.first_instance = run.first;
    draw.instance_count = run.count;
    const auto draw_without = [&](gpu::Cull cull) {
        draw.cull = cull;
        device_.draw(shader, part->mesh, draw);
        pass.stats->triangles += std::size_t{draw.index_count} / 3 * run.count;
    };
    const gpu::Cull backs = look.mirrored ? gpu::Cull::Front : gpu::Cull::Back;
    if (look.double_sided && variant.cover == Cover::Blended) {
        draw_without(look.mirrored ? gpu::Cull::Back : gpu::Cull::Front);
        draw_without(backs);
    } else {
        draw_without((shadow ? closed && whole : !look.double_sided) ? backs : gpu::Cull::None);
    }
}

void MeshPainter::end_picture() {
    models_.end_picture();
    textures_.end_picture();
}

} // namespace weft::detail::draw3d
