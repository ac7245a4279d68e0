#include "banners.hpp"

#include "console.hpp"

#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft::detail {

void Banners::show(Ui& ui, Rect area, float dt) {
    if (by_topic_.empty()) return;
    // A window, so that it can lie over the others. Each place is a window of its own, since one stays where it is put.
    const float width = std::min(area.size.x - 12, 720.0F);
    const Vec2 corner{area.center().x - width / 2, area.top() + 6};
    const auto window = ui.window("Notice", {.id = concat("banners at ", corner.x, ' ', corner.y),
                                             .rect = {corner, {width, 0}},
                                             .min_size = {120, 0},
                                             .resizable = false,
                                             .raise = std::exchange(fresh_, false)});
    for (auto each = by_topic_.begin(); each != by_topic_.end();) {
        auto& [topic, banner] = *each;
        const auto scope = ui.scope(topic);
        const auto row = ui.row();
        ui.label(banner.text, {.color = color_of_level(banner.level), .overflow = Overflow::Wrap});
        bool over = false;
        if (banner.seconds > 0) {
            banner.seconds -= dt;
            over = banner.seconds <= 0;
        } else {
            over = ui.button("Dismiss", {.compact = true});
        }
        each = over ? by_topic_.erase(each) : std::next(each);
    }
}

} // namespace weft::detail
