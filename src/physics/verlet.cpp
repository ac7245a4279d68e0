#include <weft/physics/verlet.hpp>

#include "tolerances.hpp"

#include <weft/core/text.hpp>

namespace weft {
namespace {

constexpr int max_made = 1'000'000;

Vec2 position_of(const Verlet& verlet, std::uint32_t particle) {
    if (particle >= verlet.particles.size())
        throw Error(concat("there is no particle ", particle, " in a Verlet of ", verlet.particles.size()));
    return verlet.particles[particle].position;
}

bool is_size(float size) {
    return size > 0 && size <= detail::physics::max_coordinate;
}

float share(std::uint32_t part, std::uint32_t whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

/// The lowest point of a rope that is pulled down into two straight halves.
Vec2 sagging_middle(Vec2 from, Vec2 to, float whole_length) {
    const float span = distance(from, to);
    if (whole_length <= span) return lerp(from, to, 0.5F);
    Vec2 down = span > 0 ? perpendicular(normalize(to - from)) : Vec2{0, 1};
    if (down.y < 0) down = -down;
    return lerp(from, to, 0.5F) + down * (math::sqrt(whole_length * whole_length - span * span) / 2);
}

} // namespace

void Verlet::link(std::uint32_t a, std::uint32_t b) {
    const Vec2 from = position_of(*this, a);
    links.push_back({a, b, distance(from, position_of(*this, b))});
}

void Verlet::pin(std::uint32_t particle) {
    pins.push_back({particle, position_of(*this, particle)});
}

void Verlet::move_by(Vec2 offset) {
    for (VerletParticle& particle : particles) particle.position += offset;
    for (VerletPin& held : pins)
        if (!held.entity) held.point += offset;
}

Verlet make_rope(const RopeOptions& options) {
    if (options.links < 1 || options.links > max_made)
        throw Error(concat("a rope has from 1 to a million links, not ", options.links));
    const float span = distance(options.from, options.to);
    const float whole_length = options.length.value_or(span);
    if (!is_size(whole_length) || !math::is_finite(span))
        throw Error("a rope needs finite ends, and a length above 0: set `length`, or put `from` and `to` apart");

    const auto links = static_cast<std::uint32_t>(options.links);
    const Vec2 middle = sagging_middle(options.from, options.to, whole_length);
    Verlet rope;
    for (std::uint32_t index = 0; index <= links; ++index) {
        const float halves = 2 * share(index, links);
        rope.particles.push_back(
            {halves < 1 ? lerp(options.from, middle, halves) : lerp(middle, options.to, halves - 1)});
        if (index > 0) rope.links.push_back({index - 1, index, whole_length / static_cast<float>(links)});
    }
    if (options.pin_from) rope.pin(0);
    if (options.pin_to) rope.pin(links);
    return rope;
}

Verlet make_cloth(const ClothOptions& options) {
    if (options.columns < 2 || options.rows < 2 || options.columns > max_made / options.rows)
        throw Error(concat("a cloth has at least 2 columns and rows, and at most a million particles, not ",
                           options.columns, " by ", options.rows));
    if (!is_size(options.size.x) || !is_size(options.size.y)) throw Error("a cloth needs a size above 0");
    if (options.pin_every < 0) throw Error("a cloth's pin_every cannot be below 0");

    const auto columns = static_cast<std::uint32_t>(options.columns);
    const auto rows = static_cast<std::uint32_t>(options.rows);
    Verlet cloth;
    for (std::uint32_t row = 0; row < rows; ++row)
        for (std::uint32_t column = 0; column < columns; ++column)
            cloth.particles.push_back(
                {options.top_left + options.size * Vec2{share(column, columns - 1), share(row, rows - 1)}});

    // Links that follow each other share no particle, so the processor can work on several at once.
    for (std::uint32_t start = 0; start < rows * columns; start += columns) {
        const std::uint32_t end = start + columns;
        for (std::uint32_t index = start; index < end && start > 0; ++index) cloth.link(index - columns, index);
        for (const std::uint32_t first : {start + 1, start + 2})
            for (std::uint32_t index = first; index < end; index += 2) cloth.link(index - 1, index);
        if (!options.braced || start == 0) continue;
        for (std::uint32_t index = start + 1; index < end; ++index) cloth.link(index - columns - 1, index);
        for (std::uint32_t index = start + 1; index < end; ++index) cloth.link(index - columns, index - 1);
    }
    for (int column = 0; column < options.columns && options.pin_every > 0; ++column)
        if (column % options.pin_every == 0 || column == options.columns - 1)
            cloth.pin(static_cast<std::uint32_t>(column));
    return cloth;
}

} // namespace weft
