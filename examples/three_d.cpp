// A courtyard at sunset: primitives in several materials, three kinds of light, glass, a shader, and a creature made of
// glTF parts. Drag to circle it and scroll to zoom; or choose to fly, with WASD, E, Q and the right button.
#include <weft/draw3d/canvas3.hpp>
#include <weft/weft.hpp>

using weft::Color, weft::DVec3, weft::Entity, weft::Material, weft::Mesh, weft::Primitive, weft::Quat, weft::Transform3,
    weft::Vec3, weft::World;

/// Turns steadily about an axis of its own, and takes its children along.
struct Spin {
    Vec3 axis{0, 1, 0};
    float speed = 1;
};

/// Nods back and forth, as a leg does.
struct Swing {
    float reach = 0.5F;
};

struct Creature {};

void animate(weft::Query<Transform3, const Spin> spinners, weft::Query<Transform3, const Swing> swingers,
             const weft::Time& time) {
    for (auto [entity, place, spin] : spinners)
        place.rotation = normalize(place.rotation * Quat::from_axis_angle(spin.axis, spin.speed * time.dt));
    const float stride = weft::math::sin(static_cast<float>(time.tick % 48) / 48 * weft::math::tau);
    for (auto [entity, place, swing] : swingers) place.rotation = Quat::from_euler(0, swing.reach * stride);
}

template <class... Components>
Entity attach(World& world, Entity parent, const Components&... components) {
    const Entity child = world.spawn(components...);
    world.set_parent(child, parent);
    return child;
}

DVec3 on_circle(float angle, float radius, float height) {
    return to_dvec3(Vec3{weft::math::sin(angle) * radius, height, weft::math::cos(angle) * radius});
}

const Material stone{.color = Color::from_hex(0xd8cdbb), .roughness = 0.85F};
const Material gold{.color = Color::from_hex(0xffc65c), .roughness = 0.3F, .metalness = 1};
const Mesh cylinder{.primitive = Primitive::Cylinder};
const Mesh sphere{.primitive = Primitive::Sphere};

void build_courtyard(World& world) {
    world.spawn(weft::Sky{.zenith = Color::from_hex(0x2f4f9c),
                          .horizon = Color::from_hex(0xf2b48c),
                          .ground = Color::from_hex(0x4a4640),
                          .ambient = 0.55F,
                          .clouds = 0.4F},
                weft::Fog{.start = 25, .end = 110});
    world.spawn(Transform3::looking({-10, 4.5, 3}, {}), weft::SunLight{Color::from_hex(0xffdcb4), 1.25F});
    world.spawn(Transform3{.position = {0, -0.3, 0}, .scale = {400, 1, 400}}, Mesh{.primitive = Primitive::Plane},
                Material{.color = Color::from_hex(0x5d7f48), .roughness = 1});
    world.spawn(Transform3{.position = {0, -0.3, 0}, .scale = {15, 0.3F, 15}}, cylinder, stone);
    world.spawn(Transform3{.position = {0, -0.15, 0}, .scale = {14, 0.3F, 14}}, cylinder,
                Material{.color = stone.color, .shader = "paving.glsl"});

    weft::Random random = weft::Random::seeded(5);
    for (int tree = 0; tree < 90; ++tree) {
        const float angle = random.range(0.9F, 5.8F);
        const float distance = random.range(17.0F, 60.0F);
        const float height = random.range(2.5F, 5.5F);
        const Color green = lerp(Color::from_hex(0x2c5a3c), Color::from_hex(0x5f8a3e), random.unit());
        const Transform3 place{.position = on_circle(angle, distance, height / 2 - 0.3F),
                               .scale = Vec3{0.45F, 1, 0.45F} * height};
        world.spawn(place, Mesh{.primitive = Primitive::Cone}, Material{.color = green, .roughness = 1});
    }
}

void build_exhibits(World& world) {
    const std::pair<Primitive, Material> exhibits[] = {
        {Primitive::Sphere, {.color = {150, 220, 255, 90}, .roughness = 0.05F}},
        {Primitive::Cube, {.color = Color::from_hex(0xd9483b), .roughness = 0.35F}},
        {Primitive::Cone, {.color = Color::from_hex(0x2fa89a)}},
        {Primitive::Cylinder, {.color = Color::from_hex(0xe08a5a), .roughness = 0.35F, .metalness = 1}},
        {Primitive::Torus, {.color = Color::from_hex(0x8a5ad9), .roughness = 0.25F}},
        {Primitive::Sphere, {.roughness = 0.08F, .metalness = 1}},
    };
    float angle = 1.45F;
    for (const auto& [primitive, material] : exhibits) {
        world.spawn(Transform3{.position = on_circle(angle, 5.5F, 0.4F), .scale = {1, 0.8F, 1}}, cylinder, stone);
        const float tilt = primitive == Primitive::Torus ? weft::math::pi / 2 : 0;
        world.spawn(Transform3{on_circle(angle, 5.5F, 1.3F), Quat::from_euler(0.4F, tilt)},
                    Mesh{.primitive = primitive}, material);
        angle += 0.82F;
    }
}

