#include <weft/scene/interpolation.hpp>

#include <weft/ecs/world.hpp>
#include <weft/scene/first_person.hpp>

namespace weft {
namespace {

template <class Place, class Visit>
void each_placed(const World& world, const Visit& visit) {
    using Global = std::conditional_t<std::is_same_v<Place, Transform>, WorldTransform, WorldTransform3>;
    world.query<const Place, Maybe<const Global>>().each([&](Entity entity, const Place& local, const Global* global) {
        visit(entity, global == nullptr ? local : Place(*global));
    });
}

/// A scale that changes sign is a sprite turning to face the other way, not one being squashed flat.
float scale_between(float from, float to, float alpha) {
    return from * to < 0 ? to : math::lerp(from, to, alpha);
}

Transform place_between(const Transform& before, const Transform& now, float alpha) {
    return {lerp(before.position, now.position, alpha),
            before.rotation == now.rotation ? now.rotation : math::lerp_angle(before.rotation, now.rotation, alpha),
            {scale_between(before.scale.x, now.scale.x, alpha), scale_between(before.scale.y, now.scale.y, alpha)},
            now.teleports};
}

Transform3 place_between(const Transform3& before, const Transform3& now, float alpha) {
    if (before == now) return now;
    return {lerp(before.position, now.position, static_cast<double>(alpha)),
            before.rotation == now.rotation ? now.rotation : slerp(before.rotation, now.rotation, alpha),
            {scale_between(before.scale.x, now.scale.x, alpha), scale_between(before.scale.y, now.scale.y, alpha),
             scale_between(before.scale.z, now.scale.z, alpha)},
            now.teleports};
}

// The arithmetic of errors, in two dimensions and in three.

float turn_from(float from, float to) {
    return math::wrap_angle(to - from);
}
Quat turn_from(Quat from, Quat to) {
    return from == to ? Quat{} : to * inverse(from);
}

float turned_further(float rotation, float turn) {
    return rotation + turn;
}
Quat turned_further(Quat rotation, Quat turn) {
    return turn == Quat{} ? rotation : normalize(turn * rotation);
}

float undoing(float turn) {
    return -turn;
}
Quat undoing(Quat turn) {
    return inverse(turn);
}

float share_of(float turn, float share) {
    return turn * share;
}
Quat share_of(Quat turn, float share) {
    return share == 0 ? Quat{} : slerp({}, turn, share);
}
Vec2 share_of(Vec2 shift, float share) {
    return shift * share;
}
DVec3 share_of(DVec3 shift, float share) {
    return shift * static_cast<double>(share);
}

bool can_fade(Vec2 shift, float turn) {
    return math::is_finite(shift.x + shift.y + turn);
}
bool can_fade(DVec3 shift, Quat turn) {
    return math::is_finite(static_cast<float>(shift.x + shift.y + shift.z) + turn.x + turn.y + turn.z + turn.w);
}

} // namespace

template <class Place>
Place Interpolation::drawn(const Track<Place>& track, Entity entity, const Place& now) const {
    Place place = now;
    if (alpha_ < 1 && entity.index() < track.by_index.size()) {
        const auto& last = track.by_index[entity.index()];
        if (last.entity == entity && last.round == round_ && last.place.teleports == now.teleports)
            place = place_between(last.place, now, alpha_);
    }
    if (entity.index() >= track.guesses.size()) return place;
    const auto& guess = track.guesses[entity.index()];
    if (guess.left == 0 || guess.entity != entity || guess.place.teleports != now.teleports) return place;
    place.position += guess.shift;
    place.rotation = turned_further(place.rotation, guess.turn);
    return place;
}

Transform Interpolation::of(Entity entity, const Transform& now) const {
    return drawn(flat_, entity, now);
}

Transform3 Interpolation::of(Entity entity, const Transform3& now) const {
    return drawn(solid_, entity, now);
}

FirstPerson Interpolation::of(Entity entity, const FirstPerson& now, const Transform3& body) const {
    FirstPerson head = now;
    for (const Head& last : heads_) {
        if (alpha_ >= 1 || last.entity != entity || last.round != round_ || last.teleports != body.teleports) continue;
        head.yaw = math::lerp_angle(last.yaw, now.yaw, alpha_);
        head.pitch = math::lerp(last.pitch, now.pitch, alpha_);
    }
    return head;
}

template <class Place>
void Interpolation::remember(Track<Place>& track, const World& simulation) {
    each_placed<Place>(simulation, [&](Entity entity, const Place& now) {
        if (entity.index() >= track.by_index.size()) track.by_index.resize(entity.index() + std::size_t{1});
        track.by_index[entity.index()] = {entity, round_, now};
    });
}

void Interpolation::remember(const World& simulation) {
    forget();
    tick_ = simulation.resource<Time>().tick;
    remember(flat_, simulation);
    if (!in_3d_) return;
    remember(solid_, simulation);
    heads_.clear();
    for (const auto [entity, head, body] : simulation.query<const FirstPerson, const Transform3>())
        heads_.push_back({entity, round_, head.yaw, head.pitch, body.teleports});
}

void Interpolation::snap() {
    forget();
    flat_.guesses.clear();
    solid_.guesses.clear();
    ++snaps_;
}

void Interpolation::begin_frame(const World& simulation, float alpha) {
    if (simulation.resource<Time>().tick != tick_ + 1) forget();
    alpha_ = alpha;
}

template <class Place>
void Interpolation::expect_correction(Track<Place>& track, const World& simulation, float dt) {
    const Tick tick = simulation.resource<Time>().tick;
    each_placed<Place>(simulation, [&](Entity entity, const Place& now) {
        if (entity.index() >= track.guesses.size()) track.guesses.resize(entity.index() + std::size_t{1});
        auto& guess = track.guesses[entity.index()];
        if (guess.entity != entity) guess = {.entity = entity, .first_seen = tick};
        const bool unbroken = guess.round + 1 == guess_round_ && guess.place.teleports == now.teleports;
        const float kept = unbroken && guess.left > dt ? 1 - dt / guess.left : 0;
        guess.round = guess_round_;
        guess.place = now;
        guess.shift = share_of(guess.shift, kept);
        guess.turn = share_of(guess.turn, kept);
        guess.left *= kept;
    });
}

void Interpolation::expect_correction(const World& simulation, float dt) {
    ++guess_round_;
    expect_correction(flat_, simulation, dt);
    if (in_3d_) expect_correction(solid_, simulation, dt);
}

template <class Place>
void Interpolation::correct(Track<Place>& track, const World& simulation, Tick depth) {
    const Tick tick = simulation.resource<Time>().tick;
    each_placed<Place>(simulation, [&](Entity entity, const Place& now) {
        if (entity.index() >= track.guesses.size()) return;
        auto& guess = track.guesses[entity.index()];
        if (guess.entity != entity || guess.round != guess_round_) return;
        const auto shift = guess.place.position - now.position;
        const auto turn = turn_from(now.rotation, guess.place.rotation);
        if (shift == decltype(shift){} && turn == decltype(turn){}) return;

        // The ticks that were run again gave out their handles anew, so one of those may be something else's by now.
        const bool slides =
            guess.first_seen + depth <= tick && guess.place.teleports == now.teleports && can_fade(shift, turn);
        if (slides) {
            guess.shift += shift;
            guess.turn = turn_from(undoing(turn), guess.turn);
        }
        guess.left = slides ? correction_seconds : 0;

        if (entity.index() >= track.by_index.size()) return;
        auto& last = track.by_index[entity.index()];
        last.place.position -= shift;
        last.place.rotation = turned_further(last.place.rotation, undoing(turn));
        if (!slides) last.entity = {};
    });
}

void Interpolation::correct(const World& simulation, Tick depth) {
    correct(flat_, simulation, depth);
    if (in_3d_) correct(solid_, simulation, depth);
}

} // namespace weft
