// What a kernel needs of SIMD, at the widest that an instruction set has and one lane wide. It has no guard, since
// Highway has it read once for each set.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::physics::HWY_NAMESPACE {
namespace {

template <class Floats>
struct Quad {
    Floats x;
    Floats y;
    Floats z;
    Floats w;
};

struct OneLane {
    using Floats = float;
    static constexpr std::size_t count = 1;

    static float all(float value) { return value; }
    static float load(const float* from) { return *from; }
    static void store(float value, float* to) { *to = value; }
    static float smaller(float a, float b) { return a < b ? a : b; }
    static float larger(float a, float b) { return a > b ? a : b; }
    static float if_positive(float test, float yes, float no) { return test > 0 ? yes : no; }

    /// `address(lane)` gives where that lane's four floats are.
    template <class Address>
    static Quad<float> gather(const Address& address) {
        Quad<float> quad;
        std::memcpy(&quad, address(0), sizeof quad);
        return quad;
    }

    template <class Address>
    static void scatter(const Quad<float>& quad, const Address& address) {
        std::memcpy(address(0), &quad, sizeof quad);
    }
};

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
using AllLanes = OneLane;
#else
namespace hn = hwy::HWY_NAMESPACE;

struct AllLanes {
    using Tag = hn::CappedTag<float, 8>;
    using Floats = hn::Vec<Tag>;
    static constexpr std::size_t count = hn::MaxLanes(Tag());

    static HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
    static HWY_INLINE Floats load(const float* from) { return hn::Load(Tag(), from); }
    static HWY_INLINE void store(Floats value, float* to) { hn::Store(value, Tag(), to); }
#if HWY_ARCH_X86
    static HWY_INLINE Floats smaller(Floats a, Floats b) { return hn::Min(a, b); }
    static HWY_INLINE Floats larger(Floats a, Floats b) { return hn::Max(a, b); }
#else
    // Other processors' minimum and maximum choose otherwise between 0 and -0.
    static HWY_INLINE Floats smaller(Floats a, Floats b) { return hn::IfThenElse(a < b, a, b); }
    static HWY_INLINE Floats larger(Floats a, Floats b) { return hn::IfThenElse(a > b, a, b); }
#endif
    static HWY_INLINE Floats if_positive(Floats test, Floats yes, Floats no) {
        return hn::IfThenElse(test > hn::Zero(Tag()), yes, no);
    }

    template <class Address>
    static HWY_INLINE Quad<Floats> gather(const Address& address) {
        return transposed({load_row(address, 0), load_row(address, 1), load_row(address, 2), load_row(address, 3)});
    }

    template <class Address>
    static HWY_INLINE void scatter(const Quad<Floats>& quad, const Address& address) {
        const Quad<Floats> rows = transposed(quad);
        store_row(rows.x, address, 0);
        store_row(rows.y, address, 1);
        store_row(rows.z, address, 2);
        store_row(rows.w, address, 3);
    }

private:
    using Four = hn::Full128<float>;

    // A row is the four floats of one lane, and in a wide vector those of the lane four on as well.
    template <class Address>
    static HWY_INLINE Floats load_row(const Address& address, std::size_t lane) {
#if HWY_TARGET == HWY_AVX2
        return hn::Combine(Tag(), hn::Load(Four(), address(lane + 4)), hn::Load(Four(), address(lane)));
#else
        return hn::Load(Four(), address(lane));
#endif
    }

    template <class Address>
    static HWY_INLINE void store_row(Floats row, const Address& address, std::size_t lane) {
#if HWY_TARGET == HWY_AVX2
        hn::Store(hn::LowerHalf(Four(), row), Four(), address(lane));
        hn::Store(hn::UpperHalf(Four(), row), Four(), address(lane + 4));
#else
        hn::Store(row, Four(), address(lane));
#endif
    }

    static HWY_INLINE Quad<Floats> transposed(const Quad<Floats>& quad) {
        const Tag tag;
        const Floats low_xz = hn::InterleaveLower(tag, quad.x, quad.z);
        const Floats low_yw = hn::InterleaveLower(tag, quad.y, quad.w);
        const Floats high_xz = hn::InterleaveUpper(tag, quad.x, quad.z);
        const Floats high_yw = hn::InterleaveUpper(tag, quad.y, quad.w);
        return {hn::InterleaveLower(tag, low_xz, low_yw), hn::InterleaveUpper(tag, low_xz, low_yw),
                hn::InterleaveLower(tag, high_xz, high_yw), hn::InterleaveUpper(tag, high_xz, high_yw)};
    }
};
#endif

/// Two vectors as one. A kernel is a long chain in which each step waits for the last, so a second comes almost free.
template <class Half>
struct Twice {
    struct Floats {
        typename Half::Floats low;
        typename Half::Floats high;

        HWY_INLINE Floats operator+(const Floats& b) const { return {low + b.low, high + b.high}; }
        HWY_INLINE Floats operator-(const Floats& b) const { return {low - b.low, high - b.high}; }
        HWY_INLINE Floats operator*(const Floats& b) const { return {low * b.low, high * b.high}; }
        HWY_INLINE Floats operator/(const Floats& b) const { return {low / b.low, high / b.high}; }
    };
    static constexpr std::size_t count = 2 * Half::count;

    static HWY_INLINE Floats all(float value) { return {Half::all(value), Half::all(value)}; }
    static HWY_INLINE Floats load(const float* from) { return {Half::load(from), Half::load(from + Half::count)}; }
    static HWY_INLINE void store(const Floats& value, float* to) {
        Half::store(value.low, to);
        Half::store(value.high, to + Half::count);
    }
    static HWY_INLINE Floats smaller(const Floats& a, const Floats& b) {
        return {Half::smaller(a.low, b.low), Half::smaller(a.high, b.high)};
    }
    static HWY_INLINE Floats larger(const Floats& a, const Floats& b) {
        return {Half::larger(a.low, b.low), Half::larger(a.high, b.high)};
    }
    static HWY_INLINE Floats if_positive(const Floats& test, const Floats& yes, const Floats& no) {
        return {Half::if_positive(test.low, yes.low, no.low), Half::if_positive(test.high, yes.high, no.high)};
    }

    template <class Address>
    static HWY_INLINE Quad<Floats> gather(const Address& address) {
        const auto low = Half::gather(address);
        const auto high = Half::gather([&](std::size_t lane) { return address(lane + Half::count); });
        return {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}, {low.w, high.w}};
    }

    template <class Address>
    static HWY_INLINE void scatter(const Quad<Floats>& quad, const Address& address) {
        Half::scatter({quad.x.low, quad.y.low, quad.z.low, quad.w.low}, address);
        Half::scatter({quad.x.high, quad.y.high, quad.z.high, quad.w.high},
                      [&](std::size_t lane) { return address(lane + Half::count); });
    }
};

} // namespace
} // namespace weft::detail::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
