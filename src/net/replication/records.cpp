#include "records.hpp"

#include "prefetch.hpp"

namespace weft::net::detail::replica {

Record& Records::add(RecordId id) {
    if (id >= places_.size()) places_.resize(id + std::size_t{1});
    if (places_[id] == 0) {
        places_[id] = static_cast<std::uint32_t>(records_.size());
        records_.emplace_back();
    }
    return records_[places_[id]];
}

void Records::expect_encodings(std::span<const RecordId> ids) const {
    for (const RecordId id : ids) {
        prefetch((*this)[id].for_all.get());
        prefetch((*this)[id].encodings.data());
    }
    for (const RecordId id : ids)
        for (const Record::Encoding& known : (*this)[id].encodings) prefetch(known.bits.written().data());
}

void Records::expect_pictures(std::span<const RecordId> ids) const {
    const auto each_picture = [&](const auto& visit) {
        for (const RecordId id : ids)
            if (const Picture* picture = (*this)[id].for_all.get()) visit(*picture);
    };
    const auto each_part = [&](const auto& visit) {
        each_picture([&](const Picture& picture) {
            for (const Picture::Piece& piece : picture.pieces) visit(*piece.part);
        });
    };
    // Each pass follows the pointers that the last has fetched.
    for (const RecordId id : ids) prefetch(&(*this)[id]);
    each_picture([](const Picture& picture) { prefetch(&picture); });
    each_picture([](const Picture& picture) { prefetch(picture.pieces.data()); });
    each_part([](const Part& part) { prefetch(&part); });
    each_part([](const Part& part) { prefetch(part.words.data()); });
}

} // namespace weft::net::detail::replica
