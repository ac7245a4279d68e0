#pragma once

#include "face.hpp"

namespace weft::detail::physics {

[[nodiscard]] std::string make_chain(const Chain& chain, FormData& data);

/// Visits the segments whose bounds lie in the lane, roughly from near to far.
void each_chain_face(const FormData& data, const Lane& lane, VisitFace visit);

[[nodiscard]] Neighbors neighbors_in_chain(const FormData& data, const Face& face);

} // namespace weft::detail::physics
