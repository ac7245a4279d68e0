#include "engine.hpp"

#include <box2d/box2d.h>

namespace bench {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

class Box2d2Engine final : public Engine, b2ContactListener {
public:
    explicit Box2d2Engine(const Plan& plan) {
        world_.SetAllowSleeping(false);
        if (!plan.triggers.empty()) world_.SetContactListener(this);

        b2PolygonShape box;
        for (const weft::Rect& wall : plan.walls) {
            box.SetAsBox(wall.size.x / 2, wall.size.y / 2);
            add(b2_staticBody, wall.center(), box);
        }
        box.SetAsBox(Plan::width / 2, Plan::width / 2);
        b2CircleShape circle;
        circle.m_radius = Plan::width / 2;
        for (const weft::Vec2 at : plan.boxes) moving_.push_back(add(b2_dynamicBody, at, box));
        for (const weft::Vec2 at : plan.circles) moving_.push_back(add(b2_dynamicBody, at, circle));
        for (const auto& [at, velocity] : plan.triggers) {
            // Two sensors meet only if one of them is on a dynamic body.
            b2Body* body = moving_.emplace_back(add(b2_dynamicBody, at, circle));
            body->GetFixtureList()->SetSensor(true);
            body->SetGravityScale(0);
            body->SetLinearVelocity({velocity.x, velocity.y});
        }
    }

    void step() override { world_.Step(step_seconds, velocity_iterations, position_iterations); }

    [[nodiscard]] std::vector<weft::Vec2> positions() const override {
        std::vector<weft::Vec2> found;
        found.reserve(moving_.size());
        for (const b2Body* body : moving_) found.push_back({body->GetPosition().x, body->GetPosition().y});
        return found;
    }

    [[nodiscard]] std::size_t overlaps_begun() const override { return overlaps_; }

private:
    void BeginContact(b2Contact* /*contact*/) override { ++overlaps_; }

    b2Body* add(b2BodyType type, weft::Vec2 at, const b2Shape& shape) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = {at.x, at.y};
        b2Body* body = world_.CreateBody(&definition);
        body->CreateFixture(&shape, Plan::density)->SetFriction(Plan::friction);
        return body;
    }

    b2World world_{{0, Plan::gravity}};
    std::vector<b2Body*> moving_;
    std::size_t overlaps_ = 0;
};

} // namespace

Contestant with_box2d2() {
    // The build takes no other version, and this one calls itself 2.4.0.
    return {"2.4.1", [](const Plan& plan) -> std::unique_ptr<Engine> { return std::make_unique<Box2d2Engine>(plan); }};
}

} // namespace bench
