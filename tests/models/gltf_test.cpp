#include "support/captured_warnings.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

#include <weft/core/text.hpp>
#include <weft/draw3d/model.hpp>

#include <gmock/gmock.h>

#include <map>

namespace {

using support::mentions;
using testing::ElementsAre;
using weft::Model;
using weft::Vec2;
using weft::Vec3;

template <class Number>
std::string packed(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A unit square that faces +z. Each of its lists is on a line of its own, in the order of their names.
class Gltf : public testing::Test {
protected:
    std::string text() const {
        std::string json;
        for (const auto& [key, value] : parts) json += weft::concat(json.empty() ? "{" : ",\n", '"', key, "\":", value);
        return json + "}";
    }

    std::string glb() {
        parts["buffers"] = weft::concat(R"([{"byteLength":)", data.size(), "}]");
        std::string json = text();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto size = [](std::size_t bytes) { return packed({static_cast<std::uint32_t>(bytes)}); };
        return "glTF" + size(2) + size(28 + json.size() + data.size()) + size(json.size()) + "JSON" + json +
               size(data.size()) + std::string("BIN\0", 4) + data;
    }

    weft::Result<Model> load(const std::string& contents) {
        folder.put("square.bin", data);
        folder.put("square.gltf", contents);
        return weft::load_model(folder / "square.gltf");
    }
    weft::ModelPart part() { return load(text()).value().parts.at(0); }
    std::string error() {
        return support::error_from([&] { (void)load(text()).value(); });
    }

    void change(const std::string& key, std::string_view from, std::string_view to) {
        std::string& value = parts.at(key);
        value.replace(value.find(from), from.size(), to);
    }
    void give_material(const std::string& material) {
        change("meshes", R"("indices")", R"("material":0,"indices")");
        parts["materials"] = "[" + material + "]";
    }
    void give_texture(const std::string& uri, const std::string& more = "") {
        give_material(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0)" + more + "}}}");
        parts["textures"] = R"([{"source":0,"sampler":0}])";
        parts["samplers"] = R"([{"magFilter":9728,"wrapS":33071,"wrapT":33648}])";
        parts["images"] = R"([{"uri":")" + uri + R"("}])";
    }

    support::ScratchFolder folder;
    std::string data = packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}) + packed<std::uint16_t>({0, 1, 2, 2, 1, 3}) +
                       packed<std::uint8_t>({0, 255, 9, 9, 255, 255, 9, 9, 0, 0, 9, 9, 255, 0, 9, 9});
    std::map<std::string, std::string> parts{
        {"accessors", R"([{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},)"
                      R"({"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"},)"
                      R"({"bufferView":2,"componentType":5121,"normalized":true,"count":4,"type":"VEC2"}])"},
        {"asset", R"({"version":"2.0"})"},
        {"bufferViews", R"([{"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":12},)"
                        R"({"buffer":0,"byteOffset":60,"byteLength":16,"byteStride":4}])"},
        {"buffers", R"([{"uri":"square.bin","byteLength":76}])"},
        {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":2},"indices":1}]}])"},
        {"nodes", R"([{"mesh":0}])"},
        {"scenes", R"([{"nodes":[0]}])"}};
};

std::vector<Vec3> corners_of(const weft::ModelPart& part) {
    std::vector<Vec3> corners;
    corners.reserve(part.indices.size());
    for (const std::uint32_t index : part.indices) corners.push_back(part.vertices.at(index).position);
    return corners;
}

const std::vector<Vec3> square{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}};

TEST_F(Gltf, ReadsTrianglesAndStridedCoordinatesAndMakesFlatNormals) {
    const weft::ModelPart read = part();
    EXPECT_EQ(corners_of(read), square);
    EXPECT_EQ(read.vertices[1].uv, (Vec2{1, 1}));
    EXPECT_EQ(read.vertices[5].uv, (Vec2{1, 0}));
    EXPECT_EQ(read.vertices[0].normal, (Vec3{0, 0, 1}));
}

TEST_F(Gltf, ReadsTheBinaryFormWhateverItsName) {
    EXPECT_EQ(corners_of(load(glb())->parts.at(0)), square);
}

TEST_F(Gltf, ReadsABufferThatIsEmbeddedWithAnyMediaType) {
    change("buffers", "square.bin",
           "data:model/x;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAA"
           "AAABAAIAAgABAAMAAP8JCf//CQkAAAkJ/wAJCQ==");
    EXPECT_EQ(corners_of(part()), square);
}

TEST_F(Gltf, ReadsAFileAsAWindowsEditorSavesIt) {
    std::string wide = "\xff\xfe";
    for (const char letter : text()) wide += std::string{letter, '\0'};
    EXPECT_EQ(corners_of(load(wide)->parts.at(0)), square);
    EXPECT_EQ(corners_of(load("\xef\xbb\xbf" + text() + "\r\n")->parts.at(0)), square);
}

