#include "touch_run.hpp"

#include "rocking.hpp"
#include "terrain.hpp"

namespace weft::detail::physics {
namespace {

using Records = std::span<const PairRecord>;

/// Gives a touch the impulses that it had in the last step. Its points are in order along the surface, so they need no
/// names, and lose nothing when the other shape's face becomes the one that they are measured from.
void recall(const PairRecord& old, Vec2 normal, int points, Touch& touch) {
    // A save may hold anything, and a step that overflowed leaves NaN.
    const bool sound = math::abs(old.first_push) + math::abs(old.second_push) + math::abs(old.grip) < 1e19F;
    if (!(sound && dot(old.normal, normal) >= 0.9F)) return;
    touch.grip = old.grip;
    if (old.points == points) {
        touch.pushes = {old.first_push, old.second_push};
    } else {
        const bool second = points == 2 && touch.gaps[1] < touch.gaps[0];
        touch.pushes[second ? 1 : 0] = old.first_push + old.second_push;
    }
}

float friction_between(const Part& a, const Part& b) {
    return a.friction == b.friction ? a.friction : math::sqrt(a.friction * b.friction);
}

/// Fills one run, from pairs that are given in order.
class RunBuilder {
public:
    RunBuilder(const Step& step, const Layout& layout, const Bodies& bodies, TouchRun& run)
        : tolerances_(step.tolerances), dt_(step.dt), sleeping_(step.settings.sleeping), layout_(layout),
          bodies_(bodies), run_(run), unmatched_(run.before) {
        run.touches.clear();
        run.origins.clear();
        run.links.clear();
        run.bouncy.clear();
        run.disturbed.clear();
    }

    /// `manifold` is given if both are convex and either is awake.
    void add(Pair pair, const Manifold* manifold) {
        const Part& a = layout_.parts()[pair.first];
        const Part& b = layout_.parts()[pair.second];
        const BodyIndex body_a = bodies_.of_part[pair.first];
        const BodyIndex body_b = bodies_.of_part[pair.second];
        const Meeting meeting{pair,       a, b, body_a, body_b, bodies_.statuses[body_a], bodies_.statuses[body_b],
                              match(a, b)};
        const Status liveliest = std::max(meeting.status_a, meeting.status_b);
        if (manifold != nullptr && manifold->count > 0)
            add_touch(meeting, {}, *manifold, meeting.before.empty() ? nullptr : meeting.before.data());
        else if (manifold != nullptr)
            lose(meeting.before);
        else if (liveliest == Status::Awake)
            add_pieces(meeting);
        else if (liveliest == Status::Paused || meeting.status_a == meeting.status_b || is_unchanged(meeting))
            keep(meeting);
        else
            disturb(meeting);
    }

    void finish() { lose(unmatched_); }

private:
    struct Meeting {
        Pair pair;
        const Part& a;
        const Part& b;
        BodyIndex body_a;
        BodyIndex body_b;
        Status status_a;
        Status status_b;
        Records before;
    };

    Records match(const Part& a, const Part& b) {
        while (!unmatched_.empty()) {
            const PairRecord& next = unmatched_[0];
            if (next.a == a.entity && next.b == b.entity && next.part_a == a.number && next.part_b == b.number)
                return take_pair(unmatched_);
            if (key_of(a, b) < key_of(next)) break;
            lose(unmatched_.first(1));
            unmatched_ = unmatched_.subspan(1);
        }
        return {};
    }

    /// Whatever rested on something that has gone must not sleep in the air.
    void lose(Records records) {
        if (!sleeping_) return;
        for (const PairRecord& record : records) {
            if ((record.flags & PairRecord::touching) == 0) continue;
            for (const Entity entity : {record.a, record.b})
                if (const auto parts = layout_.parts_of(entity); !parts.empty())
                    run_.disturbed.push_back(bodies_.of_part[layout_.index_of(parts[0])]);
        }
    }

    void disturb(const Meeting& meeting) {
        run_.disturbed.insert(run_.disturbed.end(), {meeting.body_a, meeting.body_b});
    }

    void keep(const Meeting& meeting) {
        for (const PairRecord& record : meeting.before) {
            run_.touches.emplace_back();
            run_.origins.push_back({meeting.pair, static_cast<std::uint32_t>(&record - run_.before.data())});
        }
    }

