#include "with_weft.hpp"

#include <weft/gpu/device.hpp>

namespace bench {

WithWeft::WithWeft()
    : window_(weft::Window::open({.size = screen_size, .hidden = true}).value()),
      renderer_(weft::Renderer::create(window_).value()) {
    for (std::size_t i = 0; i < most_images; ++i) renderer_.set_image(images_[i], sprite_image(i));
    canvas_.set_clear_color(weft::colors::black);
}

void WithWeft::draw(const Crowd& crowd) {
    const std::size_t mask = crowd.workload.images - 1;
    canvas_.clear();
    if (crowd.workload.turned) {
        for (std::size_t i = 0; i < sprite_count; ++i)
            canvas_.sprite(images_[i & mask], crowd.centers[i],
                           {.tint = crowd.tints[i], .rotation = crowd.rotations[i]});
    } else {
        for (std::size_t i = 0; i < sprite_count; ++i) canvas_.sprite(images_[i & mask], crowd.centers[i]);
    }
    renderer_.draw(canvas_);
}

std::string WithWeft::driver() const {
    return weft::gpu::Device(window_).name();
}

} // namespace bench
