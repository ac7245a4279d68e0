#include "quad_store.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace weft::detail::draw3d {

// The vertex stage unpacks exactly this.
static_assert(std::endian::native == std::endian::little && sizeof(voxel::Quad) == 16);
static_assert(offsetof(voxel::Quad, face) == 3 && offsetof(voxel::Quad, tile) == 6 &&
              offsetof(voxel::Quad, light) == 8 && offsetof(voxel::Quad, occlusion) == 12 &&
              offsetof(voxel::Quad, flags) == 15);
static_assert(static_cast<int>(voxel::Look::Cross) == 4 && voxel::Quad::sways == 1 && voxel::Quad::surface == 2);

QuadStore::Lease QuadStore::add(std::span<const voxel::Quad> quads) {
    const auto count = static_cast<int>(quads.size());
    const Lease lease = reserve((count + row_length - 1) / row_length);
    const int whole_rows = count / row_length;
    const auto rest = quads.last(quads.size() % row_length);
    gpu::Texture& texture = lease.page->texture;
    texture.write({{0, lease.first_row}, {row_length, whole_rows}},
                  std::as_bytes(quads.first(quads.size() - rest.size())));
    if (!rest.empty()) texture.write({{0, lease.first_row + whole_rows}, {count % row_length, 1}}, std::as_bytes(rest));
    rows_in_use_ += static_cast<std::size_t>(lease.rows);
    return lease;
}

QuadStore::Lease QuadStore::reserve(int rows) {
    const auto take = [rows](Page& page, std::map<int, int>::iterator run) {
        const auto [start, length] = *run;
        page.free_rows.erase(run);
        if (length > rows) page.free_rows.emplace(start + rows, length - rows);
        return Lease{&page, start, rows};
    };
    for (Page& page : pages_) {
        const auto run = std::ranges::find_if(page.free_rows, [&](const auto& each) { return each.second >= rows; });
        if (run != page.free_rows.end()) return take(page, run);
    }
    pages_.push_back(
        {gpu::Texture(device_, {row_length, page_rows}, {.format = gpu::Format::Rgba32Uint}), {{0, page_rows}}});
    return take(pages_.back(), pages_.back().free_rows.begin());
}

void QuadStore::remove(const Lease& lease) {
    rows_in_use_ -= static_cast<std::size_t>(lease.rows);
    std::map<int, int>& runs = lease.page->free_rows;
    auto run = runs.emplace(lease.first_row, lease.rows).first;
    const auto join_next = [&] {
        const auto next = std::next(run);
        if (next == runs.end() || run->first + run->second != next->first) return;
        run->second += next->second;
        runs.erase(next);
    };
    join_next();
    if (run != runs.begin()) {
        --run;
        join_next();
    }
    if (runs.begin()->second == page_rows) pages_.remove_if([&](const Page& page) { return &page == lease.page; });
}

} // namespace weft::detail::draw3d
