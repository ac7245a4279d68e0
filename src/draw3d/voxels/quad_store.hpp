#pragma once

#include <weft/gpu/texture.hpp>
#include <weft/voxel/mesher.hpp>

#include <list>
#include <map>
#include <span>

namespace weft::detail::draw3d {

/// Quads on the GPU just as the mesher makes them, one to a texel, where a vertex stage fetches them by number. A few
/// large textures hold them all, so chunks are drawn one after another with nothing to bind.
class QuadStore {
public:
    static constexpr int row_length = 256;
    /// Enough for a chunk whose every face shows.
    static constexpr int page_rows = 1024;

    struct Page {
        gpu::Texture texture;
        std::map<int, int> free_rows; ///< The length of each run, by its start.
    };

    struct Lease {
        Page* page = nullptr;
        int first_row = 0;
        int rows = 0;
    };

    explicit QuadStore(gpu::Device device) : device_(std::move(device)) {}

    /// Takes from 1 quad to a page of them.
    [[nodiscard]] Lease add(std::span<const voxel::Quad> quads);
    void remove(const Lease& lease);

    /// Of the rows that are in use.
    [[nodiscard]] std::size_t bytes() const { return rows_in_use_ * row_length * sizeof(voxel::Quad); }

private:
    [[nodiscard]] Lease reserve(int rows);

    gpu::Device device_;
    std::list<Page> pages_;
    std::size_t rows_in_use_ = 0;
};

} // namespace weft::detail::draw3d
