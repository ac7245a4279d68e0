#include <weft/sim/monkey.hpp>

#include <weft/core/hash.hpp>
#include <weft/core/random.hpp>

namespace weft {
namespace {

// Spells are cut from stretches of this many ticks, so finding one takes a few draws however late the tick is.
constexpr Tick stretch = 240;
constexpr Tick shortest_spell = 3;

struct Spell {
    Random random;      ///< The same for each of its ticks.
    float progress = 0; ///< From 0 up to 1.
};

Spell spell_at(Hash seed, Tick tick, Tick longest) {
    Random random = Random::seeded(hash_combine(seed, tick / stretch));
    for (Tick into = tick % stretch;;) {
        const Tick length = shortest_spell + random.below(longest - shortest_spell + 1);
        if (into < length) return {random.fork(), static_cast<float>(into) / static_cast<float>(length)};
        into -= length;
    }
}

Vec2 direction_of(Random& random) {
    if (random.chance(0.15F)) return {};
    // Half as keys would give it, and half as a stick would.
    if (random.chance(0.5F)) {
        constexpr Vec2 compass[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
        return normalize(random.pick(compass));
    }
    const float reach = random.range(0.5F, 1.0F);
    return random.direction() * reach;
}

Vec2 point_in(Vec2 screen, Random& random) {
    const float x = random.unit();
    const float y = random.unit();
    return screen * Vec2{x, y};
}

Vec2 value_during(ActionKind kind, Spell spell, Vec2 screen) {
    switch (kind) {
    case ActionKind::Button: return {spell.random.chance(0.5F) ? 1.0F : 0.0F, 0};
    case ActionKind::Axis: return {static_cast<float>(spell.random.range(-1, 2)), 0};
    case ActionKind::Direction: return direction_of(spell.random);
    case ActionKind::Motion: return spell.random.chance(0.5F) ? spell.random.in_circle(12) : Vec2{};
    case ActionKind::Position: break;
    }
    const Vec2 from = point_in(screen, spell.random);
    return lerp(from, point_in(screen, spell.random), spell.progress);
}

} // namespace

std::vector<ActionValue> Monkey::play(Tick tick) const {
    std::vector<ActionValue> values;
    for (const ActionInfo& info : actions) {
        const Hash own_seed = hash_combine(hash_combine(hash_combine(0, seed), info.player), info.action);
        const Vec2 value =
            value_during(info.kind, spell_at(own_seed, tick, info.kind == ActionKind::Button ? 24 : 48), screen);
        const bool pointer = info.kind == ActionKind::Position || info.kind == ActionKind::Motion;
        if (value != Vec2{}) values.push_back({info.player, info.action, !pointer, false, quantize(value)});
    }
    return values;
}

} // namespace weft
