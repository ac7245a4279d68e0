#pragma once

#include <weft/draw/uniform.hpp>
#include <weft/gpu/post_effects.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace weft::detail {

/// A shader file, and the uniforms that one call gave it.
struct ShaderUse {
    AssetId file;
    std::size_t first = 0; ///< In `EffectList::uniforms`.
    std::size_t count = 0;
};

struct StoredUniform {
    std::size_t name_first = 0; ///< In `EffectList::names`.
    std::size_t name_length = 0;
    UniformValue value;
};

using PostStep = std::variant<Bloom, Blur, Vignette, ColorGrade, ShaderUse>;

/// A canvas's shaders and post-processing for one frame.
struct EffectList {
    std::vector<ShaderUse> shaders; ///< `DrawScope::shader` counts these from 1.
    std::vector<PostStep> post;
    std::vector<StoredUniform> uniforms;
    std::string names;

    [[nodiscard]] ShaderUse store(AssetId file, std::span<const Uniform> given);
    [[nodiscard]] std::string_view name_of(const StoredUniform& uniform) const {
        return std::string_view(names).substr(uniform.name_first, uniform.name_length);
    }
};

/// What a canvas that `Canvas::target` made has besides.
struct TargetState {
    /// Shared so that a renderer can tell this target from a later one of the same name, and see when it has gone.
    std::shared_ptr<const AssetId> image;
    std::uint64_t edition = 0; ///< Rises with each frame that draws into it.
    bool open = false;         ///< It has been asked for in this frame.
    bool keep = false;
};

} // namespace weft::detail
