#pragma once

#include "models/model_files.hpp"
#include "pass.hpp"
#include "textures.hpp"

#include <weft/gpu/mesh.hpp>

namespace weft::detail::draw3d {

/// What differs among the meshes of one draw call.
struct MeshInstance {
    std::array<Vec4, 3> rows; ///< Of its matrix, from the eye.
    Vec4 color;
    Vec3 glow;
    float roughness = 0;
    Vec4 parameters;
    LocalLight light;
    Vec2 texture_scale;
    float metalness = 0;
    float cutoff = 0;
};

struct LoadedPart {
    const ModelPart* source = nullptr;
    gpu::Mesh mesh;
    Box bounds;
};

struct LoadedModel {
    std::shared_ptr<const Model> source;
    std::vector<LoadedPart> parts;
    std::map<std::pair<std::size_t, Sampling>, std::optional<gpu::Texture>> textures;
    AssetId name;        ///< None, for a primitive.
    bool closed = false; ///< Whether it is known to have no holes, so that its backs add nothing to a shadow.
    bool placeholder = false;
    std::uint64_t last_used = 0;
};

/// Primitives and models on the GPU.
class ModelCache {
public:
    ModelCache(gpu::Device device, const Assets& assets) : device_(std::move(device)), files_(assets) {}

    /// Null while it loads, and a placeholder if it has never been good. It holds until `end_picture`.
    [[nodiscard]] LoadedModel* get(const Mesh& mesh, const Calls& calls, bool wait);
    /// Null for an image that the GPU cannot hold.
    [[nodiscard]] const gpu::Texture* texture(LoadedModel& model, const ModelTexture& texture, Sampling sampling);
    /// Lets go of what has long been unused.
    void end_picture();

private:
    [[nodiscard]] LoadedModel upload(std::shared_ptr<const Model> model) const;

    gpu::Device device_;
    ModelFiles files_;
    std::map<Primitive, LoadedModel> primitives_;
    std::map<AssetId, LoadedModel> models_;
    std::optional<LoadedModel> placeholder_;
    std::uint64_t picture_ = 1;
};

} // namespace weft::detail::draw3d
