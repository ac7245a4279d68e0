#pragma once

#include <weft/draw3d/model.hpp>
#include <weft/scene/camera3.hpp>
#include <weft/scene/lights.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/voxel/mesh_stream.hpp>

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace weft {

/// A camera, and where it is.
struct View3 {
    Transform3 place;
    Camera3 camera;
};

struct Ray3 {
    DVec3 origin;
    Vec3 direction{0, 0, -1};
};

struct Line3Options {
    Color color = colors::white;
    float width = 2;     ///< In screen units.
    bool on_top = false; ///< Whether it shows through what is nearer.
};

struct VoxelDrawOptions {
    int radius = 6;                                   ///< In chunks. Fog hides the edge.
    std::size_t upload_bytes = std::size_t{1} << 20U; ///< A frame.
    Color block_light = Color::from_hex(0xffb866);
    float darkness = 0.02F; ///< How bright it is where no light reaches.
    AssetId shader;         ///< As a `Material`'s, for every block.
    Vec4 parameters;
};

/// What to trade for speed.
struct Quality3 {
    float resolution = 1;    ///< The share of the window's pixels across that the 3D picture has.
    int shadow_cascades = 3; ///< From 0, for no shadows, to 4.
    int shadow_size = 2048;  ///< Of each, in texels.
    float shadow_distance = 100;
    int samples = 4; ///< For each pixel, to smooth edges.
    bool bloom = true;
    bool simple_shading = false; ///< No highlights, reflections, clouds or soft shadows.

    /// Suits a software renderer.
    [[nodiscard]] static constexpr Quality3 low() { return {0.5F, 0, 1024, 40, 1, false, true}; }
    [[nodiscard]] static constexpr Quality3 medium() { return {1, 2, 1024, 64, 1}; }
    [[nodiscard]] static constexpr Quality3 high() { return {}; }
};

/// What the last 3D picture took.
struct RenderStats3 {
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
    std::size_t meshes_drawn = 0;
    std::size_t meshes_culled = 0;
    std::size_t chunks_drawn = 0;
    voxel::StreamStats land;
    std::size_t land_mesh_bytes = 0; ///< On the GPU.
    bool software = false;           ///< Whether OpenGL is drawing without a GPU.
};

namespace draw3d {

// What a canvas records for the renderer. None of it is public.

struct MeshCall {
    Mesh mesh;
    Transform3 place;
    Material material;
};

struct SunCall {
    SunLight light;
    Vec3 direction; ///< Of length 1.
};

/// A point light, or a spot light if it has a direction.
struct LampCall {
    SpotLight light;
    DVec3 position;
    Vec3 direction; ///< Of length 1, or zero.
};

struct LineCall {
    DVec3 from;
    DVec3 to;
    Line3Options options;
};

struct Calls {
    std::vector<MeshCall> meshes;
    std::vector<LampCall> lamps;
    std::vector<LineCall> lines;
    std::optional<SunCall> sun;
    std::optional<Sky> sky;
    std::optional<Fog> fog;
    std::optional<voxel::Voxels> voxels;
    VoxelDrawOptions voxel_options;
    std::map<AssetId, std::shared_ptr<const Model>> models;
};

} // namespace draw3d

/// A frame's 3D picture, as a list of calls for a `Renderer3`: a resource of the view, after `add_3d`. Each call only
/// appends a record. The 2D canvas and the GUI are drawn over it. Everything is drawn relative to the camera, so the
/// picture is as sharp far from the origin as at it.
class Canvas3 {
public:
    static constexpr bool view = true;

    /// Meshes whose materials differ only in colour, glow, roughness, metalness and parameters are one draw call. One
    /// whose place is not finite is not drawn.
    void mesh(const Mesh& mesh, const Transform3& place, const Material& material = {});
    /// The blocks as they are now, around the first view. O(1). The last call counts.
    void voxels(const voxel::Voxels& voxels, const VoxelDrawOptions& options = {});

    void light(const SunLight& light, Vec3 direction);
    void light(const PointLight& light, DVec3 position);
    void light(const SpotLight& light, DVec3 position, Vec3 direction);
    // The last call of each counts. With none there is a plain daytime sky, and no fog.
    void sky(const Sky& sky);
    void fog(const Fog& fog);

    // Lines are unlit, and keep their colours exactly.

    void line(DVec3 from, DVec3 to, const Line3Options& options = {});
    void arrow(DVec3 from, DVec3 to, const Line3Options& options = {});
    void wire_box(const Transform3& place, const Line3Options& options = {});
    void wire_sphere(DVec3 center, float radius, const Line3Options& options = {});
    /// Level, and `cells` squares of this size across.
    void grid(DVec3 center, int cells, float size, const Line3Options& options = {});
    /// Red along x, green along y and blue along z.
    void axes(const Transform3& place);

    /// Forgets the calls above, and keeps their memory and the settings below. The app does this every frame.
    void clear();
    [[nodiscard]] std::size_t command_count() const;

    /// With none, nothing is drawn. Later views cover earlier ones. Throws for a camera that can show nothing.
    void set_views(std::span<const View3> views);
    void set_view(const View3& only) { set_views({&only, 1}); }
    [[nodiscard]] std::span<const View3> views() const { return views_; }

    /// From now on meshes of this name show the model, and no file is read. Throws for an index out of range.
    void set_model(AssetId name, Model model);
    void drop_model(AssetId name);

    /// That of the 2D canvas. The app keeps them alike.
    void set_size(Vec2 screen);
    [[nodiscard]] Vec2 size() const { return size_; }
    /// Through a point of the screen, in the uppermost view that holds it, or else the first. It starts level with the
    /// camera.
    [[nodiscard]] Ray3 ray_at(Vec2 point) const;
    /// In the first view. Nothing for a point behind it.
    [[nodiscard]] std::optional<Vec2> world_to_screen(DVec3 point) const;

    /// For the renderer.
    [[nodiscard]] const draw3d::Calls& calls() const { return calls_; }

    Quality3 quality;
    double seconds = 0; ///< For clouds, water, wind and shaders. The app sets it to the simulation's time.
    RenderStats3 stats; ///< The app sets it after each picture.

private:
    draw3d::Calls calls_;
    std::vector<View3> views_;
    Vec2 size_{1280, 720};
};

} // namespace weft
