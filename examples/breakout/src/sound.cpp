#include "game.hpp"

namespace math = weft::math;
using weft::App, weft::Audio, weft::EventReader, weft::Phase;

namespace {

void play_sounds(EventReader<Bounced> bounces, EventReader<BrickBroke> breaks, EventReader<BallLost> losses,
                 EventReader<LevelBegan> levels, Audio& audio) {
    for (const Bounced& bounce : bounces)
        audio.play("sounds/bounce.ogg", {.pitch = bounce.off_paddle ? 1.0F : 1.5F, .position = bounce.where});
    for (const BrickBroke& broke : breaks) {
        const auto whole_tones = static_cast<float>(math::min(broke.streak - 1, 9));
        audio.play("sounds/brick.ogg", {.pitch = math::pow(2.0F, whole_tones / 6), .position = broke.where});
    }
    if (!losses.empty()) audio.play("sounds/lost.ogg");
    if (!levels.empty()) audio.play("sounds/level.ogg");
    audio.play_music("music/theme.ogg");
}

} // namespace

void add_sound(App& app) {
    app.add_system<play_sounds>(Phase::Frame);
}
