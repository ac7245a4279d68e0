#pragma once

#include "pass.hpp"
#include "shader_file.hpp"

#include <weft/gpu/shader.hpp>

#include <map>

namespace weft::detail::draw3d {

/// A painter's GLSL, written as glsl.hpp tells. It must outlive the library, which knows it by its address.
struct Recipe {
    std::string_view name;
    std::string_view vertex;
    std::string_view fragment;
    std::span<const char* const> samplers; ///< They follow the shadow map among a draw's textures.
    std::span<const char* const> options;  ///< The macro that each bit of `Variant::options` defines.
};

/// How a surface covers what is behind it.
enum class Cover : std::uint8_t { Opaque, Cutout, Blended, Additive };

struct Variant {
    AssetId file; ///< A game's shader, if any.
    Cover cover = Cover::Opaque;
    bool lit = true;
    std::uint32_t options = 0;

    friend auto operator<=>(const Variant&, const Variant&) = default;
};

/// Compiles each variant of a recipe when it is first used, and again when its file changes.
class ShaderLibrary {
public:
    ShaderLibrary(gpu::Device device, const Assets& assets) : device_(std::move(device)), assets_(assets) {}

    /// Ready for the pass, until the next call. A file that has never compiled is left out.
    [[nodiscard]] gpu::Shader& prepare(const Pass& pass, const Recipe& recipe, const Variant& variant = {});
    /// Lets go of the files that have long been unused.
    void end_picture();

private:
    struct Key {
        std::uintptr_t recipe = 0;
        Variant variant;
        bool shadow_pass = false;
        bool simple_shading = false;
        bool shadows = false;
        bool lamps = false;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    struct Entry {
        Live<FileContents> contents;
        std::uint32_t version = 0;
        std::optional<ShaderFile> good;
        std::map<Key, std::optional<gpu::Shader>> programs; ///< Nothing, for a variant that does not compile.
        bool broken = false;                                ///< Whether an error has been logged of this version.
        std::uint64_t last_used = 0;
    };

    [[nodiscard]] gpu::Shader* with_file(const Recipe& recipe, const Key& key);
    void reload(Entry& entry, const Recipe& recipe, Key key);
    [[nodiscard]] Result<gpu::Shader> compile(const Recipe& recipe, const Key& key, const ShaderFile& file) const;

    gpu::Device device_;
    Assets assets_;
    std::map<Key, gpu::Shader> plain_;
    std::map<AssetId, Entry> files_;
    std::uint64_t picture_ = 0;
};

} // namespace weft::detail::draw3d
