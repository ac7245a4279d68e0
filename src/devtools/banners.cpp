#include "banners.hpp"

#include "console.hpp"

#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft::detail {

void Banners::show(Ui& ui, Rect area, float dt) {
    if (by_topic_.empty()) return;
    constexpr float beside_text = 120;
    const float widest = std::max(area.size.x - beside_text, beside_text);
    const auto panel = ui.panel("banners", {.anchor = Anchor::Top,
                                            .offset = {area.center().x - ui.size().x / 2, area.top()},
                                            .navigable = true,
                                            .align = Align::Start});
    for (auto each = by_topic_.begin(); each != by_topic_.end();) {
        auto& [topic, banner] = *each;
        const auto scope = ui.scope(topic);
        const auto row = ui.row();
        ui.label(banner.text, {.color = color_of_level(banner.level), .wrap = widest});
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
