#include "sleep.hpp"

#include <bit>
#include <numeric>

namespace weft::detail::physics {
namespace {

constexpr std::size_t sleepers_at_once = 256;
constexpr float seconds_before_sleep = 0.5F;

/// A quick hash, since every sleeper is signed at every step.
class Signer {
public:
    void add(std::uint64_t bits) { sum_ = (std::rotl(sum_, 29) ^ bits) * 0x9e3779b97f4a7c15U; }
    void add(Vec2 pair) { add(std::bit_cast<std::uint64_t>(pair)); }

    void add(const Part& part) {
        add(part.form.pose.position);
        add(part.form.pose.turn);
        add(part.form.half);
        add(Vec2{part.form.radius, part.friction});
        add(std::uint64_t{part.layer.bits()} << 32U | part.mask.bits());
        add(static_cast<std::uint64_t>(part.form.kind) << 1U | std::uint64_t{part.one_way});
        if (part.form.data != nullptr)
            for (const Vec2 point : part.form.data->points) add(point);
    }

    [[nodiscard]] std::uint32_t signature() const { return static_cast<std::uint32_t>(hash_combine(sum_, 0)); }

private:
    std::uint64_t sum_ = 1;
};

bool is_stirring(Status status) {
    return status == Status::Awake || status == Status::Moving;
}

} // namespace

void Sleep::sign_joints(std::span<const JointLink> joints, std::size_t bodies) {
    joint_signatures_.assign(joints.empty() ? 0 : bodies, 0);
    for (const JointLink& joint : joints)
        for (const BodyIndex body : {joint.body_a, joint.body_b}) joint_signatures_[body] += joint.settings;
}

std::uint32_t Sleep::signature_of(BodyIndex index, const Step& step, const Layout& layout, const Bodies& bodies) const {
    const RigidBody& body = bodies.all[index];
    Signer signer;
    signer.add(body.state.position);
    signer.add(Vec2{body.state.rotation, body.state.inertia});
    signer.add(step.settings.gravity * body.settings->gravity_scale);
    signer.add(Vec2{body.state.mass, step.tolerances.metre});
    signer.add(joint_signatures_.empty() ? 0 : joint_signatures_[index]);
    bodies.each_part(index, layout, [&](const Part& part) {
        if (!part.trigger) signer.add(part);
    });
    return signer.signature();
}

void Sleep::wake_changed(const Step& step, const Layout& layout, Bodies& bodies, std::span<const JointLink> joints,
                         const Bats& bats, Team& team) {
    waking_.clear();
    sign_joints(joints, bodies.size());
    if (!bodies.any(Status::Asleep)) return;
    restless_.assign(bodies.size(), 0);
    team.each_run(bodies.size(), sleepers_at_once, [&](std::size_t first, std::size_t end) {
        for (auto index = static_cast<BodyIndex>(first); index < end; ++index) {
            if (bodies.statuses[index] != Status::Asleep) continue;
            const RigidBody& body = bodies.all[index];
            const bool stays = step.settings.sleeping && body.settings->can_sleep && !is_pushed(*body.settings) &&
                               body.velocity->linear == Vec2{} && body.velocity->angular == 0 &&
                               body.state.signature == signature_of(index, step, layout, bodies) &&
                               !bats.may_strike(index, {}, body.inner / 2, layout, bodies);
            restless_[index] = stays ? 0 : 1;
        }
    });
    for (const JointLink& joint : joints)
        if (joint.restless || is_stirring(bodies.statuses[joint.body_a]) || is_stirring(bodies.statuses[joint.body_b]))
            restless_[joint.body_a] = restless_[joint.body_b] = 1;
    for (BodyIndex index = first_body; index < bodies.size(); ++index)
        if (restless_[index] != 0 && bodies.statuses[index] == Status::Asleep)
            waking_.push_back(bodies.all[index].state.island);
    wake_islands(step, bodies);
}

bool Sleep::wake_disturbed(const Step& step, Bodies& bodies, std::span<const TouchRun> runs) {
    for (const TouchRun& run : runs) {
        for (const BodyIndex index : run.disturbed) {
            BodyState& state = bodies.all[index].state;
            if (bodies.statuses[index] == Status::Asleep) waking_.push_back(state.island);
            if (bodies.statuses[index] == Status::Paused) state.island = {};
            state.still_seconds = 0;
        }
    }
    return wake_islands(step, bodies);
}

bool Sleep::wake_islands(const Step& step, Bodies& bodies) {
    if (waking_.empty()) return false;
    std::ranges::sort(waking_);
    for (BodyIndex index = first_body; index < bodies.size(); ++index) {
        const Status status = bodies.statuses[index];
        if (status != Status::Asleep && status != Status::Paused) continue;
        if (!std::ranges::binary_search(waking_, bodies.all[index].state.island)) continue;
        if (status == Status::Asleep)
            bodies.wake(index, step);
        else
            bodies.all[index].state.island = {};
    }
    waking_.clear();
    return true;
}

BodyIndex Sleep::root_of(BodyIndex index) {
    while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
    return index;
}

void Sleep::join(BodyIndex a, BodyIndex b, const Bodies& bodies) {
    // What a moving platform carries or drags stays awake, however slowly it goes.
    if (bodies.statuses[a] == Status::Moving) restless_[b] = 1;
    if (bodies.statuses[b] == Status::Moving) restless_[a] = 1;
    if (bodies.statuses[a] != Status::Awake || bodies.statuses[b] != Status::Awake) return;
    a = root_of(a);
    b = root_of(b);
    parents_[std::max(a, b)] = std::min(a, b);
}

void Sleep::lull(const Step& step, const Layout& layout, Bodies& bodies, std::span<const TouchRun> runs,
                 std::span<const JointLink> joints, Team& team) {
    if (!step.settings.sleeping) return;
    restless_.resize(bodies.size());
    std::atomic<bool> any_drowsy = false;
    team.each_run(bodies.size(), sleepers_at_once, [&](std::size_t first, std::size_t end) {
        bool drowsy = false;
        for (std::size_t index = first; index < end; ++index) {
            if (bodies.statuses[index] != Status::Awake) continue;
            RigidBody& body = bodies.all[index];
            const auto speed_of = [&](const Twist& twist) {
                return length(twist.linear) + math::abs(twist.angular) * body.outer;
            };
            // The shift counts too, since the push out of an overlap leaves no velocity.
            const float speed = math::max(speed_of(bodies.motions.velocities[index]),
                                          speed_of(bodies.motions.shifts[index]) / (2 * step.dt));
            const bool spinning = body.outer == 0 && bodies.motions.velocities[index].angular != 0;
            const bool still = speed < step.tolerances.sleep_speed && !spinning && body.settings->can_sleep &&
                               !is_pushed(*body.settings);
            body.state.still_seconds = still ? body.state.still_seconds + step.dt : 0;
            restless_[index] = body.state.still_seconds >= seconds_before_sleep ? 0 : 1;
            drowsy = drowsy || restless_[index] == 0;
        }
        if (drowsy) any_drowsy = true;
    });
    if (!any_drowsy) return;

    parents_.resize(bodies.size());
    std::iota(parents_.begin(), parents_.end(), BodyIndex{0});
    for (const TouchRun& run : runs)
        for (const Link& link : run.links) join(link.a, link.b, bodies);
    for (const JointLink& joint : joints) {
        join(joint.body_a, joint.body_b, bodies);
        if (joint.restless) restless_[joint.body_a] = restless_[joint.body_b] = 1;
    }
    for (BodyIndex index = first_body; index < bodies.size(); ++index) restless_[root_of(index)] |= restless_[index];
    for (BodyIndex index = first_body; index < bodies.size(); ++index) {
        if (bodies.statuses[index] != Status::Awake || restless_[root_of(index)] != 0) continue;
        bodies.all[index].state.island = bodies.all[root_of(index)].entity;
        bodies.all[index].state.signature = signature_of(index, step, layout, bodies);
    }
}

} // namespace weft::detail::physics