TEST_F(Gltf, AppliesEachAncestorsTransform) {
    parts["nodes"] = R"([{"children":[1],"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1]},)"
                     R"({"mesh":0,"translation":[0,0,1],"rotation":[0,0.7071068,0,0.7071068],"scale":[2,2,2]}])";
    const weft::ModelPart read = part();
    EXPECT_LT(distance(corners_of(read)[1], Vec3{5, 0, -1}), 1e-5F);
    EXPECT_LT(distance(read.vertices[0].normal, Vec3{1, 0, 0}), 1e-5F);
}

TEST_F(Gltf, AMirroredNodeKeepsItsFrontAndItsNormalsStayAtRightAngles) {
    parts["nodes"] = R"([{"mesh":0,"scale":[-2,1,1]}])";
    EXPECT_EQ(part().vertices[0].normal, (Vec3{0, 0, 1}));
    change("meshes", R"("POSITION":0)", R"("POSITION":0,"NORMAL":0)");
    EXPECT_LT(distance(part().vertices[3].normal, normalize(Vec3{-1, 2, 0})), 1e-5F);
}

TEST_F(Gltf, ShowsOnlyTheDefaultSceneAndGathersAMaterialsMeshesIntoOnePart) {
    parts["nodes"] = R"([{"mesh":0},{"mesh":0},{"mesh":0}])";
    parts["scenes"] = R"([{"nodes":[0]},{"nodes":[1,2]}])";
    parts["scene"] = "1";
    EXPECT_EQ(part().indices.size(), 12U);
    parts.erase("scenes");
    parts.erase("scene");
    EXPECT_EQ(part().indices.size(), 18U);
}

TEST_F(Gltf, StripsAndFansBecomeTriangles) {
    change("meshes", R"("indices":1)", R"("mode":5)");
    EXPECT_THAT(corners_of(part()), ElementsAre(square[0], square[1], square[2], square[1], square[5], square[2]));
    change("meshes", R"("mode":5)", R"("mode":6)");
    EXPECT_THAT(corners_of(part()), ElementsAre(square[1], square[2], square[0], square[2], square[5], square[0]));
}

TEST_F(Gltf, LinesAreLeftOutWithAWarning) {
    support::CapturedWarnings warnings;
    change("meshes", "1}]", R"(1},{"attributes":{"POSITION":0},"mode":1}])");
    EXPECT_EQ(corners_of(part()), square);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("square.gltf", "only triangles")));
}

TEST_F(Gltf, ASparseAccessorReplacesElements) {
    change("accessors", R"("type":"VEC3")",
           R"("type":"VEC3","sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},)"
           R"("values":{"bufferView":0,"byteOffset":36}})");
    EXPECT_EQ(corners_of(part())[0], (Vec3{1, 1, 0}));
}

TEST_F(Gltf, ASparseAccessorCannotImplyAVastMesh) {
    change("accessors", R"("bufferView":0,"componentType":5126,"count":4,)",
           R"("componentType":5126,"count":4,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},)"
           R"("values":{"bufferView":0,"byteOffset":36}},)");
    EXPECT_THAT(corners_of(part()), testing::Contains(Vec3{1, 1, 0}));
    change("accessors", R"("count":4)", R"("count":16777216)");
    EXPECT_THAT(error(), mentions("accessors[0]", "16777216 elements and no bufferView", "1048576"));
}

TEST_F(Gltf, AMaterialsLinearColoursBecomeThoseOfAPaintProgram) {
    give_material(R"({"pbrMetallicRoughness":{"baseColorFactor":[1,0.2159,0,0.5],"roughnessFactor":0.25},)"
                  R"("emissiveFactor":[0,1,0],"alphaMode":"MASK","alphaCutoff":0.75,"doubleSided":true,"extensions":)"
                  R"({"KHR_materials_emissive_strength":{"emissiveStrength":4},"KHR_materials_unlit":{}}})");
    const weft::ModelPart read = part();
    EXPECT_EQ(read.material, (weft::Material{.color = {255, 128, 0, 128},
                                             .roughness = 0.25F,
                                             .metalness = 1,
                                             .glow = {0, 255, 0, 255},
                                             .glow_strength = 4,
                                             .transparency = weft::Transparency::Cutout,
                                             .lit = false,
                                             .double_sided = true}));
    EXPECT_EQ(read.cutoff, 0.75F);
}

