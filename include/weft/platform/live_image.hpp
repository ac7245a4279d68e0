#pragma once

#include <weft/assets/live.hpp>
#include <weft/platform/image.hpp>

namespace weft {

/// The image that sprites of `id` show. Call it to start the load early, or to read the image's size or pixels.
Live<Image> load_live_image(const Assets& assets, AssetId id);

} // namespace weft
