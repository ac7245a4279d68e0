// How the time to save and load grows with the world, and what a prefab costs to spawn. Nothing touches the disk.

#include "harness/contest.hpp"
#include "harness/options.hpp"
#include "harness/scorecard.hpp"

#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/core/vec.hpp>
#include <weft/ecs.hpp>
#include <weft/save.hpp>

#include <iostream>

namespace {

using bench::figure, bench::Sample, bench::seconds_for, weft::concat, weft::SaveFormat;

struct Position {
    weft::Vec2 at;
};
struct Motion {
    weft::Vec2 velocity;
};
struct Health {
    int hp = 0;
    weft::Entity attacker;
};
struct Label {
    std::string text;
};

/// Every entity has a position and a motion. Half have health, a tenth a label, and a tenth a parent.
weft::World populated(int count) {
    weft::World world;
    auto random = weft::Random::seeded(1);
    const auto vector = [&] { return weft::Vec2{random.unit() * 1000, random.unit() * 1000}; };
    weft::Entity previous;
    for (int index = 0; index < count; ++index) {
        const Position position{vector()};
        const weft::Entity entity = world.spawn(position, Motion{vector()});
        if (index % 2 == 0) world.add(entity, Health{index % 100, previous});
        if (index % 10 == 0) world.add(entity, Label{"unit " + std::to_string(index)});
        if (index % 10 == 5) world.set_parent(entity, previous);
        previous = entity;
    }
    return world;
}

/// A world and its save. Each way of timing them checks its own result, since the two sizes have none in common.
struct Subject {
    Subject(int count, SaveFormat chosen)
        : format(chosen), world(populated(count)), file(weft::world_to_bytes(world, format).value()) {}

    SaveFormat format;
    weft::World world;
    std::vector<std::byte> file;
};

Sample save(const Subject& subject) {
    std::vector<std::byte> file;
    const double seconds = seconds_for([&] { file = weft::world_to_bytes(subject.world, subject.format).value(); });
    if (file != subject.file) throw weft::Error("two saves of one world differ");
    return {seconds};
}

Sample load(const Subject& subject) {
    weft::World world;
    weft::LoadReport report;
    const double seconds = seconds_for([&] { report = weft::world_from_bytes(world, subject.file).value(); });
    if (!report.empty() || world.hash() != subject.world.hash()) throw weft::Error("the loaded world differs");
    return {seconds};
}

Sample merge(const Subject& subject) {
    weft::World world;
    weft::Merged merged;
    const double seconds = seconds_for([&] { merged = weft::merge_bytes(world, subject.file).value(); });
    if (merged.entities.size() != subject.world.size()) throw weft::Error("the merge lost entities");
    return {seconds};
}

void measure_growth(const bench::Options& options, bench::Scorecard& scorecard) {
    constexpr double target = 10;
    const std::vector<std::size_t> widths{12, 10, 12, 18, 13};
    bench::print_heading({"Work", "100,000 ms", "1,000,000 ms", "Ratio (target)", "MB"}, widths);
    for (const SaveFormat format : {SaveFormat::Binary, SaveFormat::Json}) {
        std::optional<Subject> small;
        std::optional<Subject> large;
        const auto measure = [&](std::string_view verb, Sample (*work)(const Subject&)) {
            const std::string row = concat(format == SaveFormat::Json ? "JSON " : "binary ", verb);
            if (!options.wants(row)) return;
            if (!small) small.emplace(100'000, format);
            if (!large) large.emplace(1'000'000, format);
            const auto best =
                bench::best_seconds(row, {[&] { return work(*small); }, [&] { return work(*large); }}, options.rounds);
            const double few = best[0].value_or(0);
            const double many = best[1].value_or(0);
            const auto megabytes = [](const Subject& of) { return figure(static_cast<double>(of.file.size()) / 1e6); };
            bench::print_row({row, figure(few * 1e3), figure(many * 1e3),
                              scorecard.ratio_at_most(row, many / few, target),
                              concat(megabytes(*small), ", ", megabytes(*large))},
                             widths);
        };
        measure("save", save);
        measure("load", load);
        measure("merge", merge);
    }
}

void measure_prefab(const bench::Options& options) {
    if (!options.wants("prefab")) return;
    constexpr int count = 100'000;
    weft::Prefab prefab;
    prefab.set(Position{}, Motion{}, Health{3});
    const auto spawn = [&] {
        weft::World world;
        const double seconds = seconds_for([&] {
            for (int index = 0; index < count; ++index) prefab.spawn(world, weft::Override(&Health::hp, index));
        });
        return Sample{seconds, world.hash()};
    };
    const double best = bench::best_seconds("prefab", {spawn}, options.rounds)[0].value_or(0);
    std::cout << "\na prefab of 3 components, with 1 override: " << figure(best * 1e9 / count) << " ns a spawn\n";
}

} // namespace

int main(int argc, char** argv) {
    return bench::run(argc, argv, [](const bench::Options& options, bench::Scorecard& scorecard) {
        bench::keep_memory_warm();
        measure_growth(options, scorecard);
        measure_prefab(options);
    });
}
