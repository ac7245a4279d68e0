#include "gltf_accessors.hpp"

#include <weft/core/bytes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace weft::detail::draw3d {
namespace {

using Element = std::array<double, 4>;

/// Of a sparse accessor with no buffer view, which takes memory that no bytes of the file stand for.
constexpr std::size_t max_implied_elements = std::size_t{1} << 20U;

/// How elements lie in a buffer view.
struct Strip {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    int type = 0;
    std::size_t components = 1;
    bool normalized = false;
};

template <class Number>
void read_as(const GltfFile& file, const Strip& strip, GltfPlace place, FunctionRef<void(const Element&)> take) {
    const std::span<const std::byte> bytes = file.view(strip.view, place);
    const std::size_t size = sizeof(Number) * strip.components;
    const std::size_t given = file.model().bufferViews[static_cast<std::size_t>(strip.view)].byteStride;
    const std::size_t stride = given == 0 ? size : given;
    if (stride < size) file.fail(place, concat("has elements of ", size, " bytes, but a stride of only ", stride));
    if (const std::size_t end = strip.offset + (strip.count - 1) * stride + size; strip.count > 0 && end > bytes.size())
        file.fail(place, concat("needs ", end, " bytes, but bufferViews[", strip.view, "] has only ", bytes.size()));

    const bool scaled = strip.normalized && std::is_integral_v<Number>;
    for (std::size_t index = 0; index < strip.count; ++index) {
        ByteReader reader(bytes.subspan(strip.offset + index * stride, size));
        Element element{1, 1, 1, 1};
        for (double& component : std::span(element).first(strip.components)) {
            component = static_cast<double>(reader.read<Number>());
            if (scaled) component = std::max(component / static_cast<double>(std::numeric_limits<Number>::max()), -1.0);
        }
        take(element);
    }
}

void read_strip(const GltfFile& file, const Strip& strip, GltfPlace place, FunctionRef<void(const Element&)> take) {
    switch (strip.type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: read_as<std::int8_t>(file, strip, place, take); break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: read_as<std::uint8_t>(file, strip, place, take); break;
    case TINYGLTF_COMPONENT_TYPE_SHORT: read_as<std::int16_t>(file, strip, place, take); break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: read_as<std::uint16_t>(file, strip, place, take); break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: read_as<std::uint32_t>(file, strip, place, take); break;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: read_as<float>(file, strip, place, take); break;
    default: file.fail(place, concat("has the componentType ", strip.type, ", which glTF does not"));
    }
}

template <class Value>
std::vector<Value> read_accessor(const GltfFile& file, int index, int least_components, std::size_t limit,
                                 GltfPlace user, FunctionRef<Value(const Element&)> convert) {
    const GltfPlace place{"accessors", index};
    const tinygltf::Accessor& accessor = file.entry(file.model().accessors, place, user);
    const int components = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    const int most_components = least_components == 1 ? 1 : 4;
    if (components < least_components || components > most_components)
        file.fail(place, concat("has ", components, " components, where ", user.list, '[', user.index, "] needs ",
                                least_components));
    if (accessor.count > limit) file.fail(place, concat("has ", accessor.count, " elements; the limit is ", limit));

    Strip strip{accessor.bufferView,
                accessor.byteOffset,
                accessor.count,
                accessor.componentType,
                static_cast<std::size_t>(components),
                accessor.normalized};
    std::vector<Value> values;
    if (strip.view >= 0)
        read_strip(file, strip, place, [&](const Element& element) { values.push_back(convert(element)); });
    else if (!accessor.sparse.isSparse)
        file.fail(place, "has no data");
    else if (strip.count > max_implied_elements)
        file.fail(place,
                  concat("has ", strip.count, " elements and no bufferView; the limit is ", max_implied_elements));
    else
        values.assign(strip.count, convert({0, 0, 0, components < 4 ? 1.0 : 0.0}));
    if (!accessor.sparse.isSparse) return values;

    const auto& sparse = accessor.sparse;
    strip.view = sparse.values.bufferView;
    strip.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    strip.count = static_cast<std::size_t>(sparse.count);
    std::vector<std::size_t> replaced;
    const Strip indices{sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), strip.count,
                        sparse.indices.componentType};
    read_strip(file, indices, place, [&](const Element& element) {
        if (!(element[0] >= 0 && element[0] < static_cast<double>(values.size())))
            file.fail(place, concat("replaces element ", element[0], ", but has only ", values.size()));
        replaced.push_back(static_cast<std::size_t>(element[0]));
    });
    auto next = replaced.begin();
    read_strip(file, strip, place, [&](const Element& element) { values[*next++] = convert(element); });
    return values;
}

} // namespace

std::vector<Vec4> read_vectors(const GltfFile& file, int accessor, int components, GltfPlace user) {
    return read_accessor<Vec4>(file, accessor, components, max_model_vertices, user, [](const Element& element) {
        const auto part = [&](std::size_t index) { return static_cast<float>(element[index]); };
        return Vec4{part(0), part(1), part(2), part(3)};
    });
}

std::vector<std::uint32_t> read_indices(const GltfFile& file, int accessor, std::size_t vertices, GltfPlace user) {
    return read_accessor<std::uint32_t>(file, accessor, 1, 3 * max_model_vertices, user, [&](const Element& element) {
        if (!(element[0] >= 0 && element[0] < static_cast<double>(vertices)))
            file.fail({"accessors", accessor}, concat("names vertex ", element[0], ", but there are only ", vertices));
        return static_cast<std::uint32_t>(element[0]);
    });
}

} // namespace weft::detail::draw3d
