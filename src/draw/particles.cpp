#include <weft/draw/particles.hpp>

#include "particle_rules.hpp"
#include "particle_source.hpp"

#include <weft/core/error.hpp>
#include <weft/core/log.hpp>
#include <weft/draw/canvas.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace weft {
namespace {

struct DelayedBurst {
    detail::ParticleBirth birth; ///< Its age is below zero while it waits.
    std::size_t count = 0;
};

/// The particles of one emitter, or of all the bursts in one style.
struct Group {
    detail::ParticlePool pool;
    std::vector<DelayedBurst> delayed;

    Entity emitter;
    detail::ParticleSource source;
    EmitterPlace place;
    bool attached = false;
    bool present = false; ///< Whether the emitter has been seen since the last update.

    [[nodiscard]] Particle shown(std::size_t row) const {
        Particle particle = pool.at(row);
        if (!attached) return particle;
        const Transform placed = combine(place.transform, {particle.position, particle.rotation});
        particle.position = placed.position;
        // A mirror that swaps left and right also points the particle the other way.
        particle.rotation = placed.rotation + (placed.scale.x < 0 ? math::pi : 0);
        particle.velocity = rotate(particle.velocity * placed.scale, place.transform.rotation);
        particle.size *= std::max(math::abs(placed.scale.x), math::abs(placed.scale.y));
        return particle;
    }

    void draw(Canvas& canvas) const {
        const ParticleStyle& style = pool.style();
        SpriteOptions sprite{.region = style.region,
                             .size = {1, style.aspect},
                             .layer = style.layer,
                             .order = style.order,
                             .blend = style.blend};
        const CircleOptions dot{.layer = style.layer, .order = style.order, .blend = style.blend};
        if (!attached && !style.face_motion && style.streak == 0) {
            if (style.image)
                canvas.sprites(style.image, pool.copies(), sprite);
            else
                canvas.circles(0.5F, pool.copies(), dot);
            return;
        }

        for (std::size_t row = 0; row < pool.rows(); ++row) {
            if (!pool.alive(row)) continue;
            const Particle particle = shown(row);
            if (!(particle.size > 0)) continue;
            sprite.tint = particle.color;
            sprite.size = {particle.size + style.streak * length(particle.velocity), particle.size};
            sprite.rotation = particle.rotation;
            if (style.image) {
                sprite.size.y *= style.aspect;
                canvas.sprite(style.image, particle.position, sprite);
            } else {
                canvas.rect(Rect::centered(particle.position, sprite.size), {.color = particle.color,
                                                                             .corner_radius = particle.size / 2,
                                                                             .rotation = particle.rotation,
                                                                             .layer = style.layer,
                                                                             .order = style.order,
                                                                             .blend = style.blend});
            }
        }
    }
};

} // namespace

struct Particles::State {
    /// Oldest first, which is the order of drawing.
    std::vector<std::unique_ptr<Group>> groups;
    /// Kept for their memory.
    std::vector<std::unique_ptr<Group>> spare;
    /// For each world, the group of the latest emitter with each index.
    std::array<std::vector<Group*>, 2> by_index;
    Random random = Random::seeded(1);
    std::size_t count = 0;
    float dt = 0;
    bool warned = false;

    Group& open_group(Entity emitter) {
        if (spare.empty()) spare.push_back(std::make_unique<Group>());
        Group& group = *groups.emplace_back(std::move(spare.back()));
        spare.pop_back();
        group.emitter = emitter;
        group.source.stop();
        group.place = {};
        group.attached = false;
        return group;
    }

    Group*& slot_of(Entity emitter) {
        std::vector<Group*>& slots = by_index[static_cast<std::size_t>(emitter.role())];
        if (emitter.index() >= slots.size()) slots.resize(emitter.index() + std::size_t{1});
        return slots[emitter.index()];
    }

    void close_idle_groups() {
        for (std::unique_ptr<Group>& group : groups) {
            if (std::exchange(group->present, false) || group->pool.count() > 0 || !group->delayed.empty()) continue;
            if (group->emitter && slot_of(group->emitter) == group.get()) slot_of(group->emitter) = nullptr;
            spare.push_back(std::move(group));
        }
        std::erase(groups, nullptr);
    }

    void warn_of_limit() {
        if (!std::exchange(warned, true))
            log::warning("there are ", max_count, " particles, which is the limit; no more are born until some die");
    }

    void release(Group& group, std::size_t wanted, const detail::ParticleBirth& birth) {
        if (wanted > max_count - count) warn_of_limit();
        const std::size_t before = group.pool.count();
        group.pool.add(std::min(wanted, max_count - count), birth, random);
        group.pool.finish_births();
        count += group.pool.count() - before;
    }

