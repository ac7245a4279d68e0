#pragma once

#include <weft/draw3d/detail/calls.hpp>
#include <weft/draw3d/draw_options3.hpp>
#include <weft/draw3d/model.hpp>
#include <weft/scene/camera3.hpp>
#include <weft/scene/lights.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/voxel/mesh_stream.hpp>

#include <optional>
#include <span>
#include <vector>

namespace weft {

/// A camera, and where it is.
struct CameraView3 {
    Transform3 place;
    Camera3 camera;
};

struct Ray3 {
    DVec3 origin;
    Vec3 direction{0, 0, -1};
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

/// A frame's 3D picture, as a list of calls for a `Renderer3`: a resource of the view, after `add_3d`. Each call only
/// appends a record. The 2D canvas and the GUI are drawn over it. Everything is drawn relative to the camera, so the
/// picture is as sharp far from the origin as at it.
class Canvas3 {
public:
    static constexpr bool view = true;

    /// Meshes whose materials differ only in colour, glow, roughness, metalness and parameters are one draw call. One
    /// whose place is not finite is not drawn.
    void mesh(const Mesh& mesh, const Transform3& place, const Material& material = {});
    /// The blocks as they are now, around the first camera. O(1). The last call counts.
    void voxels(const voxel::Voxels& voxels, const VoxelDrawOptions& options = {});

    void light(const SunLight& light, Vec3 direction);
    void light(const PointLight& light, DVec3 position);
    void light(const SpotLight& light, DVec3 position, Vec3 direction);
    // The last call of each counts. With none there is a plain daytime sky, and no fog.
    void sky(const Sky& sky);
    void fog(const Fog& fog);

    // Lines are unlit, and keep their colours exactly.

    void line(DVec3 from, DVec3 to, const LineOptions3& options = {});
    void arrow(DVec3 from, DVec3 to, const LineOptions3& options = {});
    void wire_box(const Transform3& place, const LineOptions3& options = {});
    void wire_sphere(DVec3 center, float radius, const LineOptions3& options = {});
    /// Level, and `cells` squares of this size across.
    void grid(DVec3 center, int cells, float size, const LineOptions3& options = {});
    /// Red along x, green along y and blue along z.
    void axes(const Transform3& place);

    /// Forgets the calls above, and keeps their memory and the settings below. The app does this every frame.
    void clear();
    [[nodiscard]] std::size_t command_count() const;

    /// With none, nothing is drawn. Later cameras cover earlier ones. Throws for a camera that can show nothing.
    void set_cameras(std::span<const CameraView3> cameras);
    void set_camera(const CameraView3& only) { set_cameras({&only, 1}); }
    [[nodiscard]] std::span<const CameraView3> cameras() const { return cameras_; }

    /// From now on meshes of this name show the model, and no file is read. Throws for an index out of range.
    void set_model(AssetId name, Model model);
    void drop_model(AssetId name);

    /// That of the 2D canvas. The app keeps them alike.
    void set_size(Vec2 screen);
    [[nodiscard]] Vec2 size() const { return size_; }
    /// Through a point of the screen, in the uppermost camera that holds it, or else the first. It starts level with
    /// the camera.
    [[nodiscard]] Ray3 ray_at(Vec2 point) const;
    /// In the first camera. Nothing for a point behind it.
    [[nodiscard]] std::optional<Vec2> world_to_screen(DVec3 point) const;

    /// For the renderer.
    [[nodiscard]] const detail::draw3d::Calls& calls() const { return calls_; }

    Quality3 quality;
    double seconds = 0; ///< For clouds, water, wind and shaders. The app sets it to the simulation's time.
    RenderStats3 stats; ///< The app sets it after each picture.

private:
    detail::draw3d::Calls calls_;
    std::vector<CameraView3> cameras_;
    Vec2 size_{1280, 720};
};

} // namespace weft
