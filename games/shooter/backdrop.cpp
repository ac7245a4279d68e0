// The sky: a nebula, a planet and stars, which scroll at different speeds and rush past between waves.

#include "view.hpp"
#include "waves.hpp"

namespace shooter {
namespace {

constexpr float cruising_speed = 70;
constexpr float warp_speed = 1100;
constexpr float warp_seconds = 1.3F;
constexpr int star_count = 220;

/// Wider than the arena, so that a shaken camera sees no edge.
constexpr weft::Rect sky = arena.grown(40);
constexpr Vec2 nebula_size{sky.size.x, 1440};
constexpr float planet_orbit = 2200;

class Backdrop {
public:
    void update(Query<const Wave> waves, const weft::FrameTime& frame, weft::Canvas& canvas) {
        float wanted = cruising_speed;
        for (auto [entity, wave] : waves)
            if (wave.age < warp_seconds) wanted = warp_speed;
        speed_ = math::lerp(wanted, speed_, math::exp(-3 * frame.dt));
        travelled_ += static_cast<double>(speed_ * frame.dt);

        const float top = sky.top() + scroll(0.15F, nebula_size.y);
        for (const float y : {top - nebula_size.y, top})
            canvas.sprite(nebula_, {sky.left(), y}, {.size = nebula_size, .pivot = {0, 0}, .layer = layers::sky});
        draw_stars(canvas);
        const float planet_y = math::mod(scroll(0.18F, planet_orbit) + 330, planet_orbit) - 200;
        canvas.sprite(planet_, {1130, planet_y}, {.tint = {200, 200, 220}, .layer = layers::sky});
    }

private:
    /// How far something has moved that goes at `pace` times our speed and comes round again after `period`.
    [[nodiscard]] float scroll(float pace, float period) const {
        const double laps = travelled_ * static_cast<double>(pace / period);
        return static_cast<float>(laps - math::floor(laps)) * period;
    }

    void draw_stars(weft::Canvas& canvas) const {
        // The same seed gives the same stars, so none need be stored.
        weft::Random random = weft::Random::seeded(1);
        for (int index = 0; index < star_count; ++index) {
            const float nearness = math::pow(random.unit(), 3);
            const float x = random.range(sky.left(), sky.right());
            const float start = random.range(0.0F, sky.size.y);
            const Color color = weft::lerp(Color{150, 190, 255}, Color{255, 225, 210}, random.unit());

            const float pace = 0.25F + 1.1F * nearness;
            const Vec2 where{x, sky.top() + math::mod(start + scroll(pace, sky.size.y), sky.size.y)};
            const float width = 8 + 12 * nearness;
            const float streak = (speed_ - cruising_speed) * pace * 0.22F;
            canvas.sprite(star_, where,
                          {.tint = color.with_alpha(0.55F + 0.45F * nearness),
                           .size = {width, width + streak},
                           .layer = layers::sky,
                           .blend = weft::Blend::Additive});
        }
    }

    AssetId nebula_ = "images/nebula.png";
    AssetId planet_ = "images/planet.png";
    AssetId star_ = "images/star.png";
    double travelled_ = 0;
    float speed_ = cruising_speed;
};

} // namespace

void add_backdrop(weft::App& app) {
    app.add_system(Phase::Draw, Backdrop{});
}

} // namespace shooter
