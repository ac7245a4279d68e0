#include "particle_pool.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::size_t line_bytes = 64;
constexpr std::size_t line_floats = line_bytes / sizeof(float);
static_assert(line_floats >= particle_lanes);

constexpr std::array default_colors{colors::white};
constexpr std::array default_sizes{4.0F};

/// The exact effect of constant gravity and linear drag over some time, so that no path depends on the frame rate.
struct Motion {
    Linear velocity;
    Linear way;
};

Motion motion_over(float seconds, const ParticleStyle& style) {
    const auto time = static_cast<double>(seconds);
    const auto drag = static_cast<double>(style.drag);
    // With little drag the exact forms cancel to noise, and their limits are as good.
    const bool free = drag * time < 1e-7;
    const double lost = free ? drag * time : -std::expm1(-drag * time);
    const double carried = free ? time : lost / drag;
    const double fallen = free ? time * time / 2 : (time - carried) / drag;
    // Never zero, since a birth divides by it.
    const float kept = std::max(static_cast<float>(1 - lost), 1e-9F);
    return {.velocity = {kept, style.gravity * static_cast<float>(carried)},
            .way = {static_cast<float>(carried), style.gravity * static_cast<float>(fallen)}};
}

template <class T>
T* aligned_start(std::vector<T>& items) {
    void* start = items.data();
    std::size_t room = items.size() * sizeof(T);
    return static_cast<T*>(std::align(line_bytes, sizeof(T), start, room));
}

float draw_from(Between range, Random& random) {
    return range.low == range.high ? range.low : math::lerp(range.low, range.high, random.unit());
}

Vec2 starting_offset(const ParticleStyle& style, Random& random) {
    Vec2 offset = style.radius > 0 ? random.in_circle(style.radius) : Vec2{};
    offset.x += draw_from({-style.area.x / 2, style.area.x / 2}, random);
    offset.y += draw_from({-style.area.y / 2, style.area.y / 2}, random);
    return offset;
}

} // namespace

void ParticlePool::set_style(const ParticleStyle& style) {
    style_ = style;
    const bool scaled = arrays_.scale != nullptr;
    const bool turned = arrays_.rotation != nullptr;
    const bool scales = style.scale != Between{1};
    const bool turns = style.rotation != Between{} || style.spin != Between{};
    if ((scales && !scaled) || (turns && !turned)) lay_out(capacity_, scaled || scales, turned || turns);
}

void ParticlePool::lay_out(std::size_t capacity, bool scaled, bool turned) {
    // An odd number of cache lines apart, so that the arrays do not all compete for one set of the cache.
    const std::size_t stride = ((capacity / line_floats + 1) | 1U) * line_floats;
    std::vector<float> floats(stride * (7U + (scaled ? 1U : 0U) + (turned ? 2U : 0U)) + line_floats);
    float* next = aligned_start(floats);
    const auto place = [&](float*& array, float fallback = 0) {
        if (array != nullptr)
            std::copy_n(array, rows_, next);
        else
            std::fill_n(next, rows_, fallback);
        array = next;
        next += stride;
    };
    for (float** array : {&arrays_.x, &arrays_.y, &arrays_.velocity_x, &arrays_.velocity_y, &arrays_.born,
                          &arrays_.life_per_second, &arrays_.size})
        place(*array);
    if (scaled) place(arrays_.scale, 1);
    if (turned) {
        place(arrays_.rotation);
        place(arrays_.spin);
    }
    floats_ = std::move(floats);

    std::vector<Color> colors(stride + line_floats);
    std::copy_n(arrays_.color, rows_, aligned_start(colors));
    colors_ = std::move(colors);
    arrays_.color = aligned_start(colors_);
    capacity_ = stride;
}

ParticleStep ParticlePool::standing_step() const {
    ParticleStep step{.clock = clock_, .colors = style_.colors, .sizes = style_.sizes};
    if (step.colors.empty()) step.colors = default_colors;
    if (step.sizes.empty()) step.sizes = default_sizes;
    return step;
}