    /// Calls `visit(piece, manifold)` in order of piece, with normals from `a` to `b`.
    template <class Visit>
    void each_manifold(const Meeting& meeting, const Visit& visit) const {
        const Form& a = meeting.a.form;
        const Form& b = meeting.b.form;
        if (!a.is_terrain() && !b.is_terrain()) {
            const Manifold manifold = collide(a, b, tolerances_.margin);
            if (manifold.count > 0) visit(Piece{}, manifold);
            return;
        }
        thread_local std::vector<std::pair<Piece, Manifold>> found;
        found.clear();
        collide_pieces(a.is_terrain() ? a : b, a.is_terrain() ? b : a, tolerances_.margin,
                       [&](const Piece& piece, const Manifold& manifold) {
                           // An insertion sort, which is stable and does not allocate.
                           const auto place = std::ranges::upper_bound(found, piece.id, {},
                                                                       [](const auto& each) { return each.first.id; });
                           found.emplace(place, piece, manifold)->second.normal *= a.is_terrain() ? 1.0F : -1.0F;
                       });
        for (const auto& [piece, manifold] : found) visit(piece, manifold);
    }

    /// Whether a sleeper meets something that the solver cannot move just as it did when it fell asleep, and with the
    /// friction that it needs.
    [[gnu::noinline]] [[nodiscard]] bool is_unchanged(const Meeting& meeting) const {
        std::size_t count = 0;
        bool same = true;
        each_manifold(meeting, [&](const Piece& piece, const Manifold& manifold) {
            const PairRecord* old = count < meeting.before.size() ? &meeting.before[count] : nullptr;
            const Vec2 point = manifold.count == 2 ? chief_point(manifold.points, manifold.gaps, tolerances_.slop)
                                                   : manifold.points[0];
            same =
                same && old != nullptr && old->piece == piece.id && old->normal == manifold.normal &&
                old->point == point &&
                math::abs(old->grip) <= friction_between(meeting.a, meeting.b) * (old->first_push + old->second_push) &&
                old->depth == -manifold.gaps[manifold.deepest()] &&
                passes_through(meeting, piece, manifold, old) == ((old->flags & PairRecord::passing) != 0);
            ++count;
        });
        const bool moving = meeting.status_a == Status::Moving || meeting.status_b == Status::Moving;
        return same && count == meeting.before.size() && !(moving && count > 0);
    }

    /// A one-way surface holds what comes to it from above. What is on its way through goes on until it is clear.
    [[nodiscard]] bool passes_through(const Meeting& meeting, const Piece& piece, const Manifold& manifold,
                                      const PairRecord* old) const {
        const bool one_way_a = meeting.a.one_way || (piece.one_way && meeting.a.form.is_terrain());
        const bool one_way_b = meeting.b.one_way || (piece.one_way && meeting.b.form.is_terrain());
        if (!one_way_a && !one_way_b) return false;
        if (one_way_a && dot(manifold.normal, meeting.a.up) < one_way_cosine) return true;
        if (one_way_b && -dot(manifold.normal, meeting.b.up) < one_way_cosine) return true;
        const float depth = -manifold.gaps[manifold.deepest()];
        if (depth <= tolerances_.slop) return false;
        if (old != nullptr) return (old->flags & PairRecord::passing) != 0;
        // A new piece counts if it is no deeper than a step's fall explains.
        const Vec2 closing =
            bodies_.motions.velocities[meeting.body_a].linear - bodies_.motions.velocities[meeting.body_b].linear;
        return depth > tolerances_.margin + math::max(dot(closing, manifold.normal), 0.0F) * dt_;
    }

    [[gnu::noinline]] void add_pieces(const Meeting& meeting) {
        Records before = meeting.before;
        bool any = false;
        each_manifold(meeting, [&](const Piece& piece, const Manifold& manifold) {
            while (!before.empty() && before[0].piece < piece.id) before = before.subspan(1);
            const PairRecord* old = !before.empty() && before[0].piece == piece.id ? before.data() : nullptr;
            if (old != nullptr) before = before.subspan(1);
            add_touch(meeting, piece, manifold, old);
            any = true;
        });
        if (!any) lose(meeting.before);
    }

