#pragma once

#include <weft/core/reflect.hpp>

namespace weft {

/// Bulk data, such as a tile map, that is copied only when written. A snapshot shares it, and its hash is cached, so
/// neither costs more for a large one. Copies may be used from different threads.
template <class T>
class Shared {
public:
    Shared() = default;
    Shared(T value) : box_(new Box{std::move(value)}) {}
    Shared(const Shared& other) : box_(other.box_) {
        if (box_ != nullptr) __atomic_add_fetch(&box_->holders, 1, __ATOMIC_RELAXED);
    }
    Shared(Shared&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(box_, other.box_);
        return *this;
    }
    ~Shared() {
        if (box_ != nullptr && __atomic_sub_fetch(&box_->holders, 1, __ATOMIC_ACQ_REL) == 0) delete box_;
    }

    const T& operator*() const { return box().value; }
    const T* operator->() const { return &box().value; }

    /// Copies the value first if anything else holds it. The reference ends at the next copy, snapshot or hash.
    [[nodiscard]] T& write() {
        if (box_ == nullptr || __atomic_load_n(&box_->holders, __ATOMIC_ACQUIRE) > 1) *this = Shared(**this);
        box_->hash = 0;
        return box_->value;
    }

    /// Whether both hold the very same data. A view can keep a copy, and so tell cheaply when to rebuild a mesh.
    [[nodiscard]] bool shares_with(const Shared& other) const { return box_ == other.box_; }

    static void describe_to(detail::TypeBuilder& builder) {
        using detail::bytes_of, detail::object_at;
        detail::describe_kind(
            builder, TypeKind::Shared,
            {.element = [](const std::byte* self, std::size_t) { return bytes_of(*object_at<Shared>(self)); },
             .assign = detail::assign_as<Shared>,
             .unshare = [](std::byte* self) { return bytes_of(object_at<Shared>(self).write()); },
             .hash_cache = [](const std::byte* self) { return &object_at<Shared>(self).box().hash; }},
            {detail::descriptor_of<T>});
    }

private:
    struct Box {
        T value{};
        std::size_t holders = 1;
        std::uint64_t hash = 0; ///< 0 until it is known.
    };

    [[nodiscard]] Box& box() const {
        static Box initial;
        return box_ != nullptr ? *box_ : initial;
    }

    Box* box_ = nullptr;
};

} // namespace weft