TEST_F(Gltf, FindsATextureHoweverItsExporterSpeltThePath) {
    const weft::Image image({2, 1}, weft::colors::teal);
    save_png(image, folder / "a+b c.png").value();
    give_texture("");
    for (const char* uri : {"a+b%20c.png", "a+b c.png", R"(.\\a+b c.png)", R"(C:\\Art\\a+b c.png)"}) {
        parts["images"] = weft::concat(R"([{"uri":")", uri, R"("},{"uri":"unused.webp"}])");
        const Model model = load(text()).value();
        EXPECT_THAT(model.images, ElementsAre(image));
        const weft::ModelTexture texture = model.parts[0].color_texture.value();
        EXPECT_EQ(texture.filter, weft::ImageFilter::Nearest);
        EXPECT_EQ(texture.wrap_u, weft::gpu::Wrap::Clamp);
        EXPECT_EQ(texture.wrap_v, weft::gpu::Wrap::Mirror);
    }
}

TEST_F(Gltf, ATexturesTransformMovesTheCoordinates) {
    save_png(weft::Image({1, 1}), folder / "a.png").value();
    give_texture("a.png",
                 R"(,"extensions":{"KHR_texture_transform":{"offset":[0,1],"rotation":1.5707963,"scale":[2,3]}})");
    EXPECT_LT(distance(part().vertices[1].uv, Vec2{3, -1}), 1e-5F);
}

TEST_F(Gltf, EachMistakeNamesTheFileTheLineAndTheCause) {
    const std::array<const char*, 4> mistakes[]{
        {"accessors", R"("count":4)", R"("count":5)",
         ":1: accessors[0] needs 60 bytes, but bufferViews[0] has only 48"},
        {"accessors", R"("count":4)", R"("count":2000000000)", ":1: accessors[0] has 2000000000 elements; the limit"},
        {"accessors", R"("count":4,"type":"VEC2")", R"("count":3,"type":"VEC2")", "4 of POSITION, but 3 of TEXCOORD_0"},
        {"accessors", "VEC3", "VEC2", ":1: accessors[0] has 2 components, where meshes[0] needs 3"},
        {"asset", "2.0", "1.0", ":2: it is glTF 1.0, and only glTF 2 is read"},
        {"bufferViews", "48}", "480}", ":3: bufferViews[0] takes 480 bytes from byte 0, but buffers[0] has only 76"},
        {"bufferViews", R"("byteOffset":48)", R"("byteOffset":10)", ":1: accessors[1] names vertex 16256, but there"},
        {"buffers", "square.bin", "gone.bin", ":4: buffers[0] cannot be read"},
        {"meshes", R"("POSITION":0)", R"("POSITION":7)", ":5: meshes[0] refers to accessors[7], but the file has 3"},
        {"nodes", "0}", R"(0,"children":[0]})", ":6: nodes[0] has two parents, or is its own ancestor"},
        {"nodes", "0}", R"(0,"scale":2})", R"(:6: "scale" must be a list of 3 numbers, not 2)"},
        {"nodes", "0}", R"("0"})", R"(:6: "mesh" must be a whole number)"},
        {"nodes", "0}", "0 0}", ":6: "},
        {"scenes", "[0]", "[]", ": its scene has no triangles"},
    };
    for (const auto& [key, from, to, message] : mistakes) {
        const auto kept = parts;
        change(key, from, to);
        EXPECT_THAT(error(), mentions("square.gltf:", message));
        parts = kept;
    }
}

TEST_F(Gltf, AMissingOrBrokenTextureIsNamed) {
    give_texture("skin.png");
    EXPECT_THAT(error(), mentions("square.gltf:5: images[0] cannot be read", "skin.png"));
    folder.put("skin.png", "not a picture");
    EXPECT_THAT(error(), mentions("square.gltf:5: images[0] cannot be read", "skin.png"));
}

TEST_F(Gltf, ACompressedModelNamesItsExtension) {
    parts["extensionsRequired"] = R"(["KHR_draco_mesh_compression"])";
    EXPECT_THAT(error(), mentions("square.gltf:5", "KHR_draco_mesh_compression", "export it without"));
}

TEST_F(Gltf, ACutFileIsRefusedAndADamagedOneNeverGivesAnIndexOutOfRange) {
    const std::string whole = glb();
    const auto decode = [](std::string_view bytes) {
        return weft::decode_model(
            std::as_bytes(std::span(bytes)), "square.glb",
            [](std::string_view) -> weft::Result<std::vector<std::byte>> { return weft::Error("none"); });
    };
    for (std::size_t size = 4; size < whole.size(); ++size)
        ASSERT_THAT(decode(whole.substr(0, size)).error().what(), mentions("square.glb: the file is cut short"));

    const support::CapturedWarnings warnings;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        for (const char replacement : {'9', '\xff'}) {
            std::string damaged = whole;
            damaged[at] = replacement;
            if (const weft::Result<Model> model = decode(damaged))
                ASSERT_EQ(corners_of(model->parts.at(0)).size() % 3, 0U);
            else
                ASSERT_THAT(model.error().what(), testing::StartsWith("square.glb:"));
        }
    }
}

} // namespace
