// What of a world is drawn, where, and in which colour.

#include <weft/draw/debug_physics.hpp>

#include "debug_physics_pen.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/scene/motion.hpp>

#include <algorithm>

namespace weft::debug {
namespace {

using detail::DrawnPlace;

class Picture {
public:
    Picture(const World& world, const PhysicsOptions& options, detail::PhysicsPen& pen)
        : world_(&world), options_(&options), colors_(&options.colors), pen_(&pen) {}

    void colliders() const {
        for (auto [entity, grid] : world_->query<const TileGrid>())
            if (!names_its_tiles(entity)) collider(entity, {Tiles{}});
        for (auto [entity, only] : world_->query<const Collider>()) {
            const auto* circle = std::get_if<Circle>(&only.shape);
            const auto* drawn = circle != nullptr && circle->radius == 0 ? world_->try_get<Outline>(entity) : nullptr;
            if (drawn != nullptr)
                outline(entity, only, *drawn);
            else
                collider(entity, only);
        }
        for (auto [entity, compound] : world_->query<const Compound>())
            for (const Collider& part : compound.parts) collider(entity, part);
    }

    void joints() const {
        for (auto [entity, joint] : world_->query<const DistanceJoint>()) {
            const auto ends = anchors(joint.ends, Vec2{});
            if (ends) tie((*ends)[0], (*ends)[1], joint.spring);
        }
        pivots<RevoluteJoint>();
        pivots<PrismaticJoint>();
        pivots<WeldJoint>();
        pivots<WheelJoint>();
        for (auto [entity, joint] : world_->query<const DragJoint>())
            if (const auto held = place_of(joint.body)) tie(held->apply(joint.anchor), joint.target, {});
    }

    void verlet() const {
        const Time* time = world_->try_resource<Time>();
        const float ago = time != nullptr ? (1 - options_->alpha) * time->dt : 0;
        for (auto [entity, web] : world_->query<const Verlet>()) {
            const std::vector<VerletParticle>& particles = web.particles;
            const Transform from = web.local ? transform_of(entity).value_or(Transform{}) : Transform{};
            const auto at = [&](std::uint32_t index) {
                return from.apply(particles[index].position - particles[index].velocity * ago);
            };
            for (const VerletLink& link : web.links)
                if (std::max(link.a, link.b) < particles.size())
                    pen_->line(at(link.a), at(link.b), colors_->verlet, 0.8F);
            for (const VerletPin& pin : web.pins)
                if (pin.particle < particles.size()) pen_->dot(at(pin.particle), colors_->joint, 1.6F);
        }
    }

    void contacts() const {
        const auto* all = world_->try_resource<Contacts>();
        if (all == nullptr) return;
        all->each([&](const Contact& contact) {
            pen_->stroke(contact.point, contact.normal, colors_->contact, 4);
            pen_->dot(contact.point, colors_->contact, 1.5F);
        });
    }

    void velocities() const {
        for (auto [entity, velocity] : world_->query<const Velocity>()) {
            if (!world_->has<Body>(entity) && !world_->has<Character>(entity)) continue;
            const auto place = place_of(entity);
            if (!place) continue;
            const auto* state = world_->try_get<BodyState>(entity);
            const Vec2 from =
                place->apply(state != nullptr ? rotate(state->center - state->position, -state->rotation) : Vec2{});
            pen_->arrow(from, from + velocity.linear * options_->velocity_seconds, colors_->velocity);
        }
    }

private:
    [[nodiscard]] std::optional<Transform> transform_of(Entity entity) const {
        if (!world_->has<Transform>(entity)) return {};
        const Transform now = world_transform(*world_, entity);
        return options_->interpolation != nullptr ? options_->interpolation->of(entity, now) : now;
    }

    [[nodiscard]] std::optional<DrawnPlace> place_of(Entity entity) const {
        const std::optional<Transform> transform = transform_of(entity);
        if (!transform) return {};
        return DrawnPlace{transform->position, transform->rotation};
    }

