#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace weft {

/// Scratch memory for a frame: allocating moves a pointer, and `reset` takes everything back at once. It grows as
/// needed and keeps what it has, so a steady run of frames never touches the heap. It runs no destructors.
/// For one thread at a time. Under AddressSanitizer, touching released memory is reported.
class Arena {
public:
    /// A point to go back to.
    class Mark {
        friend class Arena;
        const Arena* arena_ = nullptr;
        std::uint64_t serial_ = 0;
    };

    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    /// Uninitialised bytes. Throws if `alignment` is not a power of two.
    [[nodiscard]] std::span<std::byte> allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t));

    /// Moves `value` into the arena.
    template <class T>
        requires std::is_trivially_destructible_v<T>
    [[nodiscard]] T& make(T value) {
        return *::new (allocate(sizeof(T), alignof(T)).data()) T(std::move(value));
    }

    /// `count` objects, each starting as `T{}`.
    template <class T>
        requires std::is_trivially_destructible_v<T>
    [[nodiscard]] std::span<T> make_array(std::size_t count) {
        std::byte* memory = allocate(array_size(count, sizeof(T)), alignof(T)).data();
        return {::new (memory) T[count](), count};
    }

    [[nodiscard]] Mark mark();

    /// Takes back what was allocated since `mark`, and ends that mark and all later ones.
    /// Throws if it has already ended, here or by `reset`, or is another arena's.
    void release(Mark mark);

    /// Takes back everything, and ends every mark.
    void reset();

    /// The bytes handed out and not yet taken back, without padding.
    [[nodiscard]] std::size_t size() const { return top_.size; }
    [[nodiscard]] std::size_t capacity() const;

private:
    struct Position {
        std::size_t chunk = 0;
        std::size_t offset = 0;
        std::size_t size = 0;
    };
    struct OpenMark {
        std::uint64_t serial = 0;
        Position position;
    };

    [[nodiscard]] static std::size_t array_size(std::size_t count, std::size_t each);
    void rewind(Position position);

    std::vector<std::span<std::byte>> chunks_;
    std::vector<OpenMark> marks_;
    Position top_;
    std::uint64_t marks_made_ = 0;
};

} // namespace weft
