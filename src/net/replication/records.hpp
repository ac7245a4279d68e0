#pragma once

#include "wire.hpp"

namespace weft::net::detail::replica {

inline constexpr RecordId no_record = ~RecordId{0};

/// What the server knows of one resource, or of the entity with one index.
struct Record {
    /// What decides who holds it.
    struct Standing {
        Entity entity; ///< None if it is not replicated.
        int owner = -1;
        Audience audience = Audience::Nobody;
        std::optional<IVec2> cell;
        RecordId parent = no_record;

        friend bool operator==(const Standing&, const Standing&) = default;
    };
    struct Encoding {
        PicturePointer base;
        Precision precision = Precision::Rounded;
        BitWriter bits;
    };

    Standing standing;
    PicturePointer for_all;
    PicturePointer for_owner;
    float priority = 1;
    Tick changed = 0;
    Tick rested = 0;
    std::vector<Encoding> encodings; ///< Of its present pictures.

    std::uint64_t rank = 0;
    std::size_t place_in_cell = 0;
    Entity newcomer;         ///< Whoever is alive with this index.
    std::uint64_t stale = 0; ///< Bit N is for each watched type whose place is N modulo 64.
};

/// Records by id. They lie in the order in which they were first reported, which is a table's at a time, so those of
/// entities that move are not spread thinly among the idle.
class Records {
public:
    /// One that was never added is blank, and is not to be written.
    [[nodiscard]] Record& operator[](RecordId id) { return records_[places_[id]]; }
    [[nodiscard]] const Record& operator[](RecordId id) const { return records_[places_[id]]; }
    /// Unless it is there.
    Record& add(RecordId id);
    /// One more than the highest id.
    [[nodiscard]] std::size_t size() const { return places_.size(); }
    [[nodiscard]] std::span<Record> all() { return records_; }

    /// These begin to fetch from memory what it takes to refresh some records, or to send them.
    void expect_pictures(std::span<const RecordId> ids) const;
    void expect_encodings(std::span<const RecordId> ids) const;

private:
    std::vector<std::uint32_t> places_;
    std::vector<Record> records_ = std::vector<Record>(1);
};

} // namespace weft::net::detail::replica
