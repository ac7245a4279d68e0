#include "stage.hpp"

#include "../../src/draw3d/model_cache.hpp"

#include <weft/core/text.hpp>

#include <array>
#include <chrono>
#include <thread>

namespace stage {
namespace {

/// An unlit triangle, whose corners and image are files beside it.
class ModelFiles3 : public Stage {
protected:
    ModelFiles3() {
        put_model();
        put_corners(0);
        put_skin(skin_green);
    }

    void put_model(std::string_view color = "1,1,1,1") {
        folder.put("models/sail.gltf", concat(R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
            "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
            "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"sail.bin","byteLength":36}],
            "textures":[{"source":0}],"images":[{"uri":"skin.png"}],
            "materials":[{"extensions":{"KHR_materials_unlit":{}},
                          "pbrMetallicRoughness":{"baseColorTexture":{"index":0},"baseColorFactor":[)",
                                              color, "]}}]}"));
    }
    void put_corners(float x) {
        const std::array<Vec3, 3> corners{{{x - 1, -1, 0}, {x + 1, -1, 0}, {x, 1, 0}}};
        folder.put("models/sail.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    }
    void put_skin(Color color) { save_png(Image({1, 1}, color), folder / "models/skin.png").value(); }

    Color after_reload() {
        assets.reload_changed();
        canvas.mesh(sail, {}, {.lit = false});
        return at(picture(), {0.12, -0.12, 0.5});
    }

    /// Whether frames that do not wait come to show this colour.
    bool comes_to_show(Color wanted) {
        const gpu::Target target(device, {64, 64});
        canvas.mesh(sail, {});
        for (int frame = 0; frame < 2000; ++frame) {
            renderer.draw(canvas, {.target = &target, .viewport = {{}, {64, 64}}});
            if (testing::Value(device.read(&target).at(32, 32), is_close_to(wanted))) break;
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        canvas.clear();
        return testing::Value(device.read(&target).at(32, 32), is_close_to(wanted));
    }

    static constexpr Color skin_green{0, 150, 0, 255};
    static constexpr Color skin_yellow{150, 150, 0, 255};
    const Mesh sail{.model = "models/sail.gltf"};
};

TEST_F(ModelFiles3, KeepTheirLastGoodVersionUntilTheyAreMended) {
    put_skin(skin_yellow);
    EXPECT_THAT(after_reload(), is_close_to(skin_yellow));
    folder.put("models/sail.gltf", "{\n nonsense");
    EXPECT_THAT(after_reload(), is_close_to(skin_yellow));
    EXPECT_THAT(after_reload(), is_close_to(skin_yellow));
    EXPECT_THAT(warnings.take(), ElementsAre(testing::AllOf(HasSubstr("sail.gltf:2"), HasSubstr("last good"))));
    put_model("0,1,0,1");
    EXPECT_THAT(after_reload(), is_close_to(skin_green));
}

TEST_F(ModelFiles3, LoadOnceAMissingImageAppears) {
    std::filesystem::remove(folder / "models/skin.png");
    for (int frame = 0; frame < 2; ++frame) EXPECT_GT(after_reload().b, 200);
    EXPECT_THAT(warnings.take(), ElementsAre(testing::AllOf(HasSubstr("sail.gltf:5"), HasSubstr("skin.png"))));
    put_skin(skin_green);
    EXPECT_THAT(after_reload(), is_close_to(skin_green));
}

TEST_F(ModelFiles3, FollowTheirBuffersAndImages) {
    EXPECT_THAT(after_reload(), is_close_to(skin_green));
    put_skin(skin_yellow);
    EXPECT_THAT(after_reload(), is_close_to(skin_yellow));
    put_corners(2);
    EXPECT_EQ(after_reload(), colors::black);
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(ModelFiles3, LoadAndReloadInTheBackground) {
    assets.set_live_options({.background = true, .watch = true});
    ASSERT_TRUE(comes_to_show(skin_green));
    put_skin(skin_yellow);
    EXPECT_TRUE(comes_to_show(skin_yellow));
}

TEST_F(ModelFiles3, AreNotDecodedAgainWhenSavedUnchanged) {
    detail::draw3d::ModelFiles files(assets);
    const std::shared_ptr<const Model> first = files.get(sail.model, true);
    put_model();
    put_corners(0);
    assets.reload_changed();
    ASSERT_NE(first, nullptr);
    EXPECT_EQ(files.get(sail.model, true), first);
}

TEST_F(ModelFiles3, LeaveMemoryOnceUnloadedAndUnused) {
    detail::draw3d::ModelCache cache(device, assets);
    const std::weak_ptr<const Model> model = cache.get(sail, canvas.calls(), true)->source;
    assets.unload(sail.model);
    EXPECT_FALSE(model.expired());
    for (int frame = 0; frame <= 300; ++frame) cache.end_picture();
    EXPECT_TRUE(model.expired());
}

} // namespace
} // namespace stage
