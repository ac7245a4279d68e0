#include <weft/draw3d/model.hpp>

#include <gtest/gtest.h>

namespace {

using weft::Primitive;
using weft::Vec3;

TEST(Primitives, HaveTheVolumeOfTheirShapeAndFaceOutwards) {
    constexpr float pi = weft::math::pi;
    const std::pair<Primitive, float> shapes[]{
        {Primitive::Cube, 1},       {Primitive::Sphere, pi / 6},
        {Primitive::Plane, 0},      {Primitive::Cylinder, pi / 4},
        {Primitive::Cone, pi / 12}, {Primitive::Torus, 2 * pi * pi * 0.35F * 0.15F * 0.15F}};
    for (const auto& [shape, wanted] : shapes) {
        SCOPED_TRACE(static_cast<int>(shape));
        const weft::ModelPart part = weft::make_model(shape).parts.at(0);
        ASSERT_FALSE(part.indices.empty());
        float volume = 0;
        for (std::size_t at = 0; at < part.indices.size(); at += 3) {
            const auto corner = [&](std::size_t index) { return part.vertices.at(part.indices[at + index]); };
            const Vec3 front = cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
            volume += dot(corner(0).position, front) / 6;
            for (std::size_t index = 0; index < 3; ++index)
                ASSERT_GT(dot(normalize(front), corner(index).normal), 0.9F);
        }
        EXPECT_NEAR(volume, wanted, wanted * 0.04F);
    }
}

TEST(Primitives, ShowATextureUprightAndUnmirroredFromTheFront) {
    for (const Primitive shape : {Primitive::Cube, Primitive::Sphere, Primitive::Cylinder}) {
        const weft::Model model = weft::make_model(shape);
        int checked = 0;
        for (const weft::Vertex3& vertex : model.parts[0].vertices) {
            if (vertex.normal.z < 0.5F) continue;
            EXPECT_GE((vertex.uv.x - 0.5F) * vertex.position.x, -1e-6F);
            EXPECT_LE((vertex.uv.y - 0.5F) * vertex.position.y, 1e-6F);
            ++checked;
        }
        EXPECT_GE(checked, 4);
    }
}

} // namespace
