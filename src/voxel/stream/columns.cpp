#include "columns.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <tuple>

namespace weft::voxel::detail {
namespace {

/// A diagonal step of the eye, and a little more, so that pacing about a corner makes nothing twice.
constexpr double linger = 1.5;

std::uint64_t key_of_column(IVec2 place) {
    return std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32U | static_cast<std::uint32_t>(place.y);
}

/// From the centre to the nearest column within `rings` of this offset.
double column_distance(IVec2 offset, int rings = 0) {
    const double x = std::max(std::abs(offset.x) - rings, 0);
    const double z = std::max(std::abs(offset.y) - rings, 0);
    return math::sqrt(x * x + z * z);
}

double gap_along(double eye, int column) {
    const double first = static_cast<double>(column) * chunk_side;
    return std::max({first - eye, eye - first - chunk_side, 0.0});
}

} // namespace

void StreamColumn::recount() {
    bytes = 0;
    for (const Shared<Chunk>& chunk_blocks : blocks) bytes += chunk_blocks->bytes();
    for (const Shared<ChunkLight>& chunk_light : light) bytes += chunk_light->bytes();
}

StreamColumn* StreamColumns::find(IVec2 place) {
    const auto found = columns_.find(key_of_column(place));
    return found == columns_.end() ? nullptr : &found->second;
}

const StreamColumn* StreamColumns::find(IVec2 place) const {
    const auto found = columns_.find(key_of_column(place));
    return found == columns_.end() ? nullptr : &found->second;
}

StreamColumn& StreamColumns::operator[](IVec2 place) {
    StreamColumn& column = columns_[key_of_column(place)];
    column.place = place;
    return column;
}

void StreamColumns::restart(int height) {
    for (StreamColumn* column : in_range_) hide(*column);
    in_range_.clear();
    columns_.clear();
    radius_ = -1;
    all_layers_ = ~LayerMask{0} >> (std::numeric_limits<LayerMask>::digits - height / chunk_side);
}

bool StreamColumns::centre_on(IVec2 centre, int radius) {
    if (centre == centre_ && radius == radius_) return false;
    // A new radius is meant exactly.
    const double keep = radius == radius_ ? radius + linger : radius;
    centre_ = centre;
    if (std::exchange(radius_, radius) != radius) lay_out_disc();

    std::vector<StreamColumn*> lingering;
    for (StreamColumn* column : in_range_) {
        const double distance = column_distance(column->place - centre);
        if (distance <= radius) continue;
        if (distance <= keep && column->meshes->awaited != all_layers_)
            lingering.push_back(column);
        else
            hide(*column);
    }
    std::erase_if(columns_, [&](const auto& entry) { return column_distance(entry.second.place - centre, 2) > keep; });
    each([&](StreamColumn& column) {
        if (column_distance(column.place - centre, 1) <= keep) return;
        column.light = ColumnLight();
        column.light_stale = true;
        column.light_job = 0;
    });

    in_range_.clear();
    for (const IVec2 offset : disc_) {
        StreamColumn& column = (*this)[centre + offset];
        if (!column.meshes) column.meshes = ColumnMeshes{.unmeshed = all_layers_, .awaited = all_layers_};
        in_range_.push_back(&column);
    }
    in_range_.insert(in_range_.end(), lingering.begin(), lingering.end());
    return true;
}

void StreamColumns::lay_out_disc() {
    disc_.clear();
    rim_.clear();
    for (int z = -radius_ - 1; z <= radius_ + 1; ++z) {
        for (int x = -radius_ - 1; x <= radius_ + 1; ++x) {
            if (column_distance({x, z}) <= radius_)
                disc_.push_back({x, z});
            else if (column_distance({x, z}, 1) <= radius_)
                rim_.push_back({x, z});
        }
    }
    std::ranges::sort(disc_, {}, [](IVec2 at) { return std::tuple(at.x * at.x + at.y * at.y, at.y, at.x); });
}

void StreamColumns::hide(StreamColumn& column) {
    each_layer(column.meshes->shown, [&](std::size_t layer) { gone_.push_back(column.chunk(layer)); });
    column.meshes.reset();
}

void StreamColumns::report_gone(MeshStream::Receiver receive) {
    for (; !gone_.empty(); gone_.pop_back()) receive(gone_.back(), ChunkMesh{});
}

void StreamColumns::take_stock() {
    stock_ = {.columns_wanted = disc_.size()};
    frontier_.clear();
    double nearest = radius_;
    for (std::size_t index = 0; index < disc_.size(); ++index) {
        if (in_range_[index]->meshes->awaited == 0) {
            ++stock_.columns_ready;
            continue;
        }
        const double distance = column_distance(disc_[index]);
        nearest = std::min(nearest, distance);
        // The eye may be anywhere in its column.
        if (distance <= nearest + linger) frontier_.push_back(in_range_[index]->place);
    }
    for (const IVec2 offset : rim_) frontier_.push_back(centre_ + offset);
    each([&](const StreamColumn& column) {
        stock_.chunks_held += column.light.size();
        if (!column.light.empty()) stock_.bytes += column.bytes;
    });
}

StreamStats StreamColumns::stats(DVec3 eye) const {
    if (frontier_.empty()) return stock_;
    double nearest = std::numeric_limits<double>::infinity();
    for (const IVec2 place : frontier_)
        nearest = std::min(nearest, length_squared(DVec3{gap_along(eye.x, place.x), 0, gap_along(eye.z, place.y)}));
    StreamStats now = stock_;
    now.ready_distance = static_cast<float>(math::sqrt(nearest));
    return now;
}

} // namespace weft::voxel::detail
