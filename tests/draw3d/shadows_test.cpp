#include "stage.hpp"

namespace stage {
namespace {

class Shadows : public Stage {
protected:
    Shadows() {
        canvas.quality.shadow_distance = 20;
        canvas.quality.shadow_size = 512;
        look_down();
    }

    /// A floor, under a sun that throws shadows as far along x as their casters are high.
    Image sunlit(Vec3 direction = {1, -1, 0}) {
        add_floor();
        canvas.light(SunLight{colors::white, 0.7F}, direction);
        return picture();
    }
};

TEST_F(Shadows, FallWhereTheSunIsHidden) {
    canvas.mesh(cube, {.position = {0, 2, 0}});
    canvas.mesh({.casts_shadow = false}, {.position = {0, 2, 2}});
    canvas.mesh(cube, {.position = {0, 2, -2}}, {.color = red.with_alpha(0.9F)});
    const Image image = sunlit();
    EXPECT_EQ(at(image, {2, 0, 0}), colors::black);
    for (const DVec3 lit : {DVec3{-2, 0, 0}, DVec3{3.4, 0, 0}, DVec3{2, 0, 2}, DVec3{2, 0, -2}})
        EXPECT_NEAR(at(image, lit).r, shown(0.7 * std::sqrt(0.5)), 2);
}

TEST_F(Shadows, AreLeftOutIfTheSunOrTheQualitySaysSo) {
    canvas.mesh(cube, {.position = {0, 2, 0}});
    canvas.light(SunLight{colors::white, 0.8F, false}, {1, -1, 0});
    EXPECT_GT(at(sunlit(), {2, 0, 0}).r, 150);
    canvas.quality.shadow_cascades = 0;
    canvas.mesh(cube, {.position = {0, 2, 0}});
    EXPECT_GT(at(sunlit(), {2, 0, 0}).r, 150);
}

TEST_F(Shadows, AreCastByWhatIsFarOutOfView) {
    for (const double far_off : {30.0, 5000.0}) {
        canvas.mesh(plane, {.position = {-far_off, far_off, 0}, .scale = {2, 1, 2}});
        const Image image = sunlit();
        EXPECT_EQ(stats.meshes_culled, 1U);
        EXPECT_EQ(at(image, {0, 0, 0}), colors::black);
        EXPECT_GT(at(image, {0, 0, 2}).r, 150);
    }
}

TEST_F(Shadows, OfACutOutHaveItsHoles) {
    Image half({2, 1}, colors::white);
    half.at(1, 0) = colors::transparent;
    save_png(half, folder / "half.png").value();
    canvas.mesh(plane, {.position = {-20, 20, 0}, .scale = {4, 1, 4}},
                {.texture = "half.png", .transparency = Transparency::Cutout});
    const Image image = sunlit();
    EXPECT_EQ(at(image, {-1, 0, 0}), colors::black);
    EXPECT_GT(at(image, {1, 0, 0}).r, 150);
}

TEST_F(Shadows, ReachThroughEveryCascadeAndEndAtTheirDistance) {
    canvas.set_size({64, 128});
    canvas.quality.shadow_distance = 100;
    canvas.set_camera({Transform3::looking({0, 3, 0}, {0, 0, -8}), {}});
    for (int cascades = 1; cascades <= 4; ++cascades) {
        canvas.quality.shadow_cascades = cascades;
        // A roof over the left half of the floor, and of a ramp beyond the shadows' distance.
        canvas.mesh(plane, {.position = {-200, 60, 0}, .scale = {400, 1, 800}});
        canvas.mesh(cube, {{0, 0, -150}, Quat::from_euler(0, 0.6F), {300, 0.1F, 40}});
        const Image image = sunlit({0, -1, 0});
        for (const double away : {3.0, 6.0, 9.0, 14.0, 22.0, 35.0, 60.0}) {
            SCOPED_TRACE(testing::Message() << cascades << " cascades, at " << away);
            EXPECT_EQ(at(image, {-away / 4, 0, -away}), colors::black);
            EXPECT_GT(at(image, {away / 4, 0, -away}).r, 200);
        }
        EXPECT_GT(at(image, {-20, 6, -159}).r, 150);
    }
}

TEST_F(Shadows, LeaveNoAcneAtAnySlant) {
    canvas.set_camera({Transform3::looking({0, 2, 5}, {}), {}});
    for (const bool simple : {false, true}) {
        for (const float height : {0.08F, 0.3F, 1.0F, 9.0F}) {
            const auto with = [&](int cascades) {
                canvas.quality = {
                    .shadow_cascades = cascades, .shadow_size = 256, .samples = 1, .simple_shading = simple};
                return sunlit({0.8F, -height, 0.6F});
            };
            EXPECT_EQ(differences(with(3), with(0)), 0) << height;
        }
    }
}

TEST_F(Shadows, TouchTheFootOfAThinWall) {
    canvas.mesh(cube, {.position = {0, 1, 0}, .scale = {0.02F, 2, 4}});
    EXPECT_LT(at(sunlit(), {0.13, 0, 0}).r, 20);
}

TEST_F(Shadows, HaveSoftEdgesThatStayStillAsTheCameraMoves) {
    canvas.quality.shadow_size = 64;
    const auto from = [&](double x) {
        canvas.set_camera({{{x, 10, 0}, Quat::from_euler(0, -math::pi / 2)}, {.orthographic_height = 8}});
        canvas.mesh(ball, {.position = {-20, 20, 6}, .scale = {3, 3, 3}});
        return sunlit({1, -1, -0.3F});
    };
    const Image first = from(0);
    const Image moved = from(3.0 / 8);
    int soft = 0;
    int changed = 0;
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 61; ++x) {
            soft += moved.at(x, y).r > 30 && moved.at(x, y).r < 160 ? 1 : 0;
            changed += std::abs(first.at(x + 3, y).r - moved.at(x, y).r) > 3 ? 1 : 0;
        }
    }
    EXPECT_GT(soft, 100);
    EXPECT_EQ(changed, 0);
}

} // namespace
} // namespace stage
