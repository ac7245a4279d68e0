// Walks a glTF file's scene, and gathers its triangles by material.

#include "gltf_accessors.hpp"
#include "gltf_materials.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace weft {
namespace detail::draw3d {
namespace {

Vec3 xyz_of(Vec4 v) {
    return {v.x, v.y, v.z};
}

Mat4 matrix_of(const tinygltf::Node& node) {
    const auto four = [](const std::vector<double>& numbers, std::size_t first, Vec4 fallback) {
        const auto at = [&](std::size_t index, float otherwise) {
            return index < numbers.size() ? static_cast<float>(std::clamp(numbers[index], -1e30, 1e30)) : otherwise;
        };
        return Vec4{at(first, fallback.x), at(first + 1, fallback.y), at(first + 2, fallback.z),
                    at(first + 3, fallback.w)};
    };
    if (const auto& all = node.matrix; !all.empty())
        return {four(all, 0, {}), four(all, 4, {}), four(all, 8, {}), four(all, 12, {})};
    const Vec4 turn = four(node.rotation, 0, {0, 0, 0, 1});
    return Mat4::from_parts(xyz_of(four(node.translation, 0, {})), normalize(Quat{turn.x, turn.y, turn.z, turn.w}),
                            xyz_of(four(node.scale, 0, {1, 1, 1})));
}

/// Three corners for each triangle, from a list, a strip or a fan.
std::vector<std::uint32_t> triangles_of(std::vector<std::uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t at = 0; at + 2 < corners.size(); ++at) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.insert(triangles.end(), {corners[at + 1], corners[at + 2], corners[0]});
        else
            triangles.insert(triangles.end(), {corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]});
    }
    return triangles;
}

Vec3 unit_or_up(Vec3 v) {
    // Scaled first, since the square of a tiny model's cross product underflows.
    const float longest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
    return longest > 0 && std::isfinite(v.x + v.y + v.z) ? normalize(v / longest) : Vec3{0, 1, 0};
}

class GltfScene {
public:
    GltfScene(const GltfFile& file, Model& model) : file_(&file), model_(&model), materials_(file, model) {}

    /// Returns how many sets of points and lines it left out.
    std::size_t read();

private:
    struct Visit {
        int node = 0;
        GltfPlace parent;
        Mat4 above;
    };

    [[nodiscard]] std::vector<Visit> roots() const;
    [[nodiscard]] std::vector<Vertex3> vertices_of(const tinygltf::Primitive& source, const GltfMaterials::Use& use,
                                                   const Mat4& matrix, GltfPlace place) const;
    void add(const tinygltf::Primitive& source, const Mat4& matrix, GltfPlace place);

    const GltfFile* file_;
    Model* model_;
    GltfMaterials materials_;
    std::size_t vertices_ = 0;
    std::size_t indices_ = 0;
    std::size_t left_out_ = 0;
};

std::vector<GltfScene::Visit> GltfScene::roots() const {
    const tinygltf::Model& source = file_->model();
    std::vector<Visit> visits;
    if (!source.scenes.empty()) {
        const GltfPlace place{"scenes", std::max(source.defaultScene, 0)};
        for (const int node : file_->entry(source.scenes, place, {"scene", -1}).nodes) visits.push_back({node, place});
        return visits;
    }
    std::vector<bool> is_child(source.nodes.size());
    for (const tinygltf::Node& node : source.nodes)
        for (const int child : node.children)
            if (static_cast<std::size_t>(child) < is_child.size()) is_child[static_cast<std::size_t>(child)] = true;
    for (std::size_t node = 0; node < is_child.size(); ++node)
        if (!is_child[node]) visits.push_back({static_cast<int>(node)});
    return visits;
}

std::size_t GltfScene::read() {
    const tinygltf::Model& source = file_->model();
    std::vector<bool> seen(source.nodes.size());
    std::vector<Visit> visits = roots();
    for (std::size_t next = 0; next < visits.size(); ++next) {
        const Visit visit = visits[next];
        const GltfPlace place{"nodes", visit.node};
        const tinygltf::Node& node = file_->entry(source.nodes, place, visit.parent);
        if (seen[static_cast<std::size_t>(visit.node)]) file_->fail(place, "has two parents, or is its own ancestor");
        seen[static_cast<std::size_t>(visit.node)] = true;

        const Mat4 matrix = visit.above * matrix_of(node);
        for (const int child : node.children) visits.push_back({child, place, matrix});
        if (node.mesh < 0) continue;
        const GltfPlace mesh{"meshes", node.mesh};
        // Joints place a skinned mesh, and its node does not.
        for (const tinygltf::Primitive& each : file_->entry(source.meshes, mesh, place).primitives)
            add(each, node.skin < 0 ? matrix : Mat4{}, mesh);
    }
    return left_out_;
}

