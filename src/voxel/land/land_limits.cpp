#include "land_limits.hpp"

#include "../blocks/cell_text.hpp"

#include <weft/core/detail/type_hooks.hpp>

#include <atomic>

namespace weft::voxel::detail {
namespace {

/// It is the program's, as the versions of its types are: a load checks the land before any simulation has it.
std::atomic<int> newest_land_version = Terrain{}.version;

void check_land_value(const std::byte* self) {
    const auto& land = weft::detail::object_at<LandValue>(self);
    check_land_settings(land.terrain);
    land.chunks.each([&](IVec3 place, const Shared<Chunk>& /*chunk*/) {
        if (!land_has_chunk(land.terrain, place))
            throw Error(concat("chunk ", cell_text(place), " is outside a world that is ",
                               land.terrain.height / chunk_side, " chunks high and reaches ", max_cell / chunk_side,
                               " from the origin"));
    });
}

} // namespace

void check_land_settings(const Terrain& terrain) {
    constexpr int tallest = 1024;
    const int newest_version = newest_land_version;
    if (terrain.version > newest_version)
        throw Error(concat("the terrain is newer than this program: its version is ", terrain.version,
                           ", and the newest known is ", newest_version));
    if (terrain.version < 1) throw Error(concat("the terrain's version is ", terrain.version, ", and the first is 1"));
    if (terrain.height < chunk_side || terrain.height > tallest || terrain.height % chunk_side != 0)
        throw Error(concat("the terrain's height is ", terrain.height, ", not a multiple of ", chunk_side, " from ",
                           chunk_side, " to ", tallest));
    if (terrain.sea_level < 0 || terrain.sea_level > tallest)
        throw Error(concat("the terrain's sea level is ", terrain.sea_level, ", not from 0 to ", tallest));
}

void declare_land_settings(const Terrain& terrain) {
    int known = newest_land_version;
    while (known < terrain.version && !newest_land_version.compare_exchange_weak(known, terrain.version)) {
    }
    check_land_settings(terrain);
}

void LandValue::describe_to(weft::detail::TypeBuilder& builder) {
    weft::detail::describe_aggregate<LandValue>(builder);
    weft::detail::describe_check(builder, check_land_value);
}

} // namespace weft::voxel::detail
