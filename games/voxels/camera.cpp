// The engine aims the camera from the player's eye. This adds what is only for show: the drift above the title, the bob
// of a walk and the wider view of a sprint.

#include "bodies.hpp"
#include "player.hpp"
#include "view.hpp"

namespace voxels {
namespace {

constexpr float title_height = 6;

/// The screen takes the window's shape, so there are no bars at the sides.
void fill_the_window(Canvas& canvas) {
    const Vec2 window = weft::to_vec2(canvas.window_size());
    const float aspect = math::clamp(window.x / window.y, 1, 4);
    const int height = math::round_to_int(canvas.size().y);
    canvas.set_size({math::round_to_int(aspect * canvas.size().y), height});
}

class Cameraman {
public:
    void start(const State<Screen>& screen) { aloft_ = screen.current == Screen::Title ? 1 : 0; }

    void update(Query<const Player, const Body> players, const State<Screen>& screen, const Voxels& land,
                const Preferences& preferences, const Time& time, const FrameTime& frame, Canvas3& canvas,
                Viewer& viewer) {
        if (canvas.cameras().empty()) return;
        weft::CameraView3 view = canvas.cameras().front();
        const Player& player = players.get<Player>(players.single());
        const Body& body = players.get<Body>(players.single());

        aloft_ = math::move_towards(aloft_, screen.current == Screen::Title ? 1 : 0, 1.5F * frame.real_dt);
        if (aloft_ > 0) drift(view.place, land, frame);

        const float speed = weft::length(level(body.velocity));
        const float pace = body.grounded && preferences.head_bob ? math::min(speed / 5, 1.0F) : 0;
        bob_ = math::move_towards(bob_, pace, 5 * frame.dt);
        const float stride = player.stride - (body.grounded ? speed / Player::step * time.dt * (1 - frame.alpha) : 0);
        view.place.position = raised(view.place.position, -0.025F * bob_ * math::cos(math::tau * stride));

        haste_ = math::move_towards(haste_, player.sprinting && speed > 4 ? 1 : 0, 5 * frame.dt);
        view.camera.field_of_view *= 1 + 0.08F * math::smoothstep(0, 1, haste_);

        canvas.set_camera(view);
        viewer = {view.place, is_water(land.type_at(weft::floor_to_int(view.place.position)))};
    }

private:
    void drift(Transform3& eye, const Voxels& land, const FrameTime& frame) const {
        const auto roof = voxel::cast_box(land, {eye.position, {0.5F, 0.2F, 0.5F}}, {0, title_height, 0});
        const float share = math::smoothstep(0, 1, aloft_);
        eye.position = raised(eye.position, share * (roof ? static_cast<float>(roof->distance) : title_height));
        const float sway = 0.3F * math::sin(static_cast<float>(frame.real_seconds) / 12);
        eye.rotation = weft::slerp(eye.rotation, Quat::from_euler(yaw_of(eye.forward()) + sway, -0.1F), share);
    }

    // Each from 0 to 1.
    float aloft_ = 0;
    float bob_ = 0;
    float haste_ = 0;
};

} // namespace

void add_camera(weft::App& app) {
    app.view().insert_resource(Viewer{});
    app.add_system<fill_the_window>(Phase::Controls);
    app.add_system(Phase::Draw, Cameraman());
}

} // namespace voxels
