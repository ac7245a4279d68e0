#include "contact_kernels.hpp"

#include <cstring>

// AVX2, SSE4 or NEON, and plain code. Each further set costs a compilation.
#define HWY_DISABLED_TARGETS                                                                                           \
    (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact_kernels.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

#include "lanes.inc"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::physics::HWY_NAMESPACE {
namespace {

/// The contacts in some lanes of one block.
template <class Lanes, bool Anchored>
class Kernel {
    using Floats = typename Lanes::Floats;
    using Four = Quad<Floats>;

    /// One number for each of the three rows.
    struct Rows {
        Floats first;
        Floats second;
        Floats grip;
    };

    /// The impulse that a point would have if the other's stayed as it is, and how that follows its speed.
    struct Point {
        Floats mass;
        Floats impulse;
    };

public:
    HWY_INLINE Kernel(ContactBlock& block, std::size_t lane, Touch* const* touches)
        : block_(block), lane_(lane), touches_(touches + lane) {}

    HWY_INLINE void prepare(const Inertia* inertias, Twist* carried) const {
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            block_.a[lane_ + lane] = touches_[lane]->a;
            block_.b[lane_ + lane] = touches_[lane]->b;
        }
        const Four a = Lanes::gather(in_bodies(inertias, block_.a));
        const Four b = Lanes::gather(in_bodies(inertias, block_.b));
        const Four surface = Lanes::gather(in_touches(offsetof(Touch, normal)));
        const Four points = Lanes::gather(in_touches(offsetof(Touch, points)));
        const Four gaps = Lanes::gather(in_touches(offsetof(Touch, gaps)));
        const Four impulses = Lanes::gather(in_touches(offsetof(Touch, pushes)));
        set(block_.normal_x, surface.x);
        set(block_.normal_y, surface.y);
        set(block_.friction, surface.z);
        set(block_.inverse_mass_a, a.z);
        set(block_.inverse_moment_a, a.w);
        set(block_.inverse_mass_b, b.z);
        set(block_.inverse_moment_b, b.w);
        set(block_.total_impulse, Lanes::all(0));
        for (auto* pair : {&block_.gaps, &block_.first_gaps}) {
            set((*pair)[0], gaps.x);
            set((*pair)[1], gaps.y);
        }

        const Floats half = Lanes::all(0.5F);
        const Floats one = Lanes::all(1);
        prepare_row(block_.rows[0], a, b, {points.x, points.y, surface.x, surface.y}, one, impulses.x);
        prepare_row(block_.rows[1], a, b, {points.z, points.w, surface.x, surface.y}, surface.w, impulses.y);
        prepare_row(block_.rows[2], a, b,
                    {(points.x + points.z) * half, (points.y + points.w) * half, Lanes::all(0) - surface.y, surface.x},
                    one, impulses.z);
        apply({impulses.x, impulses.y, impulses.z}, Lanes::gather(in_bodies(carried, block_.a)),
              Lanes::gather(in_bodies(carried, block_.b)), carried);
    }

    HWY_INLINE void measure(const Twist* shifts) const {
        const Rows moved =
            along_rows(Lanes::gather(in_bodies(shifts, block_.a)), Lanes::gather(in_bodies(shifts, block_.b)));
        set(block_.gaps[0], get(block_.first_gaps[0]) + moved.first);
        set(block_.gaps[1], get(block_.first_gaps[1]) + moved.second);
    }

    /// Each row sees what those before it did through their coupling, so the bodies are changed only once.
    template <bool Pushing>
    HWY_INLINE void solve(const ContactBatch& batch, Twist* velocities) const {
        const Four a = Lanes::gather(in_bodies(velocities, block_.a));
        const Four b = Lanes::gather(in_bodies(velocities, block_.b));
        const Rows speed = along_rows(a, b);
        auto& [first, second, grip] = block_.rows;
        const Floats linear = get(block_.inverse_mass_a) + get(block_.inverse_mass_b);

        Rows change = solve_points(point_alone<Pushing>(0, speed.first, batch),
                                   point_alone<Pushing>(1, speed.second, batch), linear + coupling(first, second));

        const Floats pressure = get(first.impulse) + get(second.impulse);
        const Floats limit = get(block_.friction) * pressure;
        const Floats sliding =
            speed.grip + coupling(first, grip) * change.first + coupling(second, grip) * change.second;
        const Floats held = get(grip.impulse);
        const Floats wanted =
            Lanes::larger(Lanes::smaller(held - get(grip.mass) * sliding, limit), Lanes::all(0) - limit);
        set(grip.impulse, wanted);
        change.grip = wanted - held;

        if constexpr (!Pushing) set(block_.total_impulse, get(block_.total_impulse) + pressure);
        apply(change, a, b, velocities);
    }

    HWY_INLINE void store() const {
        const auto& [first, second, grip] = block_.rows;
        Lanes::scatter({get(first.impulse), get(second.impulse), get(grip.impulse), get(block_.total_impulse)},
                       in_touches(offsetof(Touch, pushes)));
    }

private:
    [[nodiscard]] HWY_INLINE Floats get(const ContactBlock::Floats& field) const { return Lanes::load(&field[lane_]); }
    HWY_INLINE void set(ContactBlock::Floats& field, Floats value) const { Lanes::store(value, &field[lane_]); }

    template <class T>
    [[nodiscard]] HWY_INLINE auto in_bodies(T* array, const std::array<BodyIndex, block_lanes>& bodies) const {
        using Float = std::conditional_t<std::is_const_v<T>, const float, float>;
        return [array, own = &bodies[lane_]](std::size_t lane) { return reinterpret_cast<Float*>(array + own[lane]); };
    }

    [[nodiscard]] HWY_INLINE auto in_touches(std::size_t offset) const {
        return [touches = touches_, floats = offset / sizeof(float)](std::size_t lane) {
            return reinterpret_cast<float*>(touches[lane]) + floats;
        };
    }

    /// `line` is a point and a direction.
    HWY_INLINE void prepare_row(ContactBlock::Row& row, const Four& a, const Four& b, const Four& line, Floats weight,
                                Floats impulse) const {
        const Floats lever_a = (line.x - a.x) * line.w - (line.y - a.y) * line.z;
        const Floats lever_b = (line.x - b.x) * line.w - (line.y - b.y) * line.z;
        const Floats give = a.z + b.z + a.w * lever_a * lever_a + b.w * lever_b * lever_b;
        set(row.lever_a, lever_a);
        set(row.lever_b, lever_b);
        // Lanes that hold no contact have no give at all.
        set(row.mass, weight / Lanes::larger(give, Lanes::all(1e-30F)));
        set(row.impulse, impulse);
    }

    /// How far or how fast `b` moves from `a` along each row.
    [[nodiscard]] HWY_INLINE Rows along_rows(const Four& a, const Four& b) const {
        const Floats x = b.x - a.x;
        const Floats y = b.y - a.y;
        const Floats apart = x * get(block_.normal_x) + y * get(block_.normal_y);
        const Floats across = y * get(block_.normal_x) - x * get(block_.normal_y);
        return {apart + turning(0, a, b), apart + turning(1, a, b), across + turning(2, a, b)};
    }

    [[nodiscard]] HWY_INLINE Floats turning(std::size_t row, const Four& a, const Four& b) const {
        return b.z * get(block_.rows[row].lever_b) - a.z * get(block_.rows[row].lever_a);
    }

    /// The speed along one row that an impulse along another gives by turning the bodies.
    [[nodiscard]] HWY_INLINE Floats coupling(const ContactBlock::Row& one, const ContactBlock::Row& other) const {
        const Floats of_b = get(block_.inverse_moment_b) * get(one.lever_b) * get(other.lever_b);
        if constexpr (Anchored) return of_b;
        return of_b + get(block_.inverse_moment_a) * get(one.lever_a) * get(other.lever_a);
    }

    /// An open gap may close within the substep, and no more.
    template <bool Pushing>
    [[nodiscard]] HWY_INLINE Point point_alone(std::size_t point, Floats speed, const ContactBatch& batch) const {
        const Floats gap = get(block_.gaps[point]);
        Floats mass = get(block_.rows[point].mass);
        Floats kept = get(block_.rows[point].impulse);
        Floats allowed = Lanes::larger(gap, Lanes::all(0)) * Lanes::all(batch.per_substep);
        if constexpr (Pushing) {
            const Softness& soft = batch.softness;
            const Floats push = Lanes::larger(gap * Lanes::all(soft.bias_rate), Lanes::all(-batch.push_speed));
            const Floats scale = Lanes::if_positive(gap, Lanes::all(1), Lanes::all(soft.mass_scale));
            allowed = Lanes::if_positive(gap, allowed, push);
            mass = mass * scale;
            kept = kept * scale;
        }
        return {mass, kept - mass * (allowed + speed)};
    }

    /// Solves both points at once, and returns the changes of impulse. Taken in turn, they would set a box that lands
    /// flat rocking. The first is guessed as if neither could let go, and from there two turns give the exact answer.
    [[nodiscard]] HWY_INLINE Rows solve_points(const Point& one, const Point& other, Floats shared) const {
        const Floats zero = Lanes::all(0);
        const Floats first_held = get(block_.rows[0].impulse);
        const Floats second_held = get(block_.rows[1].impulse);
        const Floats first_share = one.mass * shared;
        const Floats second_share = other.mass * shared;
        // Two points that are close together, or on bodies that cannot turn, are really one.
        const Floats gain =
            Lanes::all(1) / Lanes::larger(Lanes::all(1) - first_share * second_share, Lanes::all(0.01F));
        const Floats unbounded = ((one.impulse - first_held) - first_share * (other.impulse - second_held)) * gain;
        const Floats guess = Lanes::larger(unbounded, zero - first_held);
        const Floats second = Lanes::larger(other.impulse - second_share * guess, zero);
        const Floats first = Lanes::larger(one.impulse - first_share * (second - second_held), zero);
        set(block_.rows[0].impulse, first);
        set(block_.rows[1].impulse, second);
        return {first - first_held, second - second_held, zero};
    }

    HWY_INLINE void apply(const Rows& impulse, const Four& a, const Four& b, Twist* twists) const {
        const auto& [first, second, grip] = block_.rows;
        const Floats push = impulse.first + impulse.second;
        const Floats x = get(block_.normal_x) * push - get(block_.normal_y) * impulse.grip;
        const Floats y = get(block_.normal_y) * push + get(block_.normal_x) * impulse.grip;
        if constexpr (!Anchored) {
            const Floats torque = get(first.lever_a) * impulse.first + get(second.lever_a) * impulse.second +
                                  get(grip.lever_a) * impulse.grip;
            const Floats give = get(block_.inverse_mass_a);
            Lanes::scatter({a.x - give * x, a.y - give * y, a.z - get(block_.inverse_moment_a) * torque, Lanes::all(0)},
                           in_bodies(twists, block_.a));
        }
        const Floats torque = get(first.lever_b) * impulse.first + get(second.lever_b) * impulse.second +
                              get(grip.lever_b) * impulse.grip;
        const Floats give = get(block_.inverse_mass_b);
        Lanes::scatter({b.x + give * x, b.y + give * y, b.z + get(block_.inverse_moment_b) * torque, Lanes::all(0)},
                       in_bodies(twists, block_.b));
    }

    ContactBlock& block_;
    std::size_t lane_;
    Touch* const* touches_;
};

template <class Lanes, bool Anchored>
void run_with(Pass pass, const ContactBatch batch, Motions& motions) {
    const Inertia* inertias = motions.inertias.data();
    const Twist* shifts = motions.shifts.data();
    Twist* velocities = motions.velocities.data();
    Twist* carried = motions.carried.data();
    Touch* const* touches = batch.touches;
    for (ContactBlock& block : batch.blocks) {
        for (std::size_t lane = 0; lane < block_lanes; lane += Lanes::count) {
            const Kernel<Lanes, Anchored> kernel(block, lane, touches);
            if (pass == Pass::Prepare) {
                kernel.prepare(inertias, carried);
            } else if (pass == Pass::Push) {
                kernel.template solve<true>(batch, velocities);
            } else {
                kernel.measure(shifts);
                kernel.template solve<false>(batch, velocities);
                if (pass == Pass::Finish) kernel.store();
            }
        }
        touches += block_lanes;
    }
}

} // namespace

void run_any_pass(Pass pass, const ContactBatch& batch, Motions& motions) {
    if (batch.anchored) {
        if (batch.overlapping) return run_with<OneLane, true>(pass, batch, motions);
        return run_with<AllLanes, true>(pass, batch, motions);
    }
    if (batch.overlapping) return run_with<OneLane, false>(pass, batch, motions);
    run_with<Twice<AllLanes>, false>(pass, batch, motions);
}

} // namespace weft::detail::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail::physics {

HWY_EXPORT(run_any_pass);

void run_pass(Pass pass, const ContactBatch& batch, Motions& motions) {
    HWY_DYNAMIC_DISPATCH(run_any_pass)(pass, batch, motions);
}

} // namespace weft::detail::physics
#endif
