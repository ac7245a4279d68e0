#pragma once

#include "settings_file.hpp"

#include <weft/platform/bindings.hpp>

namespace weft::detail {

/// The "controls" of a settings file: for each action, the game's defaults and the player's choice.
class StoredControls {
public:
    struct Entry {
        ActionId action;
        int player = 0;
        std::vector<Control> defaults;
        std::vector<Control> chosen;
    };

    StoredControls(SettingsFile& file, Bindings& bindings) : file_(&file), bindings_(&bindings) {}

    /// Takes what is newly bound as its action's defaults, and binds what the file says instead.
    void adopt_new_actions();
    /// Null for an action that has never been bound.
    [[nodiscard]] const Entry* find(ActionId action, int player);
    void rebind(ActionId action, std::vector<Control> controls, int player);
    void reset();

private:
    void read(Entry& entry) const;
    void check_names() const;

    SettingsFile* file_;
    Bindings* bindings_;
    std::vector<Entry> entries_;
};

} // namespace weft::detail
