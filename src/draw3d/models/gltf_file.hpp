#pragma once

#include <weft/core/text.hpp>
#include <weft/draw3d/model.hpp>
#include <weft/save/detail/json_tree.hpp>

#include <tiny_gltf.h>

namespace weft::detail::draw3d {

/// After a mesh is counted for each node that shows it. Three times as many indices are allowed.
inline constexpr std::size_t max_model_vertices = std::size_t{1} << 24U;

/// An entry of one of a glTF file's lists, such as accessors[3].
struct GltfPlace {
    std::string_view list;
    int index = 0;
};

/// A parsed .gltf or .glb file. tinygltf checks few indices and no ranges, so all of it is reached through here.
/// Every failure throws as `detail::fail_at` does.
class GltfFile {
public:
    GltfFile(std::span<const std::byte> bytes, ReadBeside read);

    [[nodiscard]] const tinygltf::Model& model() const { return model_; }

    [[noreturn]] void fail(GltfPlace place, std::string_view cause) const;

    /// The entry that `user` refers to.
    template <class Entry>
    [[nodiscard]] const Entry& entry(const std::vector<Entry>& entries, GltfPlace wanted, GltfPlace user) const {
        require_index(entries.size(), wanted, user);
        return entries[static_cast<std::size_t>(wanted.index)];
    }

    [[nodiscard]] std::span<const std::byte> view(int index, GltfPlace user) const;
    /// Images are read only when a material needs them.
    [[nodiscard]] Image image(int index, GltfPlace user) const;

private:
    void require_index(std::size_t count, GltfPlace wanted, GltfPlace user) const;
    [[nodiscard]] std::optional<detail::JsonNode> node_of(GltfPlace place) const;
    [[nodiscard]] std::vector<std::byte> read_uri(std::string_view uri, GltfPlace user) const;
    void read_buffers(std::span<const std::byte> binary_chunk);

    ReadBeside read_;
    bool binary_ = false;
    detail::JsonTree json_;
    tinygltf::Model model_;
    std::vector<std::vector<std::byte>> buffers_;
};

} // namespace weft::detail::draw3d
