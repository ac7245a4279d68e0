#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/core/mat.hpp>
#include <weft/core/result.hpp>
#include <weft/gpu/texture.hpp>
#include <weft/platform/image.hpp>
#include <weft/scene/mesh.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace weft {

struct Vertex3 {
    Vec3 position;
    Vec3 normal{0, 1, 0};
    Vec2 uv; ///< (0, 0) is the top left of a texture.
    Color color = colors::white;
};

/// One of a model's images, and how it is sampled.
struct ModelTexture {
    std::size_t image = 0;
    ImageFilter filter = ImageFilter::Linear;
    gpu::Wrap wrap_u = gpu::Wrap::Repeat;
    gpu::Wrap wrap_v = gpu::Wrap::Repeat;
};

/// Triangles of one material. Their fronts are anticlockwise.
struct ModelPart {
    std::vector<Vertex3> vertices;
    std::vector<std::uint32_t> indices;
    Material material; ///< Its `Automatic` is opaque, and its texture is not used.
    float cutoff = 0.5F;
    std::optional<ModelTexture> color_texture;
    std::optional<ModelTexture> glow_texture;
    std::optional<ModelTexture> finish_texture; ///< Its green multiplies the roughness, and its blue the metalness.
    std::optional<ModelTexture> normal_texture;
};

/// Static geometry in memory, with every node's transform already applied.
struct Model {
    std::vector<ModelPart> parts;
    std::vector<Image> images;
};

[[nodiscard]] Model make_model(Primitive primitive);

/// Gives the bytes of a file that a model names, by its path from the model's folder.
using ReadBeside = FunctionRef<Result<std::vector<std::byte>>(std::string_view path)>;

/// Decodes the default scene of a .gltf or .glb file, whichever the bytes are. An error starts with `name`.
[[nodiscard]] Result<Model> decode_model(std::span<const std::byte> bytes, std::string_view name, ReadBeside read);
[[nodiscard]] Result<Model> load_model(const std::filesystem::path& path);

} // namespace weft
