#include "particle_step.hpp"

#include <array>
#include <bit>

// AVX2, SSE4 or NEON, and plain code. Wider vectors would only wait for memory, and each set costs a compilation.
#define HWY_DISABLED_TARGETS                                                                                           \
    (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particle_step.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<float, particle_lanes>;
using Words = hn::RebindToUnsigned<Lanes>;
using Floats = hn::Vec<Lanes>;

constexpr std::size_t lane_count = hn::MaxLanes(Lanes());
/// From so many rows on, the arrays outgrow the caches.
constexpr std::size_t streamed_rows = 500'000;

/// For each set of living lanes, their numbers. Under GCC, Highway's `Compress` copies its own table at every call.
constexpr auto living_lanes = [] {
    std::array<std::array<std::int32_t, lane_count>, std::size_t{1} << lane_count> table{};
    for (std::size_t set = 0; set < table.size(); ++set)
        for (std::size_t lane = 0, found = 0; lane < lane_count; ++lane)
            if ((set >> lane & 1U) != 0) table[set][found++] = static_cast<std::int32_t>(lane);
    return table;
}();

/// Values over a life, as the first one and the change from each to the next.
template <std::size_t Channels>
class Ramp {
public:
    template <class Key, class Split>
    Ramp(std::span<const Key> keys, Split split) : stretches_(keys.size() - 1), first_(split(keys[0])) {
        for (std::size_t key = 0; key < stretches_; ++key)
            for (std::size_t channel = 0; channel < Channels; ++channel)
                changes_[key][channel] = split(keys[key + 1])[channel] - split(keys[key])[channel];
    }

    /// Each stretch adds as much of its change as the life has passed through it, so no lane needs a look-up.
    /// It is `Straight` if there is at most one.
    template <bool Straight>
    HWY_INLINE void at(Floats life, Floats (&values)[Channels]) const {
        const Lanes lanes;
        for (std::size_t channel = 0; channel < Channels; ++channel) values[channel] = hn::Set(lanes, first_[channel]);
        if constexpr (Straight) {
            add_stretch(0, life, values);
        } else {
            const Floats one = hn::Set(lanes, 1);
            Floats along = life * hn::Set(lanes, span_);
            for (std::size_t key = 0; key < stretches_; ++key, along -= one)
                add_stretch(key, hn::Min(hn::Max(along, hn::Zero(lanes)), one), values);
        }
    }

private:
    HWY_INLINE void add_stretch(std::size_t key, Floats passed, Floats (&values)[Channels]) const {
        for (std::size_t channel = 0; channel < Channels; ++channel)
            values[channel] = hn::MulAdd(passed, hn::Set(Lanes(), changes_[key][channel]), values[channel]);
    }

    std::size_t stretches_;
    float span_ = static_cast<float>(stretches_);
    std::array<float, Channels> first_;
    std::array<std::array<float, Channels>, max_particle_keys - 1> changes_{};
};

/// Floats from here up are whole numbers, so a channel that is added to it ends up rounded, in the lowest byte.
constexpr float rounder = 0x1p23F;

std::array<float, 4> channels_of(Color color) {
    const auto channel = [](std::uint8_t value) { return static_cast<float>(value) + rounder; };
    return {channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

std::array<float, 1> channel_of(float size) {
    return {size};
}

HWY_INLINE hn::Vec<Words> pack_colors(const Floats (&channels)[4]) {
    static_assert(std::endian::native == std::endian::little, "red goes in the lowest byte");
    const Words words;
    return (hn::BitCast(words, channels[0]) & hn::Set(words, 0xffU)) |
           hn::ShiftLeft<8>(hn::BitCast(words, channels[1])) | hn::ShiftLeft<16>(hn::BitCast(words, channels[2])) |
           hn::ShiftLeft<24>(hn::BitCast(words, channels[3]));
}

HWY_INLINE Floats apply(float times, float plus, Floats value) {
    return hn::MulAdd(value, hn::Set(Lanes(), times), hn::Set(Lanes(), plus));
}

/// Nothing here can be fused, so plain code finds the very same particles alive.
HWY_INLINE Floats life_at(float clock, const ParticleArrays& arrays, std::size_t row) {
    const Lanes lanes;
    return (hn::Set(lanes, clock) - hn::Load(lanes, arrays.born + row)) * hn::Load(lanes, arrays.life_per_second + row);
}

HWY_INLINE hn::Mask<Lanes> living(Floats life, std::size_t rows_left) {
    const auto alive = life < hn::Set(Lanes(), 1);
    return rows_left < lane_count ? hn::And(alive, hn::FirstN(Lanes(), rows_left)) : alive;
}

// The loops take copies, since a vector's store could alias a reference and have it read again.

template <bool Straight>
HWY_NOINLINE std::size_t step_rows(ParticleArrays arrays, std::size_t first, std::size_t end, ParticleStep step) {
    const Lanes lanes;
    const Ramp<4> colors(step.colors, channels_of);
    const Ramp<1> sizes(step.sizes, channel_of);
    const bool streamed = end - first >= streamed_rows;
    std::size_t count = 0;
    for (std::size_t row = first; row < end; row += lane_count) {
        const auto advance = [&](float* values, const float* speeds, float times, float plus) HWY_ATTR {
            const Floats change = apply(times, plus, hn::Load(lanes, speeds + row));
            hn::Store(hn::Load(lanes, values + row) + change, lanes, values + row);
        };
        advance(arrays.x, arrays.velocity_x, step.way.times, step.way.plus.x);
        advance(arrays.y, arrays.velocity_y, step.way.times, step.way.plus.y);
        if (arrays.rotation != nullptr) advance(arrays.rotation, arrays.spin, step.seconds, 0);

        const Floats life = life_at(step.clock, arrays, row);
        const auto alive = living(life, end - row);
        count += hn::CountTrue(lanes, alive);
        Floats size[1];
        sizes.at<Straight>(life, size);
        if (arrays.scale != nullptr) size[0] *= hn::Load(lanes, arrays.scale + row);
        Floats channels[4];
        colors.at<Straight>(life, channels);
        auto* const color = reinterpret_cast<std::uint32_t*>(arrays.color + row);
        if (streamed) {
            hn::Stream(hn::IfThenElseZero(alive, size[0]), lanes, arrays.size + row);
            hn::Stream(pack_colors(channels), Words(), color);
        } else {
            hn::Store(hn::IfThenElseZero(alive, size[0]), lanes, arrays.size + row);
            hn::Store(pack_colors(channels), Words(), color);
        }
    }
    if (streamed) hwy::FlushStream();
    return count;
}

} // namespace

std::size_t step_any(const ParticleArrays& arrays, std::size_t first, std::size_t end, const ParticleStep& step) {
    const bool straight = step.colors.size() <= 2 && step.sizes.size() <= 2;
    return (straight ? step_rows<true> : step_rows<false>)(arrays, first, end, step);
}

void sweep(ParticleArrays arrays, std::size_t rows, float clock, Linear velocity) {
    const Lanes lanes;
    // Writing never gets ahead of reading, so a whole vector can be stored however few of its lanes live.
    for (std::size_t from = 0, to = 0; from < rows; from += lane_count) {
        std::array<std::uint8_t, 8> alive{};
        hn::StoreMaskBits(lanes, living(life_at(clock, arrays, from), rows - from), alive.data());
        const auto survivors = hn::SetTableIndices(lanes, living_lanes[alive[0]].data());
        const auto keep = [&](float* array, float times = 1, float plus = 0) HWY_ATTR {
            if (array == nullptr) return;
            const Floats values = apply(times, plus, hn::Load(lanes, array + from));
            hn::StoreU(hn::TableLookupLanes(values, survivors), lanes, array + to);
        };
        keep(arrays.x);
        keep(arrays.y);
        keep(arrays.velocity_x, velocity.times, velocity.plus.x);
        keep(arrays.velocity_y, velocity.times, velocity.plus.y);
        keep(arrays.born, 1, -clock);
        keep(arrays.life_per_second);
        keep(arrays.scale);
        keep(arrays.rotation);
        keep(arrays.spin);
        to += static_cast<std::size_t>(std::popcount(alive[0]));
    }
}

} // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail {

HWY_EXPORT(step_any);
HWY_EXPORT(sweep);

std::size_t step_particles(const ParticleArrays& arrays, std::size_t first, std::size_t end, const ParticleStep& step) {
    return HWY_DYNAMIC_DISPATCH(step_any)(arrays, first, end, step);
}

void sweep_particles(const ParticleArrays& arrays, std::size_t rows, float clock, const Linear& velocity) {
    HWY_DYNAMIC_DISPATCH(sweep)(arrays, rows, clock, velocity);
}

} // namespace weft::detail
#endif
