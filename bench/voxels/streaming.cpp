#include "sections.hpp"

#include "harness/contest.hpp"

#include <weft/core/text.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/voxel/mesh_stream.hpp>

#include <malloc.h>

namespace bench {
namespace {

using namespace weft::voxel;
using weft::IVec3;

constexpr Terrain bench_terrain{.seed = 1};
constexpr int column_height = bench_terrain.height / chunk_side;

/// Those of the voxel game.
BlockTypes game_types() {
    weft::Simulation simulation;
    weft::add_voxels(simulation);
    return Voxels(simulation).types();
}

/// Natural land with an eye over its origin, on one thread.
struct StreamedLand {
    Voxels voxels;
    int radius;
    weft::JobPool jobs{1};
    MeshStream stream{jobs};

    /// Returns how many meshes were handed over.
    std::size_t finish() {
        std::size_t meshes = 0;
        stream.update(voxels, {0, 80, 0}, {.radius = radius, .wait = true}, [&](IVec3, const ChunkMesh&) { ++meshes; });
        return meshes;
    }

    [[nodiscard]] ChunkLight light_of(IVec3 place) const {
        if (place.y < 0 || place.y >= column_height) return ChunkLight(Light::unpacked(place.y < 0 ? 0 : 0xf0));
        std::array<std::uint8_t, chunk_volume> cells{};
        for (int cell = 0; std::cmp_less(cell, chunk_volume); ++cell) {
            const IVec3 within{cell % chunk_side, cell / chunk_side / chunk_side, cell / chunk_side % chunk_side};
            cells[index_of(within)] = stream.light_at(place * chunk_side + within).value().packed();
        }
        return ChunkLight(cells);
    }

    /// Of each chunk in the columns within `reach` of the origin.
    [[nodiscard]] std::vector<Neighborhood> neighbourhoods(int reach) const {
        const auto each_place = [](IVec3 first, IVec3 last, const auto& visit) {
            for (int x = first.x; x <= last.x; ++x)
                for (int z = first.z; z <= last.z; ++z)
                    for (int y = first.y; y <= last.y; ++y) visit(IVec3{x, y, z});
        };
        const IVec3 first{-reach - 1, -1, -reach - 1};
        const IVec3 last{reach + 1, column_height, reach + 1};
        const IVec3 one{1, 1, 1};
        std::vector<weft::Shared<ChunkLight>> light;
        each_place(first, last, [&](IVec3 place) { light.emplace_back(light_of(place)); });
        std::vector<Neighborhood> all;
        each_place(first + one, last - one, [&](IVec3 place) {
            Neighborhood& around = all.emplace_back();
            each_place(-one, one, [&](IVec3 offset) {
                const IVec3 at = place + offset - first;
                around.blocks[Neighborhood::slot(offset)] = voxels.chunk(place + offset);
                around.light[Neighborhood::slot(offset)] =
                    light[static_cast<unsigned>((at.x * (2 * reach + 3) + at.z) * (column_height + 2) + at.y)];
            });
        });
        return all;
    }
};

double heap_in_use() {
    const struct mallinfo2 heap = ::mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

} // namespace

void measure_memory(const Options& /*options*/, Scorecard& scorecard) {
    const BlockTypes types = game_types();
    const double before = heap_in_use();
    StreamedLand land{Voxels(types, bench_terrain), 10};
    land.finish();
    const double heap = heap_in_use() - before;
    const StreamStats stats = land.stream.stats();

    const std::vector<std::size_t> widths{44, 22, 6};
    print_heading({weft::concat(stats.chunks_held, " chunks of natural land"), "Bytes a block (most)", "Goal"}, widths);
    const auto report = [&](const std::string& name, double bytes) {
        print_row(
            {name, scorecard.at_most(name, bytes / static_cast<double>(stats.chunks_held * chunk_volume), 1), "0.25"},
            widths);
    };
    report("blocks and light, by the stream's count", static_cast<double>(stats.bytes));
    report("all that the heap grew by", heap);
}

void time_streaming(const Options& options, Scorecard& /*scorecard*/) {
    const std::vector<std::size_t> widths{56, 10};
    print_heading({"Natural land, on one thread", "Time (us)"}, widths);
    const auto report = [&](const std::string& name, std::size_t count, const auto& work) {
        const Trial trial = [&] { return Sample{seconds_for(work) / static_cast<double>(count)}; };
        print_row({name, figure(1e6 * *best_seconds(name, {trial}, options.rounds)[0])}, widths);
    };

    constexpr int columns = 64;
    report("make a column", columns, [] {
        for (int column = 0; column < columns; ++column)
            static_cast<void>(natural_land(bench_terrain, {column % 8 - 4, column / 8 - 4}));
    });

    StreamedLand land{Voxels(game_types(), bench_terrain), 5};
    land.finish();
    const std::vector<Neighborhood> chunks = land.neighbourhoods(2);
    ChunkMesh mesh;
    report("mesh a column", chunks.size() / column_height, [&] {
        for (const Neighborhood& around : chunks) mesh_chunk(around, land.voxels.types(), mesh);
    });
    report("light and mesh a column, with its share of the rim", land.stream.stats().columns_ready, [&] {
        land.stream = MeshStream(land.jobs);
        land.finish();
    });

    constexpr int spots = 16;
    report("ask light_at of a cell on the ground", spots, [&] {
        for (int spot = 0; spot < spots; ++spot) {
            const weft::IVec2 place{spot * 7 - 56, spot * 5 - 40};
            static_cast<void>(light_at(land.voxels, {place.x, land.voxels.height_at(place), place.y}));
        }
    });
    const auto edit = [&](const std::string& name, Block block, int above_ground) {
        report(name, 2 * spots, [&] {
            for (int spot = 0; spot < spots; ++spot) {
                const weft::IVec2 place{spot % 4 * 13 - 20, spot / 4 * 13 - 20};
                const IVec3 cell{place.x, natural_ground(bench_terrain, place).height + above_ground, place.y};
                for (const Block next : {block, land.voxels.get(cell)}) {
                    land.voxels.set(cell, next);
                    land.finish();
                }
            }
        });
    };
    edit("dig or fill a hole, until its meshes are handed over", air, -1);
    edit("place or take a torch, likewise", Block("torch"), 0);
}

} // namespace bench
