#include "notice.hpp"

#include <weft/draw/overlay.hpp>

#include <algorithm>

namespace weft::detail {

void MatchNotice::draw(const NoticeText& text, Canvas& game, float dt) {
    if (text.heading.empty()) return;
    if (!ui_) ui_.emplace().theme().panel_padding = {28, 12};
    Canvas& canvas = overlay(game);
    ui_->set_scale(std::max(static_cast<float>(canvas.window_size().y) / 720, 0.75F));
    {
        const auto panel = ui_->panel("notice", {.anchor = text.alone ? Anchor::Center : Anchor::Bottom,
                                                 .offset = {0, text.alone ? 0.0F : -56.0F}});
        ui_->label(text.heading, {.size = 22, .bold = true});
        if (!text.detail.empty()) ui_->label(text.detail, {.color = ui_->theme().text_muted, .size = 16});
    }
    ui_->end_frame(canvas, dt);
}

} // namespace weft::detail
