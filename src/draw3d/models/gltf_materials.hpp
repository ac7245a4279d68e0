#pragma once

#include "gltf_file.hpp"

#include <map>

namespace weft::detail::draw3d {

/// From glTF's linear channels.
[[nodiscard]] Color encode_color(Vec4 linear);

/// Makes one part of a model for each material that is used, with the images that it needs.
class GltfMaterials {
public:
    struct Use {
        std::size_t part = 0;
        // A vertex has one pair of texture coordinates, so those of the material's first texture serve for all.
        int uv_set = 0;
        Affine2 uv_transform;
    };

    GltfMaterials(const GltfFile& file, Model& model) : file_(&file), model_(&model) {}

    /// Below zero is glTF's default material.
    [[nodiscard]] const Use& use(int material, GltfPlace user);

private:
    void read(const tinygltf::Material& source, GltfPlace place, ModelPart& part, Use& use);
    [[nodiscard]] ModelTexture texture(int index, GltfPlace user);

    const GltfFile* file_;
    Model* model_;
    std::map<int, Use> uses_;
    std::map<int, std::size_t> images_;
    std::size_t pixels_ = 0;
};

} // namespace weft::detail::draw3d
