#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace weft {

/// An integer or an enumeration that counts from zero. One that is out of range chooses nothing.
template <class Index>
concept ChoiceIndex = (std::integral<Index> && !std::same_as<Index, bool>) || std::is_enum_v<Index>;

/// The texts that a list box, a drop-down or tabs offer: `{"Low", "High"}`, or an array or a vector of strings.
/// It borrows them, so use it only as an argument.
class Choices {
public:
    Choices(const std::initializer_list<std::string_view>& texts)
        : source_(texts.begin()), size_(texts.size()), text_([](const void* first, std::size_t index) {
              return static_cast<const std::string_view*>(first)[index];
          }) {}

    template <class Texts>
        requires requires(const Texts& texts) { std::string_view(texts[std::size(texts)]); }
    Choices(const Texts& texts)
        : source_(&texts), size_(std::size(texts)), text_([](const void* source, std::size_t index) {
              return std::string_view((*static_cast<const Texts*>(source))[index]);
          }) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::string_view operator[](std::size_t index) const { return text_(source_, index); }

private:
    const void* source_;
    std::size_t size_;
    std::string_view (*text_)(const void*, std::size_t);
};

} // namespace weft