    void release_due_bursts(Group& group) {
        for (DelayedBurst& burst : group.delayed) {
            burst.birth.age += dt;
            if (burst.birth.age >= 0) release(group, burst.count, burst.birth);
        }
        std::erase_if(group.delayed, [](const DelayedBurst& burst) { return burst.birth.age >= 0; });
    }
};

Particles::Particles() : state_(std::make_unique<State>()) {}
Particles::Particles(Particles&& other) noexcept = default;
Particles& Particles::operator=(Particles&& other) noexcept = default;
Particles::~Particles() = default;

void Particles::burst(const ParticleStyle& style, Vec2 position, int count, const BurstOptions& options) {
    if (count < 0) throw Error(concat("a burst cannot have ", count, " particles"));
    if (!(options.delay >= 0)) throw Error(concat("a burst cannot be delayed by ", options.delay, " seconds"));
    const auto found = std::ranges::find_if(
        state_->groups, [&](const auto& group) { return !group->emitter && group->pool.style() == style; });
    Group* group = found == state_->groups.end() ? nullptr : found->get();
    if (group == nullptr) {
        if (const std::string fault = detail::fault_in(style); !fault.empty())
            throw Error(concat("in the style of a burst, ", fault));
        group = &state_->open_group({});
        group->pool.set_style(style);
    }
    const detail::ParticleBirth birth{{position, options.rotation}, options.velocity, -options.delay};
    if (options.delay > 0)
        group->delayed.push_back({birth, static_cast<std::size_t>(count)});
    else
        state_->release(*group, static_cast<std::size_t>(count), birth);
}

void Particles::clear() {
    for (const auto& group : state_->groups) {
        group->pool.clear();
        group->delayed.clear();
    }
    state_->count = 0;
}

std::size_t Particles::count() const {
    return state_->count;
}

std::size_t Particles::count(Entity emitter) const {
    std::size_t total = 0;
    for (const auto& group : state_->groups)
        if (emitter && group->emitter == emitter) total += group->pool.count();
    return total;
}

void Particles::each(FunctionRef<void(const Particle&)> visit) const {
    for (const auto& group : state_->groups)
        for (std::size_t row = 0; row < group->pool.rows(); ++row)
            if (group->pool.alive(row)) visit(group->shown(row));
}

void Particles::update(float dt) {
    if (!(dt >= 0 && math::is_finite(dt))) throw Error(concat("particles cannot advance by ", dt, " seconds"));
    state_->dt = dt;
    state_->count = 0;
    for (const auto& group : state_->groups) {
        if (!group->present) {
            group->source.stop();
            group->place.paused = false;
        }
        if (dt > 0 && !group->place.paused) group->pool.update(dt);
        state_->count += group->pool.count();
    }
    for (const auto& group : state_->groups) state_->release_due_bursts(*group);
    state_->close_idle_groups();
}

void Particles::emit(Entity entity, const ParticleEmitter& emitter, const EmitterPlace& place) {
    if (!entity) throw Error("an emitter needs an entity; for particles without one, use burst");
    Group*& slot = state_->slot_of(entity);
    if (slot == nullptr || slot->emitter != entity || slot->attached != emitter.attached)
        slot = &state_->open_group(entity);
    Group& group = *slot;
    const bool restyled = group.pool.style() != emitter.style;
    std::string fault = detail::fault_in(emitter);
    if (fault.empty() && restyled) fault = detail::fault_in(emitter.style);
    if (!fault.empty()) throw Error(concat("in the ParticleEmitter of ", entity, ", ", fault));

    if (restyled) group.pool.set_style(emitter.style);
    group.place = place;
    group.attached = emitter.attached;
    group.present = true;
    if (!emitter.emitting) group.source.stop();
    if (!emitter.emitting || place.paused) return;

    const std::size_t before = group.pool.count();
    const std::size_t own_room = std::max(static_cast<std::size_t>(emitter.max_particles), before) - before;
    const std::size_t room = std::min(own_room, max_count - state_->count);
    const Transform at = emitter.attached ? Transform{} : place.transform;
    if (!group.source.run(emitter, at, state_->dt, room, group.pool, state_->random) && room < own_room)
        state_->warn_of_limit();
    state_->count += group.pool.count() - before;
}

void Particles::draw(Canvas& canvas) const {
    for (const auto& group : state_->groups)
        if (group->pool.count() > 0 && !group->place.hidden) group->draw(canvas);
}

} // namespace weft
