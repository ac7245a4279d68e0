#include "hills.hpp"
#include "sections.hpp"

#include "harness/chart.hpp"
#include "harness/contest.hpp"

#include <weft/core/hash.hpp>
#include <weft/core/text.hpp>

namespace bench {
namespace {

using weft::voxel::ChunkMesh;
using weft::voxel::Face;
using weft::voxel::Quad;

/// Of each face that the quads cover, with its tile and shading, whatever their order and however they are merged.
std::uint64_t checksum_of_faces(const std::vector<Quad>& quads, std::size_t chunk) {
    std::uint64_t sum = 0;
    for (const Quad& quad : quads) {
        for (int part = 0; part < quad.width * quad.height; ++part) {
            Quad face = quad;
            face.width = face.height = 1;
            (quad.face <= Face::East ? face.z : face.x) += static_cast<std::uint8_t>(part % quad.width);
            (quad.face == Face::Bottom || quad.face == Face::Top ? face.z : face.y) +=
                static_cast<std::uint8_t>(part / quad.width);
            sum += weft::hash_bytes(std::as_bytes(std::span(&face, 1)), chunk);
        }
    }
    return sum;
}

/// Seconds for each chunk. Adds the mean count to `quads`.
template <class Mesher>
Trial meshing_trial(std::size_t chunks, double& quads, Mesher mesher) {
    ChunkMesh mesh;
    std::uint64_t checksum = 0;
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
        mesher(chunk, mesh);
        checksum += checksum_of_faces(mesh.opaque, chunk);
        quads += static_cast<double>(mesh.opaque.size()) / static_cast<double>(chunks);
    }
    return [chunks, mesher, checksum, mesh]() mutable {
        const auto pass = [&] {
            for (std::size_t chunk = 0; chunk < chunks; ++chunk) mesher(chunk, mesh);
        };
        pass();
        return Sample{seconds_for(pass) / static_cast<double>(chunks), checksum};
    };
}

/// A pass takes milliseconds, so many short turns give both the same chance of a quiet moment.
constexpr int turns_a_round = 10;

struct Land {
    const char* name;
    Wavelengths wavelengths;
};

// Two, since the share of quads is far more the land's doing than the mesher's.
constexpr std::array<Land, 2> lands{{{"rolling", {128, 48}}, {"rugged", {96, 32}}}};

const std::vector<std::size_t> meshing_widths{34, 10, 10, 14, 6, 12, 12, 18};

void compare_on(const Land& land, const Options& options, Scorecard& scorecard, std::vector<ChartRow>& chart) {
    const Hills hills = make_hills(land.wavelengths);
    const std::size_t chunks = hills.packed.size();
    for (const bool shaded : {false, true}) {
        const std::string name = weft::concat(land.name, shaded ? ", with occlusion and light" : ", faces only");
        double plain_quads = 0;
        double weft_quads = 0;
        const auto plainly = [&](std::size_t chunk, ChunkMesh& mesh) {
            mesh_plainly(hills.padded[chunk], hills.tiles, shaded, mesh);
        };
        const auto with_weft = [&](std::size_t chunk, ChunkMesh& mesh) {
            mesh_chunk(hills.packed[chunk], hills.types, mesh, {.shaded = shaded});
        };
        std::vector<std::optional<double>> times = best_seconds(
            name, {meshing_trial(chunks, plain_quads, plainly), meshing_trial(chunks, weft_quads, with_weft)},
            options.rounds * turns_a_round);
        for (std::optional<double>& time : times) *time *= 1e6;
        const double share = 100 * weft_quads / plain_quads;
        print_row(
            {name, figure(*times[0]), figure(*times[1]),
             scorecard.ratio_at_least(name, *times[0] / *times[1], shaded ? 2 : 2.3), "4", figure(plain_quads),
             figure(weft_quads),
             shaded ? figure(share) : scorecard.ratio_at_most(weft::concat(land.name, ", % of quads"), share, 40)},
            meshing_widths);
        chart.push_back({name, "µs", times});
    }
}

} // namespace

void compare_meshers(const Options& options, Scorecard& scorecard) {
    print_heading({"One chunk", "Plain (us)", "Weft (us)", "Faster (must)", "Goal", "Plain quads", "Weft's quads",
                   "% of quads (most)"},
                  meshing_widths);
    std::vector<ChartRow> chart;
    for (const Land& land : lands) compare_on(land, options, scorecard, chart);
    if (!options.chart.empty()) write_chart(options.chart, {"plain", "Weft"}, chart);
}

} // namespace bench
