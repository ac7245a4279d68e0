// A drone circles the screen, and is heard where it is. Click for a ping; Esc pauses, and M mutes the music.
#include <weft/weft.hpp>

using weft::Audio, weft::Bus, weft::Phase, weft::Transform;

void set_up(weft::World& world) {
    const weft::Entity hub = world.spawn(Transform{.position = {400, 300}}, weft::Velocity{.angular = 1});
    const weft::Entity drone =
        world.spawn(Transform{.position = {280, 0}}, weft::Shape::circle(16, weft::colors::orange),
                    weft::AudioSource{.sound = "hum.wav", .loop = true, .spatial = true, .fade_in = 1});
    world.set_parent(drone, hub);
}

void controls(const weft::Devices& devices, weft::AppControl& app, Audio& audio) {
    if (devices.pressed(weft::MouseButton::Left)) audio.play("ping.ogg", {.position = devices.pointer()});
    if (devices.pressed(weft::Key::M)) audio.set_muted(Bus::Music, !audio.muted(Bus::Music));
    if (devices.pressed(weft::Key::Escape)) app.paused = !app.paused;
}

int main(int argc, char** argv) {
    weft::App app({.title = "Sound", .size = {800, 600}}, argc, argv);
    app.view().resource<Audio>().play_music("tune.ogg", {.fade_in = 2});
    app.add_system<set_up>(Phase::Start);
    app.add_system<controls>(Phase::Controls);
    return app.run();
}
