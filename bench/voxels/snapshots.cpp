#include "sections.hpp"

#include "harness/contest.hpp"

#include <weft/core/text.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/voxel/voxels.hpp>

namespace bench {
namespace {

using weft::voxel::Block;

constexpr int few_columns = 100;
constexpr int many_columns = 10 * few_columns;

/// A simulation with so many columns of natural land loaded, and with one chunk edited in each of the first few.
class EditedWorld {
public:
    EditedWorld(int loaded, int edited) {
        weft::add_voxels(simulation_, {.terrain = {.seed = 1}, .spare_columns = many_columns});
        simulation_.start();
        weft::voxel::Voxels voxels(simulation_);
        for (int column = 0; column < loaded; ++column) {
            const weft::IVec3 cell = weft::IVec3{column % 32, 1, column / 32} * weft::voxel::chunk_side;
            static_cast<void>(voxels.get(cell));
            if (column < edited) voxels.set(cell, blocks_[1]);
        }
        const weft::voxel::LandStats stats = voxels.stats();
        if (std::cmp_not_equal(stats.columns, loaded) || std::cmp_not_equal(stats.edited_chunks, edited))
            throw weft::Error(weft::concat(stats.columns, " columns are loaded and ", stats.edited_chunks,
                                           " chunks edited, not ", loaded, " and ", edited));
    }

    /// The last snapshot is still held at each edit, so the edit pays for its copy.
    Trial edit_and_snapshot(bool hashed) {
        return [this, hashed] {
            weft::voxel::Voxels voxels(simulation_);
            weft::Snapshot last = simulation_.snapshot();
            std::size_t edits = 0;
            const double seconds = steady_seconds_for(100, [&] {
                voxels.set({}, blocks_[++edits % 2]);
                last = simulation_.snapshot();
                if (hashed) static_cast<void>(simulation_.world().hash());
            });
            return Sample{seconds, voxels.get({}).hash()};
        };
    }

private:
    std::array<Block, 2> blocks_{Block("planks"), Block("bricks")};
    weft::Simulation simulation_;
};

} // namespace

void time_snapshots(const Options& options, Scorecard& scorecard) {
    const std::vector<std::size_t> widths{44, 10, 18, 14};
    print_heading({"One edit and a snapshot", "Time (us)", "At 10 times (us)", "Growth (most)"}, widths);
    const auto compare = [&](const std::string& name, EditedWorld few, EditedWorld many, bool hashed) {
        const auto times =
            best_seconds(name, {few.edit_and_snapshot(hashed), many.edit_and_snapshot(hashed)}, options.rounds);
        print_row({name, figure(1e6 * *times[0]), figure(1e6 * *times[1]),
                   scorecard.ratio_at_most(name, *times[1] / *times[0], 2)},
                  widths);
    };
    const int chunks_a_column = weft::voxel::Terrain().height / weft::voxel::chunk_side;
    compare(weft::concat(few_columns * chunks_a_column, " chunks loaded"), {few_columns, 0}, {many_columns, 0}, false);
    compare(weft::concat(few_columns, " chunks edited, and the world's hash too"), {few_columns, few_columns},
            {many_columns, many_columns}, true);
}

} // namespace bench
