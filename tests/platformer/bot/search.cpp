// A best-first search over snapshots. It knows nothing of any level: from each foothold it tries a few walks and jumps,
// and goes on from whichever foothold is nearest to the next target.

#include "search.hpp"

#include "distances.hpp"

#include <platformer/blocks.hpp>
#include <platformer/hero.hpp>
#include <platformer/journey.hpp>
#include <platformer/props.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <queue>
#include <utility>

namespace platformer::bot {
namespace {

using weft::World;

constexpr int longest_move = 240;
constexpr int most_ticks = 1'000'000; ///< Of trying for one target.
constexpr float far = 100'000;
constexpr float crate_sight = 800; ///< A crate further than this from the target is of no account.

// In pixels. Without these it would try everything at the foot of a wall before it stepped back.
constexpr float cost_of_a_try = 5;
constexpr float cost_of_a_visit = 10;

/// Lasts until the hero stands or bounces again.
struct Move {
    int run = 0;
    int jump_ticks = 0;
    int run_from = 0;
    int run_until = longest_move;
    int least_ticks = 6;
    bool down = false;

    /// The first tick never jumps, so that each jump is a new press.
    [[nodiscard]] Buttons at(int tick, bool in_air) const {
        return {.run = tick >= run_from && tick < run_until ? run : 0,
                .jump = (tick > 0 || in_air) && tick < jump_ticks,
                .down = down};
    }
};

std::vector<Move> all_moves() {
    std::vector<Move> moves;
    for (const Move& move :
         {Move{}, Move{.jump_ticks = longest_move}, Move{.jump_ticks = 6},
          Move{.jump_ticks = longest_move, .run_until = 26}, Move{.jump_ticks = longest_move, .run_from = 14},
          Move{.run_until = 10, .least_ticks = 16}})
        for (const int run : {1, -1}) (moves.emplace_back(move)).run = run;
    for (const int wait : {24, 80, 200}) moves.push_back({.least_ticks = wait});
    moves.push_back({.jump_ticks = 3, .down = true});
    moves.push_back({.jump_ticks = longest_move});
    return moves;
}

struct Target {
    weft::FromLevel object;
    Vec2 place;
    Distances distances;

    [[nodiscard]] std::string name() const {
        return weft::concat(object.type, " ", object.id, " at ", place.x, ", ", place.y);
    }
};

struct Foothold {
    weft::Snapshot snapshot;
    const Foothold* parent = nullptr;
    std::vector<Buttons> way; ///< From the parent.
    std::size_t target = 0;
    float cost = 0;
    std::size_t tried = 0;
};

class Search {
public:
    explicit Search(weft::Simulation& simulation) : simulation_(simulation), world_(simulation.world()) {
        for (auto [entity, object, at] : world_.query<const weft::FromLevel, const Transform>())
            if (object.type == "Gem" || object.type == "Checkpoint" || object.type == "Goal")
                targets_.push_back({object, at.position, Distances(world_, at.position)});
        std::ranges::sort(targets_, {}, [&](const Target& target) {
            return std::pair(target.object.type == "Goal" ? far : target.distances.from(middle()), target.object.id);
        });
    }

    weft::Result<std::vector<Buttons>> run() {
        const std::vector<Move> moves = all_moves();
        consider({});
        while (!open_.empty() && ticks_ < most_ticks) {
            const std::size_t index = open_.top().second;
            open_.pop();
            Foothold& from = footholds_[index];
            simulation_.restore(from.snapshot);
            std::optional<Foothold> reached = make(moves[from.tried++], from);
            from.cost += cost_of_a_try;
            if (from.tried < moves.size()) open_.emplace(from.cost, index);

            if (!reached) continue;
            for (; furthest_ < reached->target; ++furthest_)
                weft::log::info("  ", targets_[furthest_].name(), ", after trying ", std::exchange(ticks_, 0),
                                " ticks");
            if (furthest_ == targets_.size()) return way_to(*reached);
            consider(std::move(*reached));
        }
        return weft::Error("no way was found to " + targets_.at(furthest_).name());
    }

private:
    template <class Component>
    [[nodiscard]] const Component& hero() const {
        return world_.get<const Component>(world_.resource<Stage>().hero);
    }
    [[nodiscard]] Vec2 middle() const { return Hero::box_at(hero<Transform>().position).center(); }

    [[nodiscard]] bool has(const Target& target) const {
        if (target.object.type == "Goal") return hero<Hero>().fate == Fate::Won;
        const Traces& traces = world_.resource<Progress>().here;
        return traces.checkpoint == target.object.id || traces.taken.contains(target.object.id);
    }