std::vector<Vertex3> GltfScene::vertices_of(const tinygltf::Primitive& source, const GltfMaterials::Use& use,
                                            const Mat4& matrix, GltfPlace place) const {
    std::vector<Vertex3> vertices;
    const auto each = [&](const std::string& name, int components, FunctionRef<void(Vertex3&, Vec4)> take) {
        const auto accessor = source.attributes.find(name);
        if (accessor == source.attributes.end()) return;
        const std::vector<Vec4> values = read_vectors(*file_, accessor->second, components, place);
        if (name == "POSITION") vertices.resize(values.size());
        if (values.size() != vertices.size())
            file_->fail(place, concat("has ", vertices.size(), " of POSITION, but ", values.size(), " of ", name));
        for (std::size_t index = 0; index < values.size(); ++index) take(vertices[index], values[index]);
    };
    each("POSITION", 3, [&](Vertex3& vertex, Vec4 value) {
        vertex.position = matrix.transform_vector(xyz_of(value)) + xyz_of(matrix.w);
        if (!std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z))
            file_->fail(place, "has a position that is not a finite number");
    });
    // These columns are the inverse's transpose times the determinant, and exist even for a flattened mesh.
    const Vec3 x = cross(xyz_of(matrix.y), xyz_of(matrix.z));
    const Vec3 y = cross(xyz_of(matrix.z), xyz_of(matrix.x));
    const Vec3 z = cross(xyz_of(matrix.x), xyz_of(matrix.y));
    const float side = determinant(matrix) < 0 ? -1 : 1;
    each("NORMAL", 3, [&](Vertex3& vertex, Vec4 value) {
        vertex.normal = unit_or_up((x * value.x + y * value.y + z * value.z) * side);
    });
    each(concat("TEXCOORD_", use.uv_set), 2, [&](Vertex3& vertex, Vec4 value) {
        const Vec2 uv = use.uv_transform.transform_point({value.x, value.y});
        if (std::isfinite(uv.x + uv.y)) vertex.uv = uv;
    });
    each("COLOR_0", 3, [](Vertex3& vertex, Vec4 value) { vertex.color = encode_color(value); });
    return vertices;
}

void GltfScene::add(const tinygltf::Primitive& source, const Mat4& matrix, GltfPlace place) {
    if (source.mode > TINYGLTF_MODE_TRIANGLE_FAN)
        file_->fail(place, concat("has the mode ", source.mode, ", which glTF does not"));
    if (source.mode < TINYGLTF_MODE_TRIANGLES || !source.attributes.contains("POSITION")) {
        ++left_out_;
        return;
    }
    const GltfMaterials::Use& use = materials_.use(source.material, place);
    const std::vector<Vertex3> vertices = vertices_of(source, use, matrix, place);
    std::vector<std::uint32_t> corners(source.indices < 0 ? vertices.size() : 0);
    std::iota(corners.begin(), corners.end(), 0U);
    if (source.indices >= 0) corners = read_indices(*file_, source.indices, vertices.size(), place);
    corners = triangles_of(std::move(corners), source.mode);
    if (determinant(matrix) < 0)
        for (std::size_t at = 0; at < corners.size(); at += 3) std::swap(corners[at + 1], corners[at + 2]);

    const bool flat = !source.attributes.contains("NORMAL");
    vertices_ += std::max(vertices.size(), flat ? corners.size() : 1);
    indices_ += corners.size();
    if (vertices_ > max_model_vertices || indices_ > 3 * max_model_vertices)
        file_->fail(place, concat("brings the model to more than ", max_model_vertices, " vertices or triangles"));

    ModelPart& part = model_->parts[use.part];
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    if (!flat) {
        part.vertices.insert(part.vertices.end(), vertices.begin(), vertices.end());
        for (const std::uint32_t corner : corners) part.indices.push_back(first + corner);
        return;
    }
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        const auto point = [&](std::size_t corner) { return vertices[corners[at + corner]].position; };
        const Vec3 normal = unit_or_up(cross(point(1) - point(0), point(2) - point(0)));
        for (const std::uint32_t corner : std::span(corners).subspan(at, 3)) {
            part.indices.push_back(static_cast<std::uint32_t>(part.vertices.size()));
            part.vertices.emplace_back(vertices[corner]).normal = normal;
        }
    }
}

} // namespace
} // namespace detail::draw3d

Result<Model> decode_model(std::span<const std::byte> bytes, std::string_view name, ReadBeside read) {
    try {
        const detail::draw3d::GltfFile file(bytes, read);
        Model model;
        const std::size_t left_out = detail::draw3d::GltfScene(file, model).read();
        std::erase_if(model.parts, [](const ModelPart& part) { return part.indices.empty(); });
        if (model.parts.empty()) detail::fail_at(0, "its scene has no triangles");
        if (left_out > 0)
            log::warning(name, ": only triangles are drawn, which leaves out ", left_out, " of its primitives");
        return model;
    } catch (const Error& error) {
        return Error(detail::in_file(name, error.what()));
    }
}

} // namespace weft
