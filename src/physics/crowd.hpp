#pragma once

// The world as characters meet it: the layout, with each character wherever it has got to.

#include "terrain.hpp"
#include "walker.hpp"

namespace weft::detail::physics {

/// Which parts a move takes no notice of.
using Ignore = FunctionRef<bool(const Part& part)>;
inline constexpr auto nothing = [](const Part& /*part*/) { return false; };

class Crowd {
public:
    /// `far_travellers` is spare memory.
    Crowd(const Step& of_step, const Layout& of_layout, std::span<Walker> walkers, std::vector<Walker*>& far_travellers,
          std::vector<PairRecord>& touches);

    const Step& step;
    const Layout& layout;

    /// Null unless it is a character that moves in this step. O(log characters).
    [[nodiscard]] Walker* find(Entity entity) const;
    /// Moves it with no regard for what is in the way.
    void place(Walker& walker, Vec2 offset);
    [[nodiscard]] Form form_of(const Part& part) const;

    /// Visits the solid parts that may overlap `bounds` as it moves, in no fixed order and perhaps twice.
    void search(const Bounds& bounds, Vec2 motion, FunctionRef<void(const Part& part)> visit) const;

    /// What first stops a walker that sets out from the offset `from`.
    [[nodiscard]] std::optional<Obstacle> cast(const Walker& walker, Vec2 from, Vec2 motion,
                                               Ignore ignore = nothing) const;
    /// The same for a point, on behalf of a walker.
    [[nodiscard]] std::optional<Obstacle> cast_ray(const Walker& walker, Vec2 from, Vec2 motion) const;
    /// The normal of the surface that begins at the corner which `obstacle` touched, or zero if that was no top corner.
    [[nodiscard]] Vec2 surface_behind(const Walker& walker, const Obstacle& obstacle) const;

    enum class Pieces : std::uint8_t { Exposed, All };
    /// Visits what is within `margin` of a walker at the offset `at`, one-way or not, in no fixed order.
    void overlaps(const Walker& walker, Vec2 at, float margin, Pieces pieces,
                  FunctionRef<void(const Obstacle& obstacle)> visit) const;

    /// Records a contact. Those of one pair of parts are merged when all have moved.
    void touch(const Obstacle& obstacle, float depth = 0, float impulse = 0);

private:
    [[nodiscard]] bool stops(const Walker& walker, const Form& mover, const Obstacle& obstacle) const;

    std::span<Walker> walkers_;
    std::vector<Walker*>& far_travellers_; ///< Too far from where the layout has them for a search to find.
    std::vector<PairRecord>& touches_;
    float stray_ = 0; ///< The farthest that any other has gone.
};

// walker_moves.cpp

/// Goes straight until something is in the way, and leaves in `motion` what is still to go.
std::optional<Obstacle> go_straight(Crowd& crowd, Walker& walker, Vec2& motion, Ignore ignore);
/// The same, but it lifts a character that stands on it.
std::optional<Obstacle> advance(Crowd& crowd, Walker& walker, Vec2& motion);
/// Loses its speed towards an obstacle, as far as that does not give way. `into` has length 1.
void run_into(Crowd& crowd, Walker& walker, const Obstacle& obstacle, Vec2 into);
void meet_wall(Crowd& crowd, Walker& walker, const Obstacle& obstacle);

// walker_carry.cpp

/// What moves a walker against its will.
struct Forcing {
    Ignore ignore = nothing;
    Vec2 velocity;
    bool irresistible = false; ///< It pushes bodies aside whatever they weigh, and not with the walker's own strength.
};

/// Slides along what is in the way, and shoves other characters ahead of it.
void force(Crowd& crowd, Walker& walker, Vec2 motion, const Forcing& forcing);

// walker_bodies.cpp

[[nodiscard]] bool is_dynamic(const World& world, const Part& part);
/// Brings a dynamic body up to `speed` along `into`, as far as `budget` goes, and spends that. Returns its new speed.
float push_body(Crowd& crowd, const Obstacle& obstacle, Vec2 into, float speed, float& budget);
void weigh_on_ground(Crowd& crowd, const Walker& walker);

} // namespace weft::detail::physics