    std::optional<Foothold> make(const Move& move, const Foothold& from) {
        Foothold next{.parent = &from, .target = from.target};
        const bool in_air = !hero<Character>().state.grounded;
        for (int tick = 0; tick < longest_move; ++tick, ++ticks_) {
            const float falling = hero<Velocity>().linear.y;
            simulation_.tick_unseen(next.way.emplace_back(move.at(tick, in_air)).input()).value();
            if (hero<Hero>().hearts < Hero::most_hearts) return {};
            while (next.target < targets_.size() && has(targets_[next.target])) ++next.target;

            const weft::CharacterState& state = hero<Character>().state;
            const bool bounced = !state.jumped && hero<Velocity>().linear.y < math::min(falling, 0.0F) - 50;
            const bool stands = state.grounded && tick + 1 >= move.least_ticks;
            if (bounced || stands || next.target == targets_.size()) return next;
        }
        return {};
    }

    /// Keeps it unless the world has been much like this before.
    void consider(Foothold foothold) {
        const Vec2 place = middle();
        const auto coarse = [](float value, float step) { return math::floor_to_int(value / step); };
        std::vector<int> spot{static_cast<int>(foothold.target), coarse(place.x, 24), coarse(place.y, 16)};
        for (auto [entity, at] : world_.query<const Transform, With<Crate>>())
            if (weft::distance(at.position, place) < 200) spot.push_back(coarse(at.position.x, 24));
        // So that waiting for a platform counts as getting somewhere.
        for (auto [entity, mover] : world_.query<const Mover, With<weft::Body>>())
            if (is_beside(mover, place)) spot.push_back(coarse(mover.lap, 0.125F));

        std::vector<int> state = spot;
        state.insert(state.end(), {coarse(place.x, 4), coarse(hero<Velocity>().linear.x + 50, 100), tiles_near(place)});
        for (auto [entity, mover] : world_.query<const Mover>())
            if (is_beside(mover, place)) state.push_back(coarse(mover.lap, 0.04F));
        if (!seen_.insert(state).second) return;

        foothold.snapshot = simulation_.snapshot();
        foothold.cost = far * static_cast<float>(targets_.size() - foothold.target) +
                        targets_.at(foothold.target).distances.from(place) +
                        cost_of_a_visit * static_cast<float>(visits_[spot]++);
        // A crate is usually wanted further on.
        for (auto [entity, at] : world_.query<const Transform, With<Crate>>())
            foothold.cost += math::min(targets_.at(foothold.target).distances.from(at.position), crate_sight);
        open_.emplace(foothold.cost, footholds_.size());
        footholds_.push_back(std::move(foothold));
    }

    [[nodiscard]] bool is_beside(const Mover& mover, Vec2 place) const {
        if (!world_.has<weft::Outline>(mover.route)) return false;
        const Route route(world_.get<const weft::Outline>(mover.route), world_.get<const Transform>(mover.route));
        for (int along = 0; along <= math::to_int(route.length()); along += 16)
            if (weft::distance(route.at(static_cast<float>(along)), place) < 72) return true;
        return false;
    }

    [[nodiscard]] int tiles_near(Vec2 place) const {
        const auto& grid = world_.get<const weft::TileGrid>(world_.query<With<Ground>>().single());
        int count = 0;
        grid.each(grid.cell_at(place) - IVec2{3, 3}, grid.cell_at(place) + IVec2{3, 3},
                  [&](IVec2, weft::Tile) { ++count; });
        return count;
    }

    static std::vector<Buttons> way_to(const Foothold& last) {
        std::vector<Buttons> way;
        for (const Foothold* step = &last; step != nullptr; step = step->parent)
            way.insert(way.begin(), step->way.begin(), step->way.end());
        return way;
    }

    using Entry = std::pair<float, std::size_t>;

    weft::Simulation& simulation_;
    World& world_;
    std::vector<Target> targets_;
    std::deque<Foothold> footholds_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
    std::set<std::vector<int>> seen_;
    std::map<std::vector<int>, int> visits_;
    std::size_t furthest_ = 0; ///< The first target that no foothold has reached.
    int ticks_ = 0;
};

} // namespace

weft::TickInput Buttons::input() const {
    weft::TickInput input;
    const auto add = [&](Action action, int value) {
        if (value == 0) return;
        input.actions.push_back(
            {.action = weft::ActionId(action).index(), .held = true, .steps = {value * weft::axis_steps, 0}});
    };
    add(Action::Run, run);
    add(Action::Down, down ? 1 : 0);
    add(Action::Jump, jump ? 1 : 0);
    return input;
}

weft::Result<std::vector<Buttons>> solve_level(weft::Simulation& simulation) {
    const weft::Snapshot start = simulation.snapshot();
    weft::Result<std::vector<Buttons>> way = Search(simulation).run();
    simulation.restore(start);
    return way;
}

} // namespace platformer::bot
