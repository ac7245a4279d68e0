#pragma once

#include <weft/assets/assets.hpp>
#include <weft/core/result.hpp>
#include <weft/draw/text.hpp>

#include <memory>
#include <string_view>

namespace weft {
namespace detail {
class Typesetter;
}

/// Measures text as a renderer with the same assets draws it. It needs no window and no OpenGL.
/// A frame system takes the app's as `weft::Fonts&`. One thread may use it at a time.
class Fonts {
public:
    static constexpr bool view = true;

    explicit Fonts(const Assets& assets = {});
    Fonts(Fonts&& other) noexcept;
    Fonts& operator=(Fonts&& other) noexcept;
    ~Fonts();

    /// The box that `Canvas::text` fills: the widest line by the height of all lines.
    /// The same text again costs a hash and a look-up.
    [[nodiscard]] Vec2 measure(std::string_view text, const TextOptions& options = {});

    /// Reads a font's files now, which otherwise happens when it is first used. Fails with the first that is missing
    /// or corrupt. Text does without such a file either way.
    Result<> load(const Font& font);

private:
    std::unique_ptr<detail::Typesetter> typesetter_;
};

} // namespace weft
