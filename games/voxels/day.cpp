#include "day.hpp"

namespace voxels {
namespace {

constexpr double waiting_speed = 80;

void pass_time(Day& day, const Input& input, const State<Screen>& screen, const Time& time) {
    const bool waiting = screen.current == Screen::Playing && input.held(Action::Wait);
    day.hours += (waiting ? waiting_speed : 1) * 24 / Day::seconds / time.rate;
}

} // namespace

Vec3 Day::towards_sun() const {
    const math::SinCos arc = math::sin_cos((hour() - 6) / 24 * math::tau);
    const math::SinCos tilt = math::sin_cos(0.5F);
    return {arc.cos, arc.sin * tilt.cos, arc.sin * tilt.sin};
}

void add_day(Simulation& simulation) {
    simulation.world().insert_resource(Day{});
    simulation.add_system<pass_time>(Phase::Update);
}

} // namespace voxels