    [[gnu::always_inline]] void add_touch(const Meeting& meeting, const Piece& piece, const Manifold& manifold,
                                          const PairRecord* old) {
        const bool flipped = meeting.status_b != Status::Awake;
        const std::size_t second = manifold.count == 2 ? 1 : 0;
        const Link link{flipped ? meeting.body_b : meeting.body_a, flipped ? meeting.body_a : meeting.body_b,
                        static_cast<std::uint32_t>(run_.touches.size()),
                        meeting.status_a != meeting.status_b ? 1U : 0U};

        Touch& touch = run_.touches.emplace_back();
        touch.normal = flipped ? -manifold.normal : manifold.normal;
        touch.friction = friction_between(meeting.a, meeting.b);
        touch.second_weight = manifold.count == 2 ? 1 : 0;
        touch.points = {manifold.points[0], manifold.points[second]};
        touch.gaps = {manifold.gaps[0], manifold.gaps[second]};
        touch.a = link.a;
        touch.b = link.b;
        if (manifold.count == 1) {
            const std::vector<Twist>& speeds = bodies_.motions.velocities;
            const float lead = lead_of_rocking(meeting.a.form, speeds[meeting.body_a].angular, meeting.b.form,
                                               speeds[meeting.body_b].angular, dt_);
            touch.points[0] += perpendicular(manifold.normal) * lead;
        }

        const bool passing =
            (meeting.a.one_way || meeting.b.one_way || piece.one_way) && passes_through(meeting, piece, manifold, old);
        if (!passing) {
            if (old != nullptr) recall(*old, manifold.normal, manifold.count, touch);
            run_.links.emplace_back() = link;
            if (meeting.a.restitution > 0 || meeting.b.restitution > 0) run_.bouncy.push_back(link);
            if (bodies_.statuses[link.a] == Status::Asleep) run_.disturbed.push_back(link.a);
        }
        // Field by field: put together first and then copied whole, it stalls the processor.
        TouchRun::Origin& origin = run_.origins.emplace_back();
        origin.parts = meeting.pair;
        origin.piece = piece.id;
        origin.flags = old != nullptr ? old->flags : 0;
        origin.points = static_cast<std::uint8_t>(manifold.count);
        origin.flipped = flipped;
        origin.known = old != nullptr;
        origin.passing = passing;
    }

    Tolerances tolerances_;
    float dt_;
    bool sleeping_;
    const Layout& layout_;
    const Bodies& bodies_;
    TouchRun& run_;
    Records unmatched_;
};

} // namespace

/// Sifts the pairs first, so that manifolds can be found several at a time.
void fill_run(const Step& step, const Layout& layout, const Bodies& bodies, const Exemptions& exemptions,
              std::span<const Pair> pairs, TouchRun& run) {
    struct Scratch {
        std::array<Pair, pairs_in_a_run> nearby;
        std::array<const Manifold*, pairs_in_a_run> manifold_of;
        std::array<FormPair, pairs_in_a_run> forms;
        std::array<Manifold, pairs_in_a_run> manifolds;
    };
    thread_local Scratch own;
    auto& [nearby, manifold_of, forms, manifolds] = own;

    std::size_t count = 0;
    std::size_t convex_count = 0;
    for (const Pair pair : sift(pairs, layout.bounds(), step.tolerances.margin / 2, nearby)) {
        const Part& a = layout.parts()[pair.first];
        const Part& b = layout.parts()[pair.second];
        if (!exemptions.allow(a, b)) continue;
        const bool awake = bodies.statuses[bodies.of_part[pair.first]] == Status::Awake ||
                           bodies.statuses[bodies.of_part[pair.second]] == Status::Awake;
        const bool convex = awake && !a.form.is_terrain() && !b.form.is_terrain();
        manifold_of[count] = convex ? &manifolds[convex_count] : nullptr;
        nearby[count++] = pair;
        if (convex) forms[convex_count++] = {&a.form, &b.form};
    }
    collide_all(std::span(forms).first(convex_count), step.tolerances.margin, std::span(manifolds).first(convex_count));

    RunBuilder builder(step, layout, bodies, run);
    for (std::size_t index = 0; index < count; ++index) builder.add(nearby[index], manifold_of[index]);
    builder.finish();
}

} // namespace weft::detail::physics
