#include <weft/core/arena.hpp>
#include <weft/core/object_pool.hpp>
#include <weft/core/pool_allocator.hpp>
#include <weft/core/random.hpp>
#include <weft/core/vec.hpp>

#include "support/errors.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

using support::error_from, support::mentions;

namespace {

bool is_aligned(const std::byte* memory, std::size_t alignment) {
    return std::bit_cast<std::uintptr_t>(memory) % alignment == 0;
}

/// Memory filled with one value, which shows whether anything else was given the same bytes.
struct Painted {
    Painted(std::span<std::byte> memory, std::uint64_t paint) : bytes(memory), value(static_cast<std::byte>(paint)) {
        std::ranges::fill(bytes, value);
    }
    [[nodiscard]] bool intact() const { return std::ranges::count(bytes, value) == std::ssize(bytes); }

    std::span<std::byte> bytes;
    std::byte value;
};

struct Node {
    Node(weft::ObjectPool<Node>& owner, int& counter, bool fail = false) : pool(owner), alive(counter) {
        if (fail) throw weft::Error("no node");
        ++alive;
    }
    ~Node() {
        --alive;
        if (child != nullptr) pool.release(child);
    }

    weft::ObjectPool<Node>& pool;
    int& alive;
    Node* child = nullptr;
};

} // namespace

TEST(PoolAllocator, BlocksAreAlignedAndNeverSharedAsItGrows) {
    weft::PoolAllocator pool(40, 64);
    auto random = weft::Random::seeded(1);
    std::vector<Painted> blocks;
    for (int step = 0; step < 5000; ++step) {
        if (blocks.empty() || random.chance(0.6F)) {
            blocks.emplace_back(std::span(pool.allocate(), 40), random.next());
            ASSERT_TRUE(is_aligned(blocks.back().bytes.data(), 64));
        } else {
            std::swap(random.pick(blocks), blocks.back());
            ASSERT_TRUE(blocks.back().intact());
            pool.release(blocks.back().bytes.data());
            blocks.pop_back();
        }
        ASSERT_EQ(pool.size(), blocks.size());
    }
    EXPECT_TRUE(std::ranges::all_of(blocks, &Painted::intact));
    EXPECT_LT(pool.capacity(), 3 * blocks.size());
}

TEST(PoolAllocator, ADoubleReleaseIsRefusedAndChangesNothing) {
    weft::PoolAllocator pool(1, 1);
    std::byte* block = pool.allocate();
    pool.release(block);
    EXPECT_THAT(error_from([&] { pool.release(block); }), mentions("already released"));
    EXPECT_EQ(pool.allocate(), block);
    EXPECT_NE(pool.allocate(), block);
}

TEST(PoolAllocator, ForeignAndInteriorPointersAreRefused) {
    weft::PoolAllocator pool(16);
    weft::PoolAllocator other(16);
    std::byte* block = pool.allocate();
    EXPECT_THAT(error_from([&] { pool.release(other.allocate()); }), mentions("did not come from it"));
    EXPECT_THAT(error_from([&] { pool.release(nullptr); }), mentions("did not come from it"));
    EXPECT_THAT(error_from([&] { pool.release(block + 3); }), mentions("3 bytes into"));
    EXPECT_EQ(pool.size(), 1U);
}

TEST(PoolAllocator, ImpossibleShapesAreRefused) {
    EXPECT_THAT(error_from([] { return weft::PoolAllocator(0); }), mentions("at least 1 byte"));
    EXPECT_THAT(error_from([] { return weft::PoolAllocator(8, 12); }), mentions("12", "power of two"));
    EXPECT_THAT(error_from([] { return weft::PoolAllocator(SIZE_MAX); }), mentions("more memory than can exist"));
}

TEST(ObjectPool, ADoubleReleaseRunsNoSecondDestructor) {
    int alive = 0;
    weft::ObjectPool<Node> pool;
    const Node* node = pool.make(pool, alive);
    const Node foreign(pool, alive);
    pool.release(node);
    EXPECT_THAT(error_from([&] { pool.release(node); }), mentions("already released"));
    EXPECT_THAT(error_from([&] { pool.release(&foreign); }), mentions("did not come from it"));
    EXPECT_EQ(alive, 1);
}

