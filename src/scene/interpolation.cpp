#include <weft/scene/interpolation.hpp>

#include <weft/ecs/world.hpp>

namespace weft {
namespace {

template <class Visit>
void each_placed(const World& world, const Visit& visit) {
    world.query<const Transform, Maybe<const WorldTransform>>().each(
        [&](Entity entity, const Transform& local, const WorldTransform* global) {
            visit(entity, global == nullptr ? local : Transform(*global));
        });
}

} // namespace

Transform Interpolation::of(Entity entity, const Transform& now) const {
    Transform drawn = between_ticks(entity, now);
    if (entity.index() >= guesses_.size()) return drawn;
    const Guess& guess = guesses_[entity.index()];
    if (guess.left == 0 || guess.entity != entity || guess.transform.teleports != now.teleports) return drawn;
    drawn.position += guess.shift;
    drawn.rotation += guess.turn;
    return drawn;
}

Transform Interpolation::between_ticks(Entity entity, const Transform& now) const {
    if (alpha_ >= 1 || entity.index() >= by_index_.size()) return now;
    const Remembered& last = by_index_[entity.index()];
    const Transform& before = last.transform;
    if (last.entity != entity || last.round != round_ || before.teleports != now.teleports) return now;

    // A scale that changes sign is a sprite turning to face the other way, not one being squashed flat.
    const auto between = [&](float from, float to) { return from * to < 0 ? to : math::lerp(from, to, alpha_); };
    return {lerp(before.position, now.position, alpha_),
            before.rotation == now.rotation ? now.rotation : math::lerp_angle(before.rotation, now.rotation, alpha_),
            {between(before.scale.x, now.scale.x), between(before.scale.y, now.scale.y)},
            now.teleports};
}

void Interpolation::remember(const World& simulation) {
    forget();
    tick_ = simulation.resource<Time>().tick;
    each_placed(simulation, [&](Entity entity, const Transform& now) {
        if (entity.index() >= by_index_.size()) by_index_.resize(entity.index() + std::size_t{1});
        by_index_[entity.index()] = {entity, round_, now};
    });
}

void Interpolation::snap() {
    forget();
    guesses_.clear();
    ++snaps_;
}

void Interpolation::begin_frame(const World& simulation, float alpha) {
    if (simulation.resource<Time>().tick != tick_ + 1) forget();
    alpha_ = alpha;
}

void Interpolation::expect_correction(const World& simulation, float dt) {
    const Tick tick = simulation.resource<Time>().tick;
    ++guess_round_;
    each_placed(simulation, [&](Entity entity, const Transform& now) {
        if (entity.index() >= guesses_.size()) guesses_.resize(entity.index() + std::size_t{1});
        Guess& guess = guesses_[entity.index()];
        if (guess.entity != entity) guess = {.entity = entity, .first_seen = tick};
        const bool unbroken = guess.round + 1 == guess_round_ && guess.transform.teleports == now.teleports;
        const float kept = unbroken && guess.left > dt ? 1 - dt / guess.left : 0;
        guess = {entity, guess.first_seen, guess_round_, now, guess.shift * kept, guess.turn * kept, guess.left * kept};
    });
}

void Interpolation::correct(const World& simulation, Tick depth) {
    const Tick tick = simulation.resource<Time>().tick;
    each_placed(simulation, [&](Entity entity, const Transform& now) {
        if (entity.index() >= guesses_.size()) return;
        Guess& guess = guesses_[entity.index()];
        if (guess.entity != entity || guess.round != guess_round_) return;
        const Vec2 shift = guess.transform.position - now.position;
        const float turn = math::wrap_angle(guess.transform.rotation - now.rotation);
        if (shift == Vec2{} && turn == 0) return;

        // The ticks that were run again gave out their handles anew, so one of those may be something else's by now.
        const bool slides = guess.first_seen + depth <= tick && guess.transform.teleports == now.teleports &&
                            math::is_finite(shift.x + shift.y + turn);
        if (slides) {
            guess.shift += shift;
            guess.turn = math::wrap_angle(guess.turn + turn);
        }
        guess.left = slides ? correction_seconds : 0;

        if (entity.index() >= by_index_.size()) return;
        Remembered& last = by_index_[entity.index()];
        last.transform.position -= shift;
        last.transform.rotation -= turn;
        if (!slides) last.entity = {};
    });
}

} // namespace weft
