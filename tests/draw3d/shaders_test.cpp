#include "stage.hpp"

namespace stage {
namespace {

class Shaders3 : public Stage {
protected:
    /// The middle of an unlit grey cube, once the file holds this.
    Color with_file(std::string_view glsl) {
        folder.put("look.glsl", glsl);
        assets.reload_changed();
        canvas.mesh(cube, {}, {.color = middle_gray, .lit = false, .shader = "look.glsl"});
        return middle();
    }
};

TEST_F(Shaders3, ChangeTheSurfaceBeforeItIsLitWithEachMeshsParameters) {
    folder.put("paint.glsl", "void surface(inout Surface s) { s.color.rgb = parameters.rgb * seconds; }");
    canvas.seconds = 0.5;
    canvas.quality.simple_shading = true;
    canvas.light(SunLight{colors::white, 0.5F}, {0, 0, -1});
    canvas.mesh(cube, {.position = {-1, 0, 0}}, {.shader = "paint.glsl", .parameters = {1, 0, 0, 0}});
    canvas.mesh(cube, {.position = {1, 0, 0}}, {.shader = "paint.glsl", .parameters = {0, 2, 0, 0}});
    const Image image = picture();
    EXPECT_NEAR(at(image, {-1, 0, 0.5}).r, shown(0.25), 1);
    EXPECT_NEAR(at(image, {1, 0, 0.5}).g, shown(0.5), 1);
    EXPECT_EQ(at(image, {1, 0, 0.5}).r, 0);
}

TEST_F(Shaders3, MoveAndCutAShadowWithItsMesh) {
    folder.put("slide.glsl", R"(
void displace(inout Vertex v) { v.position.z += 2.0; }
void surface(inout Surface s) {
    if (s.local.x > 0.0 && fwidth(s.uv.x) < 9.0) discard;
})");
    look_down();
    add_floor();
    canvas.quality.shadow_distance = 20;
    canvas.light(SunLight{colors::white, 0.7F}, {1, -1, 0});
    canvas.mesh(plane, {.position = {-2, 3, 0}, .scale = {2, 1, 2}}, {.color = red, .shader = "slide.glsl"});
    const Image image = picture();
    EXPECT_THAT(warnings.take(), IsEmpty());
    EXPECT_GT(at(image, {-2.5, 3, 2}).r, at(image, {-2.5, 3, 2}).g + 100);
    EXPECT_EQ(at(image, {0.5, 0, 2}), colors::black);
    for (const DVec3 bare : {DVec3{1.5, 0, 2}, DVec3{0.5, 0, 0}, DVec3{-1.5, 0, 2}, DVec3{-2.5, 0, 0}})
        EXPECT_GT(at(image, bare).g, 150);
}

TEST_F(Shaders3, MayLightASurfaceTheirOwnWay) {
    folder.put("toon.glsl", R"(
vec4 finish(vec4 color, Surface s) {
    vec3 others = lamp_light(s) + ambient_light(s.normal) + sky_color(s.normal) * value_noise(s.pixel);
    return vec4(others + from_srgb(vec3(0.6 * sun_visibility(s), 0.4 * step(0.0, s.position.x), 0.0)), 1.0);
})");
    look_down();
    canvas.light(SunLight{}, {0, -1, 0});
    canvas.mesh(plane, {.scale = {9, 1, 9}}, {.shader = "toon.glsl"});
    canvas.mesh(plane, {.position = {2, 20, 0}, .scale = {3, 1, 3}});
    const Image image = picture();
    EXPECT_THAT(at(image, {-2, 0, 0}), is_close_to({153, 0, 0}));
    EXPECT_THAT(at(image, {2, 0, 0}), is_close_to({0, 102, 0}));
}

TEST_F(Shaders3, ReloadAndKeepTheLastGoodVersionWhenBroken) {
    EXPECT_THAT(with_file("\nvoid surface(inout Surface s) { s.color = nonsense; }"), is_close_to(middle_gray));
    EXPECT_THAT(warnings.take(), ElementsAre(testing::AllOf(HasSubstr("look.glsl:2: "), HasSubstr("nonsense"),
                                                            HasSubstr("without it"))));

    EXPECT_THAT(with_file("#version 330\nvoid surface(inout Surface it) { it.color.gb *= 0.0; } // é"),
                is_close_to({128, 0, 0}));
    EXPECT_THAT(with_file("vec4 finish(in vec4 c, Surface s) { return c * vec4(0, 1, 0, 1); }"),
                is_close_to({0, 128, 0}));
    EXPECT_THAT(warnings.take(), IsEmpty());

    EXPECT_THAT(with_file("\n\nvoid displace(inout Vertex v) { v.speed = 1.0; }"), is_close_to({0, 128, 0}));
    canvas.quality.simple_shading = true;
    canvas.mesh(cube, {}, {.color = middle_gray, .lit = false, .shader = "look.glsl"});
    EXPECT_THAT(middle(), is_close_to({0, 128, 0}));
    EXPECT_THAT(warnings.take(), ElementsAre(testing::AllOf(HasSubstr("look.glsl:3: "), HasSubstr("last good"))));
}

TEST_F(Shaders3, WithAFunctionOfTheWrongFormOrNoneAreToldTheRightOne) {
    with_file("/* void surface(inout Surface s) {} */ vec4 shade(vec4 color, vec2 uv) { return color; }");
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("look.glsl:1: there is no function 'void displace(")));
    with_file("// A comment.\nvoid surface(Surface s) {}");
    EXPECT_THAT(warnings.take(),
                ElementsAre(HasSubstr("look.glsl:2: 'surface' must have the form 'void surface(inout Surface s)'")));
    canvas.mesh(cube, {}, {.color = middle_gray, .lit = false, .shader = "absent.glsl"});
    EXPECT_THAT(middle(), is_close_to(middle_gray));
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("absent.glsl")));
}

TEST_F(Shaders3, ThatGiveNoNumberSpoilOnlyTheirOwnPixels) {
    folder.put("bad.glsl", "void surface(inout Surface s) { s.glow = parameters.xyz; }");
    canvas.quality.bloom = true;
    canvas.mesh(cube, {}, {.shader = "bad.glsl", .parameters = {NAN, -INFINITY, NAN, 0}});
    canvas.mesh(plane, upright({0, 0, -1}, 20), unlit(middle_gray));
    const Image image = picture();
    EXPECT_EQ(image.at(32, 32), colors::black);
    EXPECT_THAT(image.at(41, 32), is_close_to(middle_gray));
}

} // namespace
} // namespace stage