Particle ParticlePool::at(std::size_t row) const {
    const Vec2 velocity = velocity_({arrays_.velocity_x[row], arrays_.velocity_y[row]});
    const float own_rotation = arrays_.rotation == nullptr ? 0 : arrays_.rotation[row];
    return {.position = {arrays_.x[row], arrays_.y[row]},
            .velocity = velocity,
            .life = life_of(row),
            .size = arrays_.size[row],
            .rotation = style_.face_motion || style_.streak > 0 ? angle_of(velocity) : own_rotation,
            .color = arrays_.color[row]};
}

Copies ParticlePool::copies() const {
    return {.x = {arrays_.x, rows_},
            .y = {arrays_.y, rows_},
            .scale = {arrays_.size, rows_},
            .rotation = {arrays_.rotation, arrays_.rotation == nullptr ? 0 : rows_},
            .tint = {arrays_.color, rows_}};
}

void ParticlePool::clear() {
    rows_ = count_ = 0;
    clock_ = 0;
    velocity_ = {};
}

void ParticlePool::sweep() {
    // Left to itself, drag would take a speed down into the denormal numbers, which are slow.
    if (style_.drag > 0) velocity_.plus += {1e-20F, 1e-20F};
    sweep_particles(arrays_, rows_, std::exchange(clock_, 0), std::exchange(velocity_, {}));
    rows_ = count_;
}

void ParticlePool::update(float dt) {
    if (rows_ == 0) return;
    // The last two keep the floats precise.
    if (rows_ - count_ > rows_ / 16 || clock_ > 1 || velocity_.times < 1e-3F) sweep();
    const Motion motion = motion_over(dt, style_);
    clock_ += dt;
    ParticleStep step = standing_step();
    step.seconds = dt;
    step.way = motion.way.after(velocity_);
    velocity_ = motion.velocity.after(velocity_);
    count_ = step_particles(arrays_, 0, rows_, step);
    if (count_ == 0) clear();
}

void ParticlePool::add(std::size_t count, const ParticleBirth& birth, Random& random) {
    if (rows_ + count > capacity_)
        lay_out(std::max(rows_ + count, 2 * capacity_), arrays_.scale != nullptr, arrays_.rotation != nullptr);
    const Motion motion = motion_over(birth.age, style_);
    const Vec2 axis = direction(birth.at.rotation);
    const auto turned = [axis](Vec2 v) { return axis * v.x + perpendicular(axis) * v.y; };
    const Vec2 mirror{birth.at.scale.x < 0 ? -1.0F : 1.0F, birth.at.scale.y < 0 ? -1.0F : 1.0F};

    for (std::size_t made = 0; made < count; ++made) {
        const std::size_t row = rows_;
        arrays_.born[row] = clock_ - birth.age;
        arrays_.life_per_second[row] = 1 / draw_from(style_.lifetime, random);
        if (!alive(row)) continue;
        ++rows_;
        ++count_;
        ++newborn_;

        const Vec2 start = birth.at.position + turned(starting_offset(style_, random) * birth.at.scale);
        const Vec2 heading = turned(direction(draw_from(style_.angle, random)) * mirror);
        const Vec2 launch = birth.velocity + heading * draw_from(style_.speed, random);
        const Vec2 position = start + motion.way(launch);
        const Vec2 as_of_sweep = (motion.velocity(launch) - velocity_.plus) / velocity_.times;
        arrays_.x[row] = position.x;
        arrays_.y[row] = position.y;
        arrays_.velocity_x[row] = as_of_sweep.x;
        arrays_.velocity_y[row] = as_of_sweep.y;
        if (arrays_.scale != nullptr) arrays_.scale[row] = draw_from(style_.scale, random);
        if (arrays_.rotation == nullptr) continue;
        arrays_.spin[row] = draw_from(style_.spin, random);
        arrays_.rotation[row] = draw_from(style_.rotation, random) + arrays_.spin[row] * birth.age;
    }
}

void ParticlePool::finish_births() {
    const std::size_t first = rows_ - std::exchange(newborn_, 0);
    if (first < rows_) step_particles(arrays_, first - first % particle_lanes, rows_, standing_step());
}

} // namespace weft::detail
