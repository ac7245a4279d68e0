#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/scene/animation.hpp>
#include <weft/scene/sheet.hpp>

namespace weft::detail {

/// The frames that a name stands for: a clip's, one frame, or all of the sheet's. It borrows the sheet.
class Reel {
public:
    /// Nothing if the sheet has no such clip or frame.
    [[nodiscard]] static std::optional<Reel> find(const Sheet& sheet, std::string_view name);

    [[nodiscard]] int size() const { return size_; }
    /// Null unless the name was a clip's.
    [[nodiscard]] const Clip* clip() const { return clip_; }

    // `place` is from 0 up to `size`.
    [[nodiscard]] int sheet_frame(int place) const;
    [[nodiscard]] const SheetFrame& frame(int place) const;
    [[nodiscard]] float seconds(int place) const;

private:
    Reel(const Sheet& sheet, const Clip* clip, int first, int size)
        : sheet_(&sheet), clip_(clip), first_(first), size_(size) {}

    const Sheet* sheet_;
    const Clip* clip_;
    int first_;
    int size_;
};

/// Brings `state.frame` within the reel, and lets no time pass.
void settle(Animation& animation, const Reel& reel);

/// Lets a step pass for a settled animation, and calls `enter` with each place that it comes to. Its first step only
/// starts it, so that the first frame is seen for as long as any other.
void advance(Animation& animation, const Reel& reel, TimeStep step, FunctionRef<void(int place)> enter);

} // namespace weft::detail
