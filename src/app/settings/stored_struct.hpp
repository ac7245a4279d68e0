#pragma once

#include "settings_file.hpp"

#include <weft/core/value.hpp>

namespace weft::detail {

/// The "game" of a settings file: those fields of a game's struct that differ from its defaults.
class StoredStruct {
public:
    /// Takes `live` as the defaults, and then fills it in. Throws if its type cannot be stored.
    StoredStruct(SettingsFile& file, Value live);

    /// Passes to the file the fields that have changed since the last call.
    void notice_changes(ConstValue live);
    void reset(Value live);

private:
    void read_fields(SettingPath& place, Value target) const;
    void write_fields(SettingPath& place, ConstValue now, ConstValue before, ConstValue defaults);

    SettingsFile* file_;
    OwnedValue defaults_;
    OwnedValue last_;
    JsonValue spelled_; ///< All of the struct, as of its last change.
};

} // namespace weft::detail