TEST(ObjectPool, DestroysWhatIsLeftOnceEachEvenIfObjectsOwnOthers) {
    int alive = 0;
    {
        weft::ObjectPool<Node> pool;
        Node* child = pool.make(pool, alive);
        pool.make(pool, alive)->child = child;
        child->child = pool.make(pool, alive);
        EXPECT_EQ(alive, 3);
    }
    EXPECT_EQ(alive, 0);
}

TEST(ObjectPool, AConstructorThatThrowsLeavesNothing) {
    int alive = 0;
    weft::ObjectPool<Node> pool;
    EXPECT_EQ(error_from([&] { return pool.make(pool, alive, true); }), "no node");
    EXPECT_EQ(pool.size(), 0U);
}

TEST(ObjectPool, MakesAggregates) {
    weft::ObjectPool<weft::Vec2> pool;
    EXPECT_EQ(*pool.make(1.0F, 2.0F), (weft::Vec2{1, 2}));
}

TEST(Arena, FramesGetSeparateAlignedMemoryAndStopGrowing) {
    weft::Arena arena;
    std::size_t first_capacity = 0;
    for (int frame = 0; frame < 3; ++frame) {
        auto random = weft::Random::seeded(2);
        std::vector<Painted> pieces;
        for (int piece = 0; piece < 300; ++piece) {
            const std::size_t alignment = std::size_t{1} << random.below(10);
            const std::size_t size = piece == 100 ? 100'000 : random.below(400);
            pieces.emplace_back(arena.allocate(size, alignment), random.next());
            ASSERT_TRUE(is_aligned(pieces.back().bytes.data(), alignment));
        }
        EXPECT_TRUE(std::ranges::all_of(pieces, &Painted::intact));
        if (frame == 0) first_capacity = arena.capacity();
        arena.reset();
        EXPECT_EQ(arena.size(), 0U);
        EXPECT_EQ(arena.capacity(), first_capacity);
    }
}

TEST(Arena, ArraysStartCleanInReusedMemory) {
    weft::Arena arena;
    std::ranges::fill(arena.make_array<int>(8), -1);
    arena.reset();
    EXPECT_EQ(std::ranges::count(arena.make_array<int>(8), 0), 8);
    EXPECT_TRUE(arena.make_array<int>(0).empty());
}

TEST(Arena, ReleasingAMarkKeepsWhatCameBefore) {
    weft::Arena arena;
    const int& kept = arena.make(7);
    const auto mark = arena.mark();
    const int* first = &arena.make(8);
    std::ranges::fill(arena.allocate(100'000), std::byte{1});
    arena.release(mark);
    EXPECT_EQ(arena.size(), sizeof(int));
    EXPECT_EQ(&arena.make(9), first);
    EXPECT_EQ(kept, 7);
}

TEST(Arena, AMarkCanBeReleasedOnlyOnceAndOnlyAtHome) {
    weft::Arena arena;
    weft::Arena other;
    const auto outer = arena.mark();
    const auto inner = arena.mark();
    arena.release(outer);
    const auto before_reset = arena.mark();
    EXPECT_THAT(error_from([&] { arena.release(outer); }), mentions("already released"));
    EXPECT_THAT(error_from([&] { arena.release(inner); }), mentions("already released"));
    EXPECT_THAT(error_from([&] { arena.release(other.mark()); }), mentions("did not come from it"));
    arena.reset();
    EXPECT_THAT(error_from([&] { arena.release(before_reset); }), mentions("already released"));
}

TEST(Arena, ImpossibleRequestsAreRefused) {
    weft::Arena arena;
    EXPECT_THAT(error_from([&] { return arena.allocate(8, 0); }), mentions("power of two"));
    EXPECT_THAT(error_from([&] { return arena.make_array<int>(SIZE_MAX / 4 + 2); }), mentions("more memory"));
}