/// A glowing ball, and arms that carry planets round it.
void build_orrery(World& world) {
    const Color ember = Color::from_hex(0xffb450);
    world.spawn(Transform3{.position = {0, 0.12, 0}, .scale = {2, 0.24F, 2}}, cylinder, stone);
    world.spawn(Transform3{.position = {0, 1, 0}, .scale = {0.6F, 1.6F, 0.6F}}, Mesh{.primitive = Primitive::Cone},
                gold);
    const Entity sun = world.spawn(Transform3{{0, 2.2, 0}}, weft::PointLight{ember, 9, 9});
    attach(world, sun, Transform3{.scale = {0.8F, 0.8F, 0.8F}}, sphere,
           Material{.color = ember, .glow = ember, .glow_strength = 5});
    for (float reach = 1.1F; const Color color : {weft::colors::sky, weft::colors::lime, weft::colors::white}) {
        const Entity arm =
            attach(world, sun, Transform3{.rotation = Quat::from_euler(reach * 4, 0, 0.25F)}, Spin{.speed = 1 / reach});
        const auto length = static_cast<double>(reach);
        attach(world, arm, Transform3{.position = {length / 2, 0, 0}, .scale = {reach, 0.03F, 0.03F}}, Mesh{}, gold);
        attach(world, arm, Transform3{.position = {length, 0, 0}, .scale = {0.35F, 0.35F, 0.35F}}, sphere,
               Material{.color = color, .roughness = 0.4F});
        reach += 0.45F;
    }
}

/// It walks in a ring, under a spot light that is its child.
void build_creature(World& world) {
    const Entity ring = world.spawn(Transform3{.rotation = Quat::from_euler(-0.6F, 0)}, Spin{.speed = 0.2F});
    const Entity body =
        attach(world, ring, Transform3{{0, 0, 3.6}, Quat::from_euler(-weft::math::pi / 2, 0), {1.2F, 1.2F, 1.2F}},
               Mesh{"creature_body.glb"}, Creature{});
    attach(world, body, Transform3{{0, 0.625, -0.5}}, Mesh{"creature_head.glb"}, Swing{0.06F});
    for (const double x : {-0.25, 0.25})
        for (const double z : {-0.3125, 0.3125})
            attach(world, body, Transform3{{x, 0.375, z}}, Mesh{"creature_leg.glb"}, Swing{x * z > 0 ? 0.5F : -0.5F});
    attach(world, body, Transform3::looking({0, 4, -0.5}, {0, 0, -0.1}),
           weft::SpotLight{.color = Color::from_hex(0xa8d0ff), .intensity = 26, .half_angle = 0.36F});
}

class Panel {
public:
    explicit Panel(Entity camera) : camera_(camera) {}

    void update(weft::ViewWorld view, weft::Ui& ui, weft::Canvas3& canvas, const weft::Interpolation& interpolation,
                weft::Query<const weft::WorldTransform3, weft::With<Creature>> creatures) {
        const auto panel = ui.panel("camera", {.offset = {16, 16}});
        bool changed = ui.radio("Orbit", mode_, Mode::Orbit);
        changed |= ui.radio("Fly", mode_, Mode::Fly);
        changed |= ui.radio("Orthographic", mode_, Mode::Orthographic);
        if (changed) equip(*view);
        ui.checkbox("Debug lines", lines_);

        if (!lines_) return;
        for (auto [entity, now] : creatures) {
            const Transform3 drawn = interpolation.of(entity, now);
            canvas.wire_box({drawn.apply({0, 0.57F, -0.18F}), drawn.rotation, drawn.scale * Vec3{1.05F, 1.14F, 1.7F}},
                            {.color = weft::colors::lime, .width = 1.5F});
            canvas.arrow(drawn.apply({0, 0.1F, -1.1F}), drawn.apply({0, 0.1F, -2}), {.color = weft::colors::lime});
        }
    }

    static constexpr weft::OrbitCamera orbit{
        .center = {0, 1, 0}, .distance = 12, .yaw = 0.25F, .pitch = -0.24F, .max_distance = 40, .max_pitch = 0};

private:
    enum class Mode { Orbit, Fly, Orthographic };

    void equip(World& view) const {
        view.remove<weft::OrbitCamera>(camera_);
        view.remove<weft::FlyCamera>(camera_);
        weft::OrbitCamera circling = orbit;
        if (mode_ == Mode::Orthographic) circling = {.distance = 22, .yaw = 0.6F, .pitch = -0.6F, .max_pitch = -0.4F};
        if (mode_ == Mode::Fly)
            view.add(camera_, weft::FlyCamera{.speed = 5});
        else
            view.add(camera_, circling);
        view.get<weft::Camera3>(camera_).orthographic_height = mode_ == Mode::Orthographic ? 12 : 0;
    }

    Entity camera_;
    Mode mode_ = Mode::Orbit;
    bool lines_ = true;
};

int main(int argc, char** argv) {
    weft::App app({.title = "3D"}, argc, argv);
    weft::add_3d(app);
    build_courtyard(app.world());
    build_exhibits(app.world());
    build_orrery(app.world());
    build_creature(app.world());
    const Entity camera = app.view().spawn(Transform3{}, weft::Camera3{.field_of_view = 0.75F}, Panel::orbit);

    app.add_system<animate>(weft::Phase::Update);
    app.add_system(weft::Phase::Draw, Panel(camera));
    return app.run();
}
