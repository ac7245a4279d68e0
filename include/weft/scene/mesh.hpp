#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/color.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/core/vec.hpp>

namespace weft {

/// Shapes that need no file, each 1 across and centred. A plane faces up, and a torus lies level, 0.3 thick.
enum class Primitive : std::uint8_t { Cube, Sphere, Plane, Cylinder, Cone, Torus };

/// What the app draws at an entity's `Transform3`, in its `Material` if it has one. It may be in either world.
struct Mesh {
    static constexpr const char* type_name = "weft::Mesh";

    AssetId model;                         ///< A .gltf or .glb file, or a name given to `Canvas3::set_model`.
    Primitive primitive = Primitive::Cube; ///< If there is no model.
    bool casts_shadow = true;
    bool visible = true;
};

enum class Transparency : std::uint8_t {
    Automatic, ///< Blended if the colour's alpha is under 255, and otherwise opaque, or as the model says.
    Cutout,    ///< Not drawn where alpha is under a half.
    Blended,   ///< Drawn last, from far to near. It casts no shadow.
    Additive,
};

/// How a surface takes light. On a model, its colour multiplies the model's own, its glow adds, and its texture, if it
/// has one, replaces.
struct Material {
    static constexpr const char* type_name = "weft::Material";

    Color color = colors::white;
    AssetId texture;
    Vec2 texture_scale{1, 1}; ///< How often it repeats.
    ImageFilter filter = ImageFilter::Linear;
    float roughness = 0.6F; ///< From 0, a mirror, to 1. A model keeps its own, and its metalness too.
    float metalness = 0;
    Color glow = colors::black;
    float glow_strength = 1; ///< Above 1 it is brighter than white, and blooms.
    Transparency transparency = Transparency::Automatic;
    bool lit = true; ///< If not, it shows its colour whatever the lights.
    bool double_sided = false;
    AssetId shader;  ///< A GLSL file that changes the surface. It reloads when saved.
    Vec4 parameters; ///< For that shader.

    friend bool operator==(const Material&, const Material&) = default;
};

} // namespace weft
