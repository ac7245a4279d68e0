#pragma once

namespace voxels {

/// `Automatic` is `Low` on a software renderer, and otherwise `High`.
enum class Quality { Automatic, Low, Medium, High };

} // namespace voxels
