#pragma once

#include "image_cache.hpp"
#include "shader_file.hpp"

#include <weft/draw/detail/effects.hpp>

#include <set>

namespace weft::detail {

/// A game's shader with its uniforms set. Null if its file has never compiled.
struct ReadyShader {
    gpu::Shader* shader = nullptr;
    std::span<const gpu::Texture* const> images; ///< These follow the engine's own textures.
};

/// The shader files that canvases name. Each is compiled on first use, and again when it changes.
class ShaderCache {
public:
    ShaderCache(gpu::Device device, ImageCache& images, const Assets& assets)
        : device_(std::move(device)), images_(&images), assets_(assets) {}

    /// Every uniform that `use` leaves out is put back as the file has it. The result lasts until the next call.
    [[nodiscard]] ReadyShader prepare(const EffectList& effects, const ShaderUse& use, ShaderRole role);

private:
    struct Entry {
        Live<FileContents> file;
        std::uint32_t version = 0;
        std::optional<ShaderProgram> program;
        std::set<std::string, std::less<>> warned; ///< Of these uniforms, since the last good compile.
    };

    [[nodiscard]] Entry& current(AssetId id, ShaderRole role);
    static void check(Entry& entry, std::string_view name, const UniformValue& value);

    gpu::Device device_;
    ImageCache* images_;
    Assets assets_;
    std::map<std::pair<AssetId, ShaderRole>, Entry> entries_;
    std::array<const gpu::Texture*, most_shader_images> textures_{};
};

} // namespace weft::detail