    [[nodiscard]] bool names_its_tiles(Entity entity) const {
        const auto is_tiles = [](const Collider& part) { return std::holds_alternative<Tiles>(part.shape); };
        const auto* only = world_->try_get<Collider>(entity);
        const auto* compound = world_->try_get<Compound>(entity);
        return (only != nullptr && is_tiles(*only)) ||
               (compound != nullptr && std::ranges::any_of(compound->parts, is_tiles));
    }

    [[nodiscard]] Color color_of(Entity entity, const Collider& part) const {
        if (part.trigger) return colors_->trigger;
        Entity owner = entity;
        while (owner && !world_->has<Body>(owner) && !world_->has<Character>(owner)) owner = world_->parent(owner);
        if (world_->has<Character>(owner)) return colors_->character;
        if (part.one_way) return colors_->one_way;

        const auto* body = world_->try_get<Body>(owner);
        if (body == nullptr || body->type == BodyType::Static) return colors_->fixed;
        if (body->type == BodyType::Kinematic) return colors_->kinematic;
        const auto* state = world_->try_get<BodyState>(owner);
        return state != nullptr && state->asleep() ? colors_->asleep : colors_->awake;
    }

    void collider(Entity entity, const Collider& part) const {
        const auto place = place_of(entity);
        if (!place) return;
        const Color color = color_of(entity, part);
        std::visit(
            [&]<class Kind>(const Kind& shape) {
                if constexpr (!std::is_same_v<Kind, Tiles>)
                    pen_->shape(shape, *place, color);
                else if (const auto* grid = world_->try_get<TileGrid>(entity))
                    pen_->tiles(*grid, *place, color, part.trigger ? color : colors_->one_way);
            },
            part.shape);
    }

    void outline(Entity entity, const Collider& part, const Outline& drawn) const {
        const auto place = place_of(entity);
        if (!place) return;
        const Color color = color_of(entity, part);
        for (const Figure& figure : drawn.figures) pen_->shape(figure, *place, color);
    }

    /// In the world. Until a joint's first step, its `anchor_a` is `unset`, or with none, where `anchor_b` is.
    [[nodiscard]] std::optional<std::array<Vec2, 2>> anchors(const JointEnds& ends,
                                                             std::optional<Vec2> unset = {}) const {
        const auto a = ends.a ? place_of(ends.a) : DrawnPlace{};
        const auto b = ends.b ? place_of(ends.b) : DrawnPlace{};
        if (!a || !b) return {};
        const Vec2 on_b = b->apply(ends.anchor_b);
        const std::optional<Vec2> anchor_a = ends.anchor_a ? ends.anchor_a : unset;
        return std::array{anchor_a ? a->apply(*anchor_a) : on_b, on_b};
    }

    void tie(Vec2 from, Vec2 to, JointSpring spring) const {
        if (spring.hertz > 0)
            pen_->coil(from, to, colors_->joint);
        else
            pen_->line(from, to, colors_->joint);
        for (const Vec2 end : {from, to}) pen_->dot(end, colors_->joint, 2);
    }

    /// A ring on `a` and a dot on `b`, with a line between them if they have come apart.
    template <class Joint>
    void pivots() const {
        for (auto [entity, joint] : world_->query<const Joint>()) {
            const auto ends = anchors(joint.ends);
            if (!ends) continue;
            const auto [on_a, on_b] = *ends;
            pen_->line(on_a, on_b, colors_->joint, 0.7F);
            pen_->ring(on_a, colors_->joint, 2.8F);
            pen_->dot(on_b, colors_->joint, 1);
        }
    }

    const World* world_;
    const PhysicsOptions* options_;
    const PhysicsColors* colors_;
    detail::PhysicsPen* pen_;
};

} // namespace

void physics(Canvas& canvas, const World& world, const PhysicsOptions& options) {
    if (!(options.width > 0)) return;
    detail::in_each_view(canvas, options.layer, [&](const detail::DebugView& view) {
        detail::PhysicsPen pen(canvas, view, options);
        const Picture picture(world, options, pen);
        if (options.colliders) picture.colliders();
        if (options.verlet) picture.verlet();
        if (options.joints) picture.joints();
        if (options.contacts) picture.contacts();
        if (options.velocities) picture.velocities();
    });
}

} // namespace weft::debug
