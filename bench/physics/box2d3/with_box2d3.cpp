#include "engine.hpp"

#include <weft/core/text.hpp>

// The C headers that Box2D includes, which must stay out of the namespace below.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
// NOLINTEND(modernize-deprecated-headers)

// Box2D 2.4 is in the same program, and has other types by the same names. C functions link alike from any namespace.
namespace bench::version3 {

#include <box2d/box2d.h>

namespace {

constexpr int substeps = 4;

class Box2d3Engine final : public Engine {
public:
    explicit Box2d3Engine(const Plan& plan) : world_(make_world()) {
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = Plan::density;
        shape.material.friction = Plan::friction;
        for (const weft::Rect& wall : plan.walls) {
            const b2Polygon box = b2MakeBox(wall.size.x / 2, wall.size.y / 2);
            b2CreatePolygonShape(add(b2_staticBody, wall.center()), &shape, &box);
        }
        const b2Polygon box = b2MakeSquare(Plan::width / 2);
        const b2Circle circle{{}, Plan::width / 2};
        for (const weft::Vec2 at : plan.boxes) b2CreatePolygonShape(add(b2_dynamicBody, at), &shape, &box);
        for (const weft::Vec2 at : plan.circles) b2CreateCircleShape(add(b2_dynamicBody, at), &shape, &circle);
        shape.isSensor = true;
        shape.enableSensorEvents = true;
        for (const auto& [at, velocity] : plan.triggers)
            b2CreateCircleShape(add(b2_kinematicBody, at, velocity), &shape, &circle);
    }
    ~Box2d3Engine() override { b2DestroyWorld(world_); }

    void step() override {
        b2World_Step(world_, step_seconds, substeps);
        sightings_ += static_cast<std::size_t>(b2World_GetSensorEvents(world_).beginCount);
    }

    [[nodiscard]] std::vector<weft::Vec2> positions() const override {
        std::vector<weft::Vec2> found;
        found.reserve(moving_.size());
        for (const b2BodyId body : moving_) {
            const b2Vec2 at = b2Body_GetPosition(body);
            found.push_back({at.x, at.y});
        }
        return found;
    }

    /// Each of the two sensors tells of the other.
    [[nodiscard]] std::size_t overlaps_begun() const override { return sightings_ / 2; }

private:
    static b2WorldId make_world() {
        b2WorldDef definition = b2DefaultWorldDef();
        definition.gravity = {0, Plan::gravity};
        definition.enableSleep = false;
        return b2CreateWorld(&definition);
    }

    b2BodyId add(b2BodyType type, weft::Vec2 at, weft::Vec2 velocity = {}) {
        b2BodyDef definition = b2DefaultBodyDef();
        definition.type = type;
        definition.position = {at.x, at.y};
        definition.linearVelocity = {velocity.x, velocity.y};
        const b2BodyId body = b2CreateBody(world_, &definition);
        if (type != b2_staticBody) moving_.push_back(body);
        return body;
    }

    b2WorldId world_;
    std::vector<b2BodyId> moving_;
    std::size_t sightings_ = 0;
};

} // namespace
} // namespace bench::version3

bench::Contestant bench::with_box2d3() {
    const version3::b2Version version = version3::b2GetVersion();
    return {weft::concat(version.major, ".", version.minor, ".", version.revision),
            [](const Plan& plan) -> std::unique_ptr<Engine> { return std::make_unique<version3::Box2d3Engine>(plan); }};
}
