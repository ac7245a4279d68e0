#include "pop_ups.hpp"

#include <utility>

namespace shooter {
namespace {

constexpr float pop_up_seconds = 0.9F;

struct PopUp {
    std::string text;
    Color color;
    float size = 18;
    float age = 0;
};

void draw_pop_ups(weft::ViewQuery<PopUp, const Transform> pop_ups, const weft::FrameTime& frame, weft::Canvas& canvas) {
    for (auto [entity, pop_up, transform] : pop_ups) {
        pop_up.age += frame.dt;
        const float t = math::min(pop_up.age / pop_up_seconds, 1.0F);
        const float opacity = math::smoothstep(0, 0.15F, t) * math::smoothstep(1, 0.6F, t);
        const Vec2 where = transform.position + up * (16 + 44 * math::ease(weft::Ease::OutCubic, t));
        weft::TextOptions options{.color = weft::colors::black.with_alpha(0.6F * opacity),
                                  .size = pop_up.size,
                                  .bold = true,
                                  .align = weft::Align::Center,
                                  .vertical_align = weft::Align::Center,
                                  .layer = layers::fire + 1};
        canvas.text(pop_up.text, where + Vec2{1, 2}, options);
        options.color = pop_up.color.with_alpha(opacity);
        canvas.text(pop_up.text, where, options);
    }
}

} // namespace

void pop_up(const weft::ViewCommands& commands, Vec2 where, std::string text, Color color, float size) {
    commands.spawn(PopUp{std::move(text), color, size}, Transform{.position = arena.grown(-72).clamp(where)},
                   weft::Lifetime{pop_up_seconds});
}

void add_pop_ups(weft::App& app) {
    app.add_system<draw_pop_ups>(Phase::Draw);
}

} // namespace shooter
