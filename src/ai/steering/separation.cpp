#include "separation.hpp"

#include <weft/core/random.hpp>

#include <array>
#include <bit>

namespace weft::detail::steering {
namespace {

/// How many are looked at in each of the three rows of cells around a member.
constexpr std::uint32_t sample_size = 16;

/// Members sorted into square cells, which share a table of buckets. Cells side by side have buckets side by side, so
/// a row of three is one run of members.
class Neighborhood {
public:
    Neighborhood(std::span<const Member> members, float side)
        : scale_(1 / side), mask_(std::bit_ceil(static_cast<std::uint32_t>(members.size()) * 2 + 64) - 1),
          // The golden ratio keeps nearby rows furthest apart in the table.
          row_stride_(static_cast<std::uint32_t>(mask_ * 0.6180339887) | 1U), starts_(mask_ + 3),
          members_(members.size()) {
        for (const Member& member : members) ++starts_[bucket_of(member.position) + 2];
        for (std::size_t bucket = 1; bucket < starts_.size(); ++bucket) starts_[bucket] += starts_[bucket - 1];
        for (const Member& member : members) members_[starts_[bucket_of(member.position) + 1]++] = member;
    }

    [[nodiscard]] std::span<const Member> members() const { return members_; }

    /// `member` is one of `members()`.
    [[nodiscard]] Vec2 push_on(const Member& member) const {
        const std::uint32_t middle = bucket_of(member.position);
        Near near_by;
        for (const std::uint32_t row : {middle - row_stride_, middle, middle + row_stride_})
            gather(member, row, near_by);
        const float fading = 1 / member.distance;
        Vec2 push;
        for (std::size_t index = 0; index < near_by.count; ++index) {
            const Member& other = *near_by.members[index];
            const Vec2 way = member.position - other.position;
            const float squared = length_squared(way);
            push += (squared > 1e-12F ? way * (1 / math::sqrt(squared) - fading) : parting(member.index, other.index)) *
                    near_by.shares[index];
        }
        return clamp_length(push, 1);
    }

private:
    struct Near {
        std::array<const Member*, 3 * sample_size> members;
        std::array<float, 3 * sample_size> shares; ///< How many each stands for.
        std::size_t count = 0;
    };

    [[nodiscard]] std::uint32_t bucket_of(Vec2 position) const {
        const IVec2 cell = floor_to_int(position * scale_);
        return (static_cast<std::uint32_t>(cell.y) * row_stride_ + static_cast<std::uint32_t>(cell.x)) & mask_;
    }

    /// Adds those in range from three cells side by side.
    void gather(const Member& member, std::uint32_t middle, Near& near_by) const {
        const auto everyone = static_cast<std::uint32_t>(members_.size());
        const std::uint32_t first = (middle - 1) & mask_;
        const std::uint32_t last = (middle + 1) & mask_;
        const std::uint32_t start = starts_[first];
        // The run may go round the end of the table.
        const std::uint32_t count = starts_[last + 1] + (last < first ? everyone : 0) - start;
        std::size_t found = near_by.count;
        // Every one is written and only some are kept, since a branch here would be mispredicted half of the time.
        const auto look = [&, range = member.distance * member.distance](std::uint64_t offset, float share) {
            const Member& other = members_[start + offset - (start + offset < everyone ? 0 : everyone)];
            near_by.members[found] = &other;
            near_by.shares[found] = share;
            found += static_cast<std::size_t>(distance_squared(member.position, other.position) < range) &
                     static_cast<std::size_t>(&other != &member);
        };
        if (count <= sample_size) {
            for (std::uint32_t offset = 0; offset < count; ++offset) look(offset, 1);
        } else {
            // Evenly through the run, from a start of its own, so that no one is overlooked by all.
            const std::uint64_t phase = (member.index * 0x9e3779b9U >> 16U) * std::uint64_t{count} >> 16U;
            for (std::uint64_t pick = 0; pick < sample_size; ++pick)
                look((pick * count + phase) / sample_size, static_cast<float>(count) / sample_size);
        }
        near_by.count = found;
    }

    /// Two on one spot draw the same line, and take opposite ends of it.
    static Vec2 parting(std::uint32_t own, std::uint32_t other) {
        const std::uint64_t low = math::min(own, other);
        const Vec2 line = Random::seeded(low << 32U | math::max(own, other)).direction();
        return own == low ? line : -line;
    }

    float scale_;
    std::uint32_t mask_;
    std::uint32_t row_stride_;
    std::vector<std::uint32_t> starts_;
    std::vector<Member> members_;
};

/// Distances within a factor of two share a size of cell, so that one giant does not put a whole swarm in one.
std::size_t size_class_of(float distance) {
    return static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(distance * 1024)));
}

} // namespace

std::vector<Vec2> pushes_apart(std::span<const Member> members) {
    std::array<float, 65> sides{};
    std::size_t indices = 0;
    for (const Member& member : members) {
        float& side = sides[size_class_of(member.distance)];
        side = math::max(side, member.distance);
        indices = math::max(indices, std::size_t{member.index} + 1);
    }
    std::vector<Vec2> pushes(indices);
    for (std::size_t size_class = 1; size_class < sides.size(); ++size_class) {
        if (sides[size_class] == 0) continue;
        const Neighborhood neighbourhood(members, sides[size_class]);
        for (const Member& member : neighbourhood.members())
            if (size_class_of(member.distance) == size_class) pushes[member.index] = neighbourhood.push_on(member);
    }
    return pushes;
}

} // namespace weft::detail::steering
